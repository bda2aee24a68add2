/** A copied table's lines over the picture of its page, where the user mends them. The clipboard follows. */

import type { CopiedGrid, Copy, Mend } from "../../protocol";
import { say } from "../../shared/i18n";
import { background } from "../../shared/messaging/background-service";
import { button, element, fill } from "../../shared/ui/dom";
import { faultView } from "../../shared/ui/fault";
import { faint, heading, picture, showPage } from "../../shared/ui/page";
import { Board } from "./board";
import { Handling } from "./handling";
import { MendHistory } from "./history";
import { covering, frameOf } from "./lines";
import { preview, summary } from "./preview";

const ZOOM_STEP = 1.3;

const copyName = location.hash.slice(1);
/** The latest change, on its way to the clipboard. */
let pending: Promise<unknown> = Promise.resolve();

function tableChooser(grids: CopiedGrid[], shown: number): HTMLElement {
  const option = ({ lines, is_doubtful }: CopiedGrid, at: number) => {
    const label = say(is_doubtful ? "tableToCheck" : "tableOnPage", at + 1, lines.page);
    return element("option", { selected: at === shown }, label);
  };
  const select = element("select", { ariaLabel: say("whichTable") }, ...grids.map(option));
  select.onchange = () => pending.then(() => start(select.selectedIndex));
  return select;
}

function zoomButton(board: Board, sign: string, factor: number): HTMLElement {
  const label = say(factor > 1 ? "zoomIn" : "zoomOut");
  return Object.assign(
    button(sign, () => board.zoom(factor)),
    { ariaLabel: label, title: label },
  );
}

/** The part of the page below its heading. */
function editor(board: Board, history: MendHistory, first: Copy): HTMLElement[] {
  const status = element("p", { role: "status" });
  const result = element("div", { className: "preview", tabIndex: 0, role: "region", ariaLabel: say("pasteGives") });
  const handling = new Handling(board, (lines, goesOn) => change(() => history.set(lines, goesOn)));
  const undo = button(say("undo"), () => goBack(() => history.undo()));
  const startAgain = button(say("startAgain"), () => goBack(() => history.set(undefined)));

  function showCopy(copy: Copy): void {
    const { page, found } = history.table;
    const grid = covering(copy.grids ?? [], page, history.lines ? frameOf(history.lines) : found);
    if (grid && !history.lines && !handling.isDragging) board.showLines(grid.lines);
    board.showCells(grid?.cells ?? []);
    fill(result, preview(copy, grid));
    Object.assign(status, { className: "", textContent: summary(grid) });
  }

  function enableButtons(): void {
    [undo.ariaDisabled, startAgain.ariaDisabled] = [String(!history.canUndo), String(!history.lines)];
  }

  function change(make: () => void): void {
    const before = history.mends;
    make();
    const { mends } = history;
    enableButtons();
    if (mends === before) return;
    pending = background.mend(copyName, mends).then(
      (copy) => copy && mends === history.mends && showCopy(copy),
      (error) => Object.assign(status, { className: "error", textContent: error.message }),
    );
  }

  function goBack(make: () => void): void {
    if (!history.canUndo && !history.lines) return;
    change(make);
    if (history.lines) board.showLines(history.lines);
    handling.reset();
    void pending.then(() => handling.isDragging || handling.reset());
  }

  document.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Escape") handling.cancel();
    else if (key === "z" && (ctrlKey || metaKey)) goBack(() => history.undo());
  };
  showCopy(first);
  enableButtons();
  const zoom = [zoomButton(board, "−", 1 / ZOOM_STEP), zoomButton(board, "+", ZOOM_STEP)];
  const gap = element("span", { className: "grow" });
  return [
    element("section", {}, handling.hint, faint(say("mendKeys"))),
    element("div", { className: "row tools" }, ...handling.buttons, gap, undo, startAgain, ...zoom),
    board.view,
    element("div", { className: "row outcome" }, element("h2", {}, say("pasteGives")), status),
    result,
  ];
}

function showProblem(problem: HTMLElement): void {
  showPage(say("mendTable"), heading(say("mendTable")), problem);
}

/** Of a copy with several tables, the first doubtful one comes first. */
async function show(grids: CopiedGrid[], mends: Mend[], wanted?: number): Promise<void> {
  const firstDoubtful = grids.findIndex((grid) => grid.is_doubtful);
  const shown = wanted ?? Math.max(firstDoubtful, 0);
  const lines = grids[shown]?.lines;
  if (!lines) return showProblem(faint(say("copyGone")));
  if (wanted === undefined) showProblem(faint(say("analysing")));
  const { page, angle } = lines;
  const drawn = await background.drawPage(copyName, page, angle);
  const history = new MendHistory(mends, {
    page,
    found: covering(mends, page, frameOf(lines))?.found ?? frameOf(lines),
  });
  const board = new Board(picture(drawn.picture, say("page", page), "image/jpeg"), drawn.box, history.lines ?? lines);
  const chooser = grids.length > 1 ? [tableChooser(grids, shown)] : [];
  const done = button(say("done"), () => pending.then(() => window.close()), "primary");
  showPage(say("mendTable"), heading(say("mendTable"), ...chooser, done), ...editor(board, history, drawn.copy));
  board.fit();
  (wanted === undefined ? done : chooser[0])?.focus();
}

async function start(wanted?: number): Promise<void> {
  try {
    const { grids = [], mends = [] } = (await background.tablesToMend(copyName)) ?? {};
    await show(grids, mends, wanted === undefined ? wanted : Math.min(wanted, grids.length - 1));
  } catch (error) {
    showProblem(faultView(error, start));
  }
}

void start();
