/** Says how far the reading is, or why it stands still. */

import { say } from "../../shared/i18n";
import { element } from "../../shared/ui/dom";
import { faultBanner } from "./fault-banner";
import type { PageTexts } from "./text/page-texts";

function statusOf({ fault, isComplete, pages, viewer }: PageTexts): string {
  if (fault || !isComplete) return say("reading", pages.size, viewer.pagesCount);
  const failed = [...pages.values()].filter((each) => each.failed).length;
  return failed ? say("someUnreadable", failed) : say("allRead");
}

export function showProgress(texts: PageTexts, status: HTMLElement, banner: HTMLElement): void {
  const bar = element("progress", { max: texts.viewer.pagesCount, ariaHidden: "true" });
  let told: string | undefined;
  const show = () => {
    const { fault } = texts;
    Object.assign(bar, { value: texts.pages.size, hidden: texts.isComplete || Boolean(fault) });
    status.textContent = statusOf(texts);
    // The same fault comes with each try, and its button must keep the keyboard.
    if (fault?.message !== told) banner.replaceChildren(...(fault ? [faultBanner(fault)] : []));
    told = fault?.message;
  };
  status.before(bar);
  texts.addEventListener("change", show);
  show();
}
