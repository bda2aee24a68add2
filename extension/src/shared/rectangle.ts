/** Lets the user mark a rectangle over the page, with the pointer or the keyboard. */
import type { Box } from "../protocol";
import { addLayer, element } from "./dom";
import { say } from "./i18n";
import style from "./rectangle.css";

type Point = [number, number];

/** CSS pixels. A smaller drag is a click. */
const SMALLEST_SIDE = 5;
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

  const box = (): Box => {
    const [[x0, y0], [x1, y1]] = [anchor ?? corner, corner];
    return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
  };
  const moveTo = (x: number, y: number) => {
    corner = [Math.min(Math.max(x, 0), innerWidth), Math.min(Math.max(y, 0), innerHeight)];
    const [x0, y0, x1, y1] = box();
    frame.style.cssText = `left: ${x0}px; top: ${y0}px; width: ${x1 - x0}px; height: ${y1 - y0}px`;
    surface.classList.toggle("marking", anchor !== null);
  };
  const finish = () => {
    const [x0, y0, x1, y1] = box();
    anchor = null;
    moveTo(...corner);
    if (Math.min(x1 - x0, y1 - y0) < SMALLEST_SIDE) return;
    resolve([x0 / innerWidth, y0 / innerHeight, x1 / innerWidth, y1 / innerHeight]);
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
