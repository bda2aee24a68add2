/** Drags, adds and removes a board's lines, with the pointer or the keyboard. */

import type { GridLines } from "../../protocol";
import { say } from "../../shared/i18n";
import { button, element } from "../../shared/ui/dom";
import type { Board } from "./board";
import { AXES, type Axis, added, type Change, type Choice, halved, isEdge, moved, placeOf, removed } from "./lines";

/** Points that an arrow key moves a line, and with Shift. */
const KEY_STEP = 3;
const FINE_STEP = 0.5;
/** CSS pixels. A shorter drag is a click, which only chooses the line. */
const SHORTEST_DRAG = 3;
const ARROWS: Record<Axis, Record<string, number>> = {
  columns: { ArrowLeft: -1, ArrowRight: 1 },
  rows: { ArrowUp: -1, ArrowDown: 1 },
};

/** `goesOn` is true for a further step of the same line, which is undone together with the earlier ones. */
type OnChange = (lines: GridLines, goesOn: boolean) => void;

export class Handling {
  readonly hint = element("p", { role: "status" });
  readonly #adders = { columns: this.#adder("columns"), rows: this.#adder("rows") };
  readonly #remover = button(say("removeLine"), () => this.#remove());
  readonly buttons = [this.#adders.columns, this.#adders.rows, this.#remover];
  #choice?: Choice;
  /** The kind of line that the next click adds. */
  #placing?: Axis;
  #drag?: { choice: Choice; lines: GridLines; start: PointerEvent };
  #isStepping = false;

  constructor(
    private readonly board: Board,
    private readonly onChange: OnChange,
  ) {
    const { sheet } = board;
    sheet.addEventListener("focusin", ({ target }) => this.#choose(board.choiceAt(target)));
    sheet.onkeydown = (event) => {
      if (this.#keyPressed(event)) event.preventDefault();
    };
    sheet.onpointerdown = (event) => this.#pressed(event);
    // The pointer's default would take the focus from a line that was just added.
    sheet.onmousedown = (event) => event.preventDefault();
    sheet.onpointermove = (event) => this.#pointerMoved(event);
    sheet.onpointerup = () => this.#dropped();
    sheet.onpointercancel = () => this.cancel();
    this.reset();
  }

  get isDragging(): boolean {
    return Boolean(this.#drag);
  }

  /** Gives up a drag, or the adding of a line. */
  cancel(): void {
    if (this.#drag) this.board.showLines(this.#drag.lines, this.#drag.choice);
    this.#drag = undefined;
    this.#place(undefined);
  }

  /** After the lines were changed from outside. */
  reset(): void {
    this.cancel();
    this.#choose(this.board.choiceAt(document.activeElement));
  }

  #adder(axis: Axis): HTMLButtonElement {
    // A key's click has no place, so the line appears at once, to be moved from there.
    const onclick = ({ detail }: MouseEvent) =>
      detail ? this.#place(this.#placing === axis ? undefined : axis) : this.#halve(axis);
    return element("button", { type: "button", onclick }, say(axis === "columns" ? "addColumnLine" : "addRowLine"));
  }

  #place(axis: Axis | undefined): void {
    this.#placing = axis;
    for (const each of AXES) this.#adders[each].classList.toggle("primary", each === axis);
    this.board.sheet.classList.toggle("placing", Boolean(axis));
    this.board.showGhost();
    const hint = say(axis ? "placeHint" : "mendHint");
    if (this.hint.textContent !== hint) this.hint.textContent = hint;
  }

  #choose(choice: Choice | undefined): void {
    [this.#choice, this.#isStepping] = [choice, false];
    this.board.markChosen(choice);
    this.#remover.disabled = !choice || isEdge(this.board.lines, choice);
  }

  #commit(change: Change | null, goesOn = false): void {
    if (!change) return;
    this.#place(undefined);
    this.board.showLines(change.lines, change.choice);
    this.#choose(change.choice);
    this.onChange(change.lines, goesOn);
  }

  #halve(axis: Axis): void {
    this.#commit(halved(this.board.lines, axis, this.#choice));
  }

  #remove(): void {
    if (this.#choice) this.#commit(removed(this.board.lines, this.#choice));
  }

  /** Tells whether the key was one of ours. */
  #keyPressed({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    const [choice, { lines, page }] = [this.#choice, this.board];
    if (!choice || this.#drag || ctrlKey || metaKey || altKey) return false;
    const direction = ARROWS[choice.axis][key];
    if (direction) {
      const to = placeOf(lines, choice) + direction * (shiftKey ? FINE_STEP : KEY_STEP);
      this.#commit(moved(lines, choice, to, page), this.#isStepping);
      this.#isStepping = true;
    } else if (key === "Delete" || key === "Backspace") this.#remove();
    else if (key === "+" || key === "Insert") this.#halve(choice.axis);
    else return false;
    return true;
  }

  #pressed(event: PointerEvent): void {
    if (event.button !== 0) return;
    const { board } = this;
    const choice = board.choiceAt(event.target);
    if (this.#placing) this.#commit(added(board.lines, this.#placing, board.placeUnder(event, this.#placing)));
    else if (choice) {
      (event.target as HTMLElement).focus({ preventScroll: true });
      board.sheet.setPointerCapture(event.pointerId);
      this.#drag = { choice, lines: board.lines, start: event };
    }
  }

  #pointerMoved(event: PointerEvent): void {
    const { board } = this;
    if (this.#placing) board.showGhost(this.#placing, board.placeUnder(event, this.#placing));
    if (!this.#drag) return;
    const { choice, lines, start } = this.#drag;
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (distance < SHORTEST_DRAG && board.lines === lines) return;
    const change = moved(lines, choice, board.placeUnder(event, choice.axis), board.page);
    board.showLines(change.lines);
    this.#choose(change.choice);
  }

  #dropped(): void {
    const [drag, choice, { lines }] = [this.#drag, this.#choice, this.board];
    this.#drag = undefined;
    if (drag && choice && lines !== drag.lines) this.#commit({ lines, choice });
  }
}
