/** Lets the user mark a rectangle over the page, with the pointer or the keyboard. */

import type { Box, Point } from "../../protocol";
import { say } from "../../shared/i18n";
import { addLayer, element } from "../../shared/ui/dom";
import { boxBetween, clamp, inFractions, isClick } from "./geometry";
import style from "./mark-rectangle.css";

/** CSS pixels that an arrow key moves the corner; with Shift, one. */
const KEY_STEP = 12;
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The rectangle in fractions of the surface's width and height, or null if the user gave up. */
export function markRectangle(): Promise<Box | null> {
  const frame = element("div", { className: "frame" });
  const hint = element("p", {}, element("strong", {}, say("dragHint")), element("span", {}, say("dragKeys")));
  const surface = element("div", { className: "surface", tabIndex: 0, role: "application" }, frame, hint);
  const layer = addLayer(style, surface);
  const { promise, resolve } = Promise.withResolvers<Box | null>();
  let anchor: Point | null = null;
  let corner: Point = [innerWidth / 2, innerHeight / 2];

  const box = () => boxBetween(anchor ?? corner, corner);
  const moveTo = (x: number, y: number) => {
    corner = clamp([x, y], [innerWidth, innerHeight]);
    const [x0, y0, x1, y1] = box();
    frame.style.cssText = `left: ${x0}px; top: ${y0}px; width: ${x1 - x0}px; height: ${y1 - y0}px`;
    surface.classList.toggle("marking", anchor !== null);
  };
  const finish = () => {
    const marked = box();
    anchor = null;
    moveTo(...corner);
    if (!isClick(marked)) resolve(inFractions(marked, [innerWidth, innerHeight]));
  };

  surface.onpointerdown = (event) => {
    if (event.button !== 0) return resolve(null);
    surface.setPointerCapture(event.pointerId);
    anchor = [event.clientX, event.clientY];
    moveTo(...anchor);
  };
  surface.onpointermove = (event) => anchor && moveTo(event.clientX, event.clientY);
  surface.onpointerup = (event) => {
    moveTo(event.clientX, event.clientY);
    finish();
  };
  // The screenshot is already taken, so the page must stay where it is.
  surface.onwheel = (event) => event.preventDefault();
  surface.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    const step = event.shiftKey ? 1 : KEY_STEP;
    if (event.key === "Escape") resolve(null);
    else if (arrow) {
      surface.classList.add("keyboard");
      moveTo(corner[0] + arrow[0] * step, corner[1] + arrow[1] * step);
    } else if (event.key !== "Enter" && event.key !== " ") return;
    else if (anchor) finish();
    else if (surface.classList.contains("keyboard")) anchor = corner;
    else resolve([0, 0, 1, 1]);
    event.preventDefault();
  };
  surface.focus();
  return promise.finally(() => layer.remove());
}
