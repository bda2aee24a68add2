import { say } from "../i18n";
import type { Notice, Offer } from "../notice";
import { addLayer, button, element } from "./dom";
import style from "./toast.css";

/** Milliseconds on screen: a glance for good news, and time to read and act on the rest. */
const LIFETIME = { working: 120_000, fixed: 2000, doubtful: 9000, failed: 12_000, hint: 6000 };
const SIGNS = { working: "", fixed: "✓", doubtful: "?", failed: "!", hint: "i" };

let dismiss = () => {};

/** Shows the notice in place of the last one, and tells which offer the user took up. */
export function showToast(notice: Notice | null): Promise<Offer | null> {
  dismiss();
  if (!notice) return Promise.resolve(null);
  const { promise, resolve } = Promise.withResolvers<Offer | null>();
  const close = (taken: Offer | null = null) => {
    layer.remove();
    // The offer may take a screenshot, which must not show the toast.
    requestAnimationFrame(() => requestAnimationFrame(() => resolve(taken)));
  };
  const offers = [notice.offer, notice.otherOffer].flatMap((offer) =>
    offer ? [button(offer.label, () => close(offer), "offer")] : [],
  );
  const toast = element(
    "div",
    { className: `toast ${notice.state}`, role: notice.state === "failed" ? "alert" : "status" },
    element("span", { className: "sign", ariaHidden: "true" }, SIGNS[notice.state]),
    element("div", {}, element("strong", {}, notice.title), notice.detail && element("p", {}, notice.detail)),
    offers.length > 0 && element("div", { className: "offers" }, ...offers),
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
