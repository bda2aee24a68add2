import { say } from "../i18n";
import type { Notice } from "../notice";
import { addLayer, button, element } from "./dom";
import style from "./toast.css";

/** Milliseconds on screen: a glance for good news, and time to read and act on the rest. */
const LIFETIME = { working: 120_000, fixed: 2000, doubtful: 9000, failed: 12_000, hint: 6000 };
const SIGNS = { working: "", fixed: "✓", doubtful: "?", failed: "!", hint: "i" };

let dismiss = () => {};

/** Shows the notice in place of the last one, and tells whether the user took up its offer. */
export function showToast(notice: Notice | null): Promise<boolean> {
  dismiss();
  if (!notice) return Promise.resolve(false);
  const { promise, resolve } = Promise.withResolvers<boolean>();
  const close = (taken = false) => {
    layer.remove();
    // The offer may take a screenshot, which must not show the toast.
    requestAnimationFrame(() => requestAnimationFrame(() => resolve(taken)));
  };
  const toast = element(
    "div",
    { className: `toast ${notice.state}`, role: notice.state === "failed" ? "alert" : "status" },
    element("span", { className: "sign", ariaHidden: "true" }, SIGNS[notice.state]),
    element("div", {}, element("strong", {}, notice.title), notice.detail && element("p", {}, notice.detail)),
    notice.offer && button(notice.offer.label, () => close(true), "offer"),
    (notice.detail || notice.offer) && Object.assign(button("×", close, "close"), { ariaLabel: say("close") }),
  );
  const layer = addLayer(style, toast);
  let timer = setTimeout(close, Math.max(LIFETIME[notice.state], notice.offer ? LIFETIME.hint : 0));
  // The keyboard stays in the viewer, even when a button is pressed.
  toast.onmousedown = (event) => event.preventDefault();
  toast.onpointerenter = () => clearTimeout(timer);
  toast.onpointerleave = () => {
    timer = setTimeout(close, LIFETIME.fixed);
  };
  dismiss = close;
  return promise;
}
