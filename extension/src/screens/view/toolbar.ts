/** The controls for the page number, the zoom and the turn. */

import { type Phrase, say } from "../../shared/i18n";
import { button, element } from "../../shared/ui/dom";
import { goToPage, type Viewer } from "./pdfjs-viewer";
import { onShortcut } from "./shortcuts";
import { rememberSelection } from "./text/selection";

const FITS: Record<string, Phrase> = { auto: "zoomAuto", "page-width": "zoomWidth", "page-fit": "zoomPage" };
const ZOOMS = [0.5, 0.75, 1, 1.5, 2, 4];
/** Milliseconds for which the old picture is stretched, while the wheel still turns. */
const DRAWING_DELAY = 300;
/** Pixels of a wheel's turn that double the zoom, and the most that one event counts for. A pinch sends many small ones. */
const [DOUBLING, LONGEST_TURN] = [100, 20];

/** The style sheet gives it its icon, by the phrase. */
export function toolButton(phrase: Phrase, action: () => unknown): HTMLButtonElement {
  return Object.assign(button("", action, `tool ${phrase}`), { title: say(phrase), ariaLabel: say(phrase) });
}

export function pageTool(viewer: Viewer): HTMLElement {
  const field = element("input", { type: "text", inputMode: "numeric", ariaLabel: say("goToPage") });
  const show = () => {
    field.value = String(viewer.currentPageNumber);
  };
  const restoreSelection = rememberSelection(viewer.viewer, field);
  field.title = say("goToPage");
  field.onfocus = () => field.select();
  field.onblur = show;
  field.onkeydown = ({ key }) => {
    if (key !== "Enter" && key !== "Escape") return;
    const wanted = key === "Enter" && Number.parseInt(field.value, 10);
    viewer.focus();
    restoreSelection();
    if (wanted) goToPage(viewer, wanted);
  };
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || !event.altKey || event.code !== "KeyG") return;
    event.preventDefault();
    field.focus();
  });
  viewer.eventBus.on("pagechanging", show);
  show();
  return element("label", { className: "row page-number" }, field, say("ofPages", viewer.pagesCount));
}

export function zoomTool(viewer: Viewer): HTMLElement {
  const percent = new Intl.NumberFormat(say("language"), { style: "percent" });
  const other = element("option", { hidden: true, value: "" });
  const menu = element(
    "select",
    { ariaLabel: say("zoom") },
    ...Object.entries(FITS).map(([value, phrase]) => element("option", { value }, say(phrase))),
    ...ZOOMS.map((zoom) => element("option", { value: String(zoom) }, percent.format(zoom))),
    other,
  );
  const zoomTo = (value: string) => {
    viewer.currentScaleValue = value;
  };
  const show = () => {
    other.text = percent.format(viewer.currentScale);
    menu.value = viewer.currentScaleValue;
    if (!menu.value) other.selected = true;
  };
  const [zoomOut, zoomIn] = [() => viewer.decreaseScale(), () => viewer.increaseScale()];
  menu.onchange = () => zoomTo(menu.value);
  onShortcut(["-"], zoomOut);
  onShortcut(["+", "="], zoomIn);
  onShortcut(["0"], () => zoomTo("auto"));
  viewer.container.addEventListener("wheel", (event) => zoomByWheel(viewer, event), { passive: false });
  viewer.eventBus.on("scalechanging", show);
  show();
  return element("div", { className: "row" }, toolButton("zoomOut", zoomOut), menu, toolButton("zoomIn", zoomIn));
}

function zoomByWheel(viewer: Viewer, event: WheelEvent): void {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  const turn = Math.min(Math.max(-event.deltaY, -LONGEST_TURN), LONGEST_TURN);
  const { left, top } = viewer.container.getBoundingClientRect();
  const origin = [event.clientX - left, event.clientY - top];
  viewer.updateScale({ scaleFactor: 2 ** (turn / DOUBLING), origin, drawingDelay: DRAWING_DELAY });
}

export function turnTool(viewer: Viewer): HTMLElement {
  const turn = (degrees: number) => {
    const page = viewer.currentPageNumber;
    viewer.pagesRotation += degrees;
    goToPage(viewer, page);
  };
  onShortcut(["]"], () => turn(90));
  onShortcut(["["], () => turn(-90));
  return toolButton("turn", () => turn(90));
}
