/** What a paste gives of the table. */

import type { CopiedCell, CopiedGrid, Copy } from "../../protocol";
import { say } from "../../shared/i18n";
import { element } from "../../shared/ui/dom";
import { markedText } from "../../shared/ui/page";
import { isSpanning } from "./lines";

/** Characters that are shown of a copy that is no longer a table. */
const PREVIEW = 2000;

function cellView({ text, rowspan, colspan, is_heading, is_crowded }: CopiedCell): HTMLElement {
  const content = is_crowded ? element("mark", { title: say("twoAmounts") }, text) : text;
  return element(is_heading ? "th" : "td", { rowSpan: rowspan, colSpan: colspan, dir: "auto" }, content);
}

function reach(cells: CopiedCell[], start: "row" | "col"): [number, number] {
  const ends = cells.map((cell) => cell[start] + cell[`${start}span`]);
  return [Math.min(...cells.map((cell) => cell[start])), Math.max(...ends)];
}

export function preview(copy: Copy, grid?: CopiedGrid): HTMLElement {
  if (!grid) return markedText(copy, PREVIEW);
  const [top, bottom] = reach(grid.cells, "row");
  const rows = Array.from({ length: bottom - top }, () => element("tr"));
  for (const cell of grid.cells) rows[cell.row - top]?.append(cellView(cell));
  return element("table", {}, ...rows);
}

export function summary(grid?: CopiedGrid): string {
  if (!grid) return say("noLongerTable");
  const [[top, bottom], [left, right]] = [reach(grid.cells, "row"), reach(grid.cells, "col")];
  const size = say("tableOnClipboard", bottom - top, right - left);
  const crowded = grid.cells.some((cell) => cell.is_crowded) && say("stillCrowded");
  return [size, crowded, grid.cells.some(isSpanning) && say("spanningHint")].filter(Boolean).join(" ");
}
