/** The page's picture, with a table's lines over it. It shows them, and `handling.ts` changes them. */

import type { Box, CopiedCell, GridLines } from "../../protocol";
import { type Phrase, say } from "../../shared/i18n";
import { element } from "../../shared/ui/dom";
import { AXES, type Axis, type Choice, extentOf, frameOf, isEdge, isSpanning } from "./lines";

/** CSS pixels to a point: from a poster in full to small print. */
const SMALLEST_SCALE = 0.2;
const LARGEST_SCALE = 8;
/** What a table is enlarged to at most when it is first shown, and the CSS pixels that stay free around it. */
const FITTING_SCALE = 2.2;
const MARGIN = 48;
/** Points. A cell that ends this near a line is beside it. */
const BESIDE = 0.6;
const EDGES: Record<Axis, [Phrase, Phrase]> = { columns: ["leftEdge", "rightEdge"], rows: ["topEdge", "bottomEdge"] };

export class Board {
  readonly sheet = element("div", { className: "sheet" });
  /** Firefox would make a tab stop of it, as it scrolls. */
  readonly view = element("div", { className: "board", role: "group", ariaLabel: say("tableLines"), tabIndex: -1 });
  readonly #tints = element("div");
  readonly #ghost = element("div", { hidden: true });
  readonly #handles = { columns: element("div"), rows: element("div") };
  #cells: CopiedCell[] = [];
  #spanning: Box[] = [];
  #scale = 1;

