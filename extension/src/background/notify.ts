/** Tells the user how a copy went: on the toolbar button, and in a toast or, where none can show, a notification. */
import { say } from "../shared/i18n";
import type { Notice, Offer } from "../shared/notice";
import { asFailure } from "../shared/refusal";
import { contentScript, TOP_FRAME } from "./frames";

const BADGES = {
  working: { text: "…", color: "#2563eb" },
  fixed: { text: "✓", color: "#15803d" },
  doubtful: { text: "?", color: "#b45309" },
  failed: { text: "!", color: "#b91c1c" },
};
const NOTIFICATION = "copy";

let takeUp: (offer: Offer, tabId: number) => unknown;
let notified: { offer?: Offer; tabId: number } | undefined;

export function onOfferTaken(listener: typeof takeUp): void {
  takeUp = listener;
  chrome.notifications.onClicked.addListener(() => notified?.offer && takeUp(notified.offer, notified.tabId));
}

export function showBadge(tabId: number, notice: Notice | null): void {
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
  void chrome.notifications.clear(NOTIFICATION);
  contentScript(tabId, TOP_FRAME)
    .showToast(notice)
    .then(
      (taken) => taken && notice?.offer && takeUp(notice.offer.action, tabId),
      (error) => notice && /receiving end|host permission/i.test(error.message) && showNotification(tabId, notice),
    );
}

/** Too loud for good news, which the badge tells. */
function showNotification(tabId: number, { state, title, detail, offer }: Notice): void {
  if (state === "working" || state === "fixed") return;
  notified = { tabId, offer: offer?.action };
  const message = [detail, offer && say("clickTo", offer.label)].filter(Boolean).join("\n");
  void chrome.notifications.create(NOTIFICATION, { type: "basic", iconUrl: "icons/128.png", title, message });
}

export function failureNotice(error: unknown): Notice {
  const { code, message } = asFailure(error);
  const notice: Notice = { state: "failed", title: say("notFixed"), detail: message };
  if (["no-bytes", "copy-not-found", "ambiguous-copy"].includes(code)) {
    notice.offer = { label: say("copyArea"), action: "rectangle" };
  } else if (code === "password") {
    notice.offer = { label: say("enterPassword"), action: "popup" };
  } else if (code === "host-missing") {
    notice.offer = { label: say("howToInstall"), action: "popup" };
  }
  return notice;
}
