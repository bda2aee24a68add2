/** Tells the user how a copy went: on the toolbar button, and in a toast or, where none can show, the popup. */
import { say } from "../shared/i18n";
import type { Notice, Offer } from "../shared/notice";
import { asFailure, SETUP_FAULTS } from "../shared/refusal";
import { canDrawOver, contentScript, TOP_FRAME } from "./frames";

const BADGES = {
  working: { text: "…", color: "#2563eb" },
  fixed: { text: "✓", color: "#15803d" },
  doubtful: { text: "?", color: "#b45309" },
  hint: { text: "i", color: "#2563eb" },
  failed: { text: "!", color: "#b91c1c" },
};

let takeUp: (offer: Offer, tabId: number) => unknown;
let last: { tabId: number; notice: Notice | null } | undefined;
let popupOpensItself = false;

export function onOfferTaken(listener: typeof takeUp): void {
  takeUp = listener;
}

export function showBadge(tabId: number, notice: Notice | null): void {
  last = { tabId, notice };
  const { text, color } = notice ? BADGES[notice.state] : { ...BADGES.working, text: "" };
  // The tab may have closed meanwhile.
  void Promise.allSettled([
    chrome.action.setBadgeText({ tabId, text }),
    chrome.action.setBadgeBackgroundColor({ tabId, color }),
    chrome.action.setBadgeTextColor({ tabId, color: "#ffffff" }),
    chrome.action.setTitle({ tabId, title: notice ? `Clearcopy: ${notice.title}` : "Clearcopy" }),
  ]);
}

/** `null` takes the last notice away. */
export function notify(tabId: number, notice: Notice | null): void {
  showBadge(tabId, notice);
  void showOverPage(tabId, notice);
}

async function showOverPage(tabId: number, notice: Notice | null): Promise<void> {
  if (!(await canDrawOver(tabId))) return notice ? showInPopup(tabId, notice) : undefined;
  const page = contentScript(tabId, TOP_FRAME);
  // The page may go while its toast shows.
  const taken = await page.showToast(notice).catch(() => false);
  if (taken && notice?.offer) takeUp(notice.offer.action, tabId);
}

/** Too loud for good news, which the badge tells. */
async function showInPopup(tabId: number, notice: Notice): Promise<void> {
  if (notice.state !== "failed" && notice.state !== "doubtful") return;
  const [front] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  if (front?.id !== tabId) return;
  popupOpensItself = true;
  // The browser refuses while another program is in front. The badge still tells.
  await chrome.action.openPopup().catch(() => {
    popupOpensItself = false;
  });
}

/** A hint never takes the place of news about a copy. */
export function hint(tabId: number, notice: Omit<Notice, "state">): void {
  if (last?.tabId !== tabId || !last.notice) notify(tabId, { ...notice, state: "hint" });
}

/** For the popup: the tab's last notice, and whether that is why the popup opened. */
export function noticeFor(tabId: number) {
  const unasked = popupOpensItself;
  popupOpensItself = false;
  return { notice: last?.tabId === tabId ? last.notice : null, unasked };
}

export function failureNotice(error: unknown): Notice {
  const { code, message } = asFailure(error);
  const notice: Notice = { state: "failed", title: say("notFixed"), detail: message };
  if (["no-bytes", "copy-not-found", "ambiguous-copy"].includes(code)) {
    notice.offer = { label: say("copyArea"), action: "rectangle" };
  } else if (code === "password") {
    notice.offer = { label: say("enterPassword"), action: "popup" };
  } else if (SETUP_FAULTS.includes(code)) {
    notice.offer = { label: say("openSetup"), action: "setup" };
  }
  return notice;
}
