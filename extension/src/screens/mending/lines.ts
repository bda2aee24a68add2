/** Changes to a table's lines. The first and the last of each axis are the table's edges. */

import type { Box, CopiedCell, GridLines } from "../../protocol";

export type Axis = "columns" | "rows";
export const AXES: Axis[] = ["columns", "rows"];

export interface Choice {
  axis: Axis;
  index: number;
}

/** The lines after a change, and the one that is then chosen. */
export interface Change {
  lines: GridLines;
  choice: Choice;
}

/** Points. No two lines come closer, so that each can be grasped. */
const CLOSEST = 1;

const rounded = (points: number) => Math.round(points * 100) / 100;

export const placeOf = (lines: GridLines, { axis, index }: Choice) => lines[axis].at(index) ?? 0;

export const isEdge = (lines: GridLines, { axis, index }: Choice) => index === 0 || index === lines[axis].length - 1;

export const isSpanning = ({ rowspan, colspan }: CopiedCell) => rowspan * colspan > 1;

export function frameOf({ columns, rows }: GridLines): Box {
  return [Math.min(...columns), Math.min(...rows), Math.max(...columns), Math.max(...rows)];
}

export function extentOf([x0, y0, x1, y1]: Box, axis: Axis): [number, number] {
  return axis === "columns" ? [x0, x1] : [y0, y1];
}

function changed(lines: GridLines, axis: Axis, others: number[], place: number): Change {
  const places = [...others, place].sort((one, other) => one - other);
  return { lines: { ...lines, [axis]: places }, choice: { axis, index: places.indexOf(place) } };
}

/** A line stops at its neighbours. An edge sweeps away the lines that it passes, with their rows or columns. */
export function moved(lines: GridLines, choice: Choice, to: number, page: Box): Change {
  const { axis, index } = choice;
  const [places, [start, end]] = [lines[axis], extentOf(page, axis)];
  const last = places.length - 1;
  const lowest = index === 0 ? start : (places[index === last ? 0 : index - 1] ?? 0) + CLOSEST;
  const highest = index === last ? end : (places[index === 0 ? last : index + 1] ?? 0) - CLOSEST;
  const place = rounded(Math.min(Math.max(to, lowest), highest));
  const others = places.filter((each, at) => (at < index ? each < place : at > index && each > place));
  return changed(lines, axis, others, place);
}

/** Outside the table, the new line is its edge. Null where there is a line already. */
export function added(lines: GridLines, axis: Axis, at: number): Change | null {
  const isTaken = lines[axis].some((each) => Math.abs(each - at) < CLOSEST);
  return isTaken ? null : changed(lines, axis, lines[axis], rounded(at));
}

/** For the keyboard: in the middle of the column or row that follows the chosen line, or else of the widest. */
export function halved(lines: GridLines, axis: Axis, choice?: Choice): Change | null {
  const places = lines[axis];
  const widths = places.slice(1).map((end, at) => end - (places[at] ?? 0));
  const at = choice?.axis === axis ? Math.min(choice.index, widths.length - 1) : widths.indexOf(Math.max(...widths));
  return added(lines, axis, (places[at] ?? 0) + (widths[at] ?? 0) / 2);
}

/** Null for an edge. */
export function removed(lines: GridLines, choice: Choice): Change | null {
  const { axis, index } = choice;
  return isEdge(lines, choice) ? null : { lines: { ...lines, [axis]: lines[axis].toSpliced(index, 1) }, choice };
}

/** Of the things that have lines, the one that covers most of a box on a page. */
export function covering<T extends { lines: GridLines }>(things: T[], page: number, [x0, y0, x1, y1]: Box) {
  const shared = ({ lines }: T) => {
    const [left, top, right, bottom] = frameOf(lines);
    const width = lines.page === page ? Math.min(right, x1) - Math.max(left, x0) : 0;
    return Math.max(width, 0) * Math.max(Math.min(bottom, y1) - Math.max(top, y0), 0);
  };
  return things.filter(shared).toSorted((one, other) => shared(other) - shared(one))[0];
}
