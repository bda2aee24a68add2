import type { Box, Point } from "../../protocol";

/** Width and height. */
type Size = [number, number];

/** CSS pixels. A smaller drag is a click. */
const SMALLEST_SIDE = 5;

export function boxBetween([x0, y0]: Point, [x1, y1]: Point): Box {
  return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
}

export function clamp([x, y]: Point, [width, height]: Size): Point {
  return [Math.min(Math.max(x, 0), width), Math.min(Math.max(y, 0), height)];
}

export function isClick([x0, y0, x1, y1]: Box): boolean {
  return Math.min(x1 - x0, y1 - y0) < SMALLEST_SIDE;
}

export function inFractions([x0, y0, x1, y1]: Box, [width, height]: Size): Box {
  return [x0 / width, y0 / height, x1 / width, y1 / height];
}