  /** `page` is the box that the picture covers. */
  constructor(
    picture: HTMLElement,
    readonly page: Box,
    public lines: GridLines,
  ) {
    picture.draggable = false;
    this.sheet.append(picture, this.#tints, this.#handles.columns, this.#handles.rows, this.#ghost);
    this.sheet.style.cssText = `--width: ${page[2] - page[0]}; --height: ${page[3] - page[1]}`;
    this.view.append(this.sheet);
    this.showLines(lines);
  }

  showLines(lines: GridLines, choice?: Choice): void {
    this.lines = lines;
    for (const axis of AXES) {
      const handles = this.#handles[axis];
      while (handles.children.length < lines[axis].length) handles.append(element("div", { tabIndex: 0 }));
      while (handles.children.length > lines[axis].length) handles.lastElementChild?.remove();
      for (const [index, place] of lines[axis].entries()) this.#dress({ axis, index }, place);
    }
    if (choice) this.#handle(choice).focus();
  }

  /** Tints the cells that span several, and those with two amounts. */
  showCells(cells: CopiedCell[]): void {
    this.#cells = cells;
    this.#spanning = cells.filter(isSpanning).map(({ box }) => box);
    const tinted = cells.filter((cell) => cell.is_crowded || isSpanning(cell));
    const tint = ({ box, is_crowded }: CopiedCell) =>
      this.#put(element("div", { className: `tint ${is_crowded ? "crowded" : ""}` }), box);
    this.#tints.replaceChildren(...tinted.map(tint));
    this.showLines(this.lines);
  }

  /** Where a click would add a line. */
  showGhost(axis?: Axis, place = 0): void {
    this.#ghost.hidden = !axis;
    if (axis) this.#put(this.#ghost, this.#along(axis, place)).className = `line ghost ${axis}`;
  }

  markChosen(choice?: Choice): void {
    this.sheet.querySelector(".chosen")?.classList.remove("chosen");
    if (choice) this.#handle(choice).classList.add("chosen");
  }

  choiceAt(target: EventTarget | null): Choice | undefined {
    const choices = AXES.map((axis) => ({ axis, index: [...this.#handles[axis].children].indexOf(target as Element) }));
    return choices.find(({ index }) => index >= 0);
  }

  placeUnder({ clientX, clientY }: MouseEvent, axis: Axis): number {
    const { left, top } = this.sheet.getBoundingClientRect();
    return extentOf(this.page, axis)[0] + (axis === "columns" ? clientX - left : clientY - top) / this.#scale;
  }

  /** Once it is in the document: the table fills its width. */
  fit(): void {
    const [x0, y0, x1, y1] = frameOf(this.lines);
    const { clientWidth, clientHeight } = this.view;
    this.#setScale(Math.min((clientWidth - 2 * MARGIN) / (x1 - x0), FITTING_SCALE));
    const above = Math.max((clientHeight - (y1 - y0) * this.#scale) / 2, MARGIN);
    const left = ((x0 + x1) / 2 - this.page[0]) * this.#scale - clientWidth / 2;
    this.view.scrollTo(left, (y0 - this.page[1]) * this.#scale - above);
  }

  /** About the middle of what is in view. */
  zoom(factor: number): void {
    const [{ scrollLeft, scrollTop, clientWidth, clientHeight }, before] = [this.view, this.#scale];
    this.#setScale(before * factor);
    const kept = (start: number, size: number) => ((start + size / 2) * this.#scale) / before - size / 2;
    this.view.scrollTo(kept(scrollLeft, clientWidth), kept(scrollTop, clientHeight));
  }

  #setScale(scale: number): void {
    this.#scale = Math.min(Math.max(scale, SMALLEST_SCALE), LARGEST_SCALE);
    this.sheet.style.setProperty("--point", `${this.#scale}px`);
  }

  #handle({ axis, index }: Choice): HTMLElement {
    return this.#handles[axis].children[index] as HTMLElement;
  }

  #along(axis: Axis, place: number): Box {
    const [x0, y0, x1, y1] = frameOf(this.lines);
    return axis === "columns" ? [place, y0, place, y1] : [x0, place, x1, place];
  }

  #put(part: HTMLElement, [x0, y0, x1, y1]: Box): HTMLElement {
    const [left, top] = this.page;
    part.style.cssText = `--left: ${x0 - left}; --top: ${y0 - top}; --width: ${x1 - x0}; --height: ${y1 - y0}`;
    return part;
  }

  /** A line fades where it passes over a cell without parting it. */
  #stops(axis: Axis, place: number): string {
    const across = axis === "columns" ? "rows" : "columns";
    const [start] = extentOf(frameOf(this.lines), across);
    const gaps = this.#spanning
      .filter((box) => extentOf(box, axis)[0] + BESIDE < place && place < extentOf(box, axis)[1] - BESIDE)
      .map((box) => extentOf(box, across))
      .sort(([one], [other]) => one - other)
      .map((ends) => ends.map((end) => `calc(${end - start} * var(--point))`))
      .map(([from, to]) => `var(--colour) 0 ${from}, var(--faded) 0 ${to}`);
    return [...gaps, "var(--colour) 0 0"].join();
  }

  /** To a screen reader, a line is a slider between the texts on its two sides. */
  #dress(choice: Choice, place: number): void {
    const { axis, index } = choice;
    const [handle, isOuter] = [this.#put(this.#handle(choice), this.#along(axis, place)), isEdge(this.lines, choice)];
    const [start, end] = extentOf(this.page, axis);
    const beside = (side: 0 | 1) =>
      this.#cells.find(({ text, box }) => text && Math.abs(extentOf(box, axis)[side] - place) < BESIDE)?.text ?? "";
    const [before, after, points] = [beside(1), beside(0), (place - start).toFixed(0)];
    handle.style.setProperty("--stops", this.#stops(axis, place));
    handle.classList.add("line", axis);
    handle.classList.toggle("edge", isOuter);
    Object.assign(handle, {
      role: "slider",
      ariaLabel: isOuter
        ? say(EDGES[axis][index ? 1 : 0])
        : say(axis === "columns" ? "columnLine" : "rowLine", index, this.lines[axis].length - 2),
      ariaOrientation: axis === "columns" ? "horizontal" : "vertical",
      ariaValueMin: "0",
      ariaValueMax: (end - start).toFixed(0),
      ariaValueNow: points,
      ariaValueText: before && after ? say("lineBetween", points, before, after) : say("lineAt", points),
    });
  }
}
