/** Says how far the reading is, or why it stands still. */
import { element } from "../shared/dom";
import { say } from "../shared/i18n";
import { faultView } from "./faults";
import type { Reading } from "./reading";

function statusOf({ fault, isComplete, pages, viewer }: Reading): string {
  if (fault || !isComplete) return say("reading", pages.size, viewer.pagesCount);
  const failed = [...pages.values()].filter((each) => each.failed).length;
  return failed ? say("someUnreadable", failed) : say("allRead");
}

export function showProgress(reading: Reading, status: HTMLElement, banner: HTMLElement): void {
  const bar = element("progress", { max: reading.viewer.pagesCount, ariaHidden: "true" });
  let told: string | undefined;
  const show = () => {
    const { fault } = reading;
    Object.assign(bar, { value: reading.pages.size, hidden: reading.isComplete || Boolean(fault) });
    status.textContent = statusOf(reading);
    // The same fault comes with each try, and its button must keep the keyboard.
    if (fault?.message !== told) banner.replaceChildren(...(fault ? [faultView(fault)] : []));
    told = fault?.message;
  };
  status.before(bar);
  reading.addEventListener("change", show);
  show();
}
