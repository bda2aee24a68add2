/** Tells the user how a copy went: on the toolbar button, and in a toast or, where none can show, a system notification. */
import { say } from "../../shared/i18n";
import type { Notice, Offer } from "../../shared/notice";
import { whenHostIsBack } from "../host/client";
import { canDrawOver, contentScript, TOP_FRAME } from "../pdfs/frames";

const BADGES = {
  working: { text: "…", color: "#2563eb" },
  fixed: { text: "✓", color: "#15803d" },
  doubtful: { text: "?", color: "#b45309" },
  hint: { text: "i", color: "#2563eb" },
  failed: { text: "!", color: "#b91c1c" },
};

let takeUp: (offer: Offer, tabId: number) => unknown;
/** What each tab's badge stands for. */
const notices = new Map<number, Notice>();

export function onOfferTaken(listener: typeof takeUp): void {
  takeUp = listener;
  chrome.notifications.onClicked.addListener(notificationClicked);
}

export function showBadge(tabId: number, notice: Notice | null): void {
  if (notice) notices.set(tabId, notice);
  else notices.delete(tabId);
  if (notice?.offer?.action === "setup") {
    void whenHostIsBack().then(() => notices.get(tabId) === notice && notify(tabId, null));
  }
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
  if (!(await canDrawOver(tabId))) return showOnDesktop(tabId, notice);
  const page = contentScript(tabId, TOP_FRAME);
  // The page may go while its toast shows.
  const taken = await page.showToast(notice).catch(() => null);
  if (taken) takeUp(taken, tabId);
}

/**
 * Too loud for good news, which the badge tells, unless that leads to a table.
 * Unlike the popup, a notification leaves the keyboard where it is.
 */
async function showOnDesktop(tabId: number, notice: Notice | null): Promise<void> {
  const id = String(tabId);
  const isLoud = notice?.state === "failed" || notice?.state === "doubtful" || notice?.offer?.action === "mending";
  if (!notice || !isLoud) return void chrome.notifications.clear(id);
  const message = [notice.detail, notice.offer && say("clickTo", notice.offer.label)].filter(Boolean).join("\n");
  await chrome.notifications.create(id, { type: "basic", iconUrl: "icons/128.png", title: notice.title, message });
}

async function notificationClicked(id: string): Promise<void> {
  const tabId = Number(id);
  const offer = notices.get(tabId)?.offer;
  if (!offer) return;
  const tab = await chrome.tabs.update(tabId, { active: true });
  if (tab) await chrome.windows.update(tab.windowId, { focused: true });
  takeUp(offer, tabId);
}

/** A hint never takes the place of news about a copy. */
export function hint(tabId: number, notice: Omit<Notice, "state">): void {
  if (!notices.has(tabId)) notify(tabId, { ...notice, state: "hint" });
}

export function noticeFor(tabId: number): Notice | null {
  return notices.get(tabId) ?? null;
}
