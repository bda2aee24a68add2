import { say } from "../../shared/i18n";
import type { Notice } from "../../shared/notice";
import { notify, showBadge } from "./notify";
import { failureNotice } from "./wording";

/** Milliseconds. A fix that is quicker than this is over before anyone could paste. */
const SHOW_PROGRESS_AFTER = 250;

let latest = { tabId: -1 };

/**
 * Runs one copy's work and tells its outcome. A later copy overtakes it: `isCurrent` then turns false, and nothing is told.
 * `discreet` keeps the wait to the badge, for a copy that may not be the PDF's at all.
 */
export async function reportOutcome(
  tabId: number,
  work: (isCurrent: () => boolean) => Promise<Notice | null>,
  discreet = false,
): Promise<void> {
  const overtaken = latest;
  const mine = { tabId };
  latest = mine;
  const isCurrent = () => latest === mine;
  const working: Notice = { state: "working", title: say("fixing") };
  if (overtaken.tabId >= 0 && overtaken.tabId !== tabId) notify(overtaken.tabId, null);
  const timer = setTimeout(() => isCurrent() && (discreet ? showBadge : notify)(tabId, working), SHOW_PROGRESS_AFTER);
  const notice = await work(isCurrent).catch(failureNotice);
  clearTimeout(timer);
  if (isCurrent()) notify(tabId, notice);
}
