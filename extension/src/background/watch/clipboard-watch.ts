/** Notices a copy from the PDFs in front. The clipboard is read only while one is in the focused window's active tab. */
import { clipboard } from "../copy/clipboard";
import { pdfsIn } from "../pdfs/registry";
import { fixNoticedCopy } from "./noticed-copy";

/** Milliseconds between looks, where no event reports a copy. Half of it is added to the average fix. */
const INTERVAL = 30;
/** Milliseconds between looks while nobody touches the computer, or between checks that the window is in front again. */
const RESTING_INTERVAL = 400;
/** Seconds without a key or the pointer after which the watch rests. Browsers allow no fewer. */
const IDLE_AFTER = 15;
/** A look at a huge clipboard is slow, so the pause after it is this many times as long. */
const PAUSE_TO_LOOK = 4;
/** Milliseconds. Nobody gets to another tab or program, and copies there, in less. */
const MOMENT = 200;

/**
 * What to make of a copy that is there when the watch comes to a tab: it was made before, it may have been made either
 * before or since, or the user has asked for it to be fixed.
 */
export type Arrival = "earlier" | "unsure" | "wanted";

type Tab = chrome.tabs.Tab;

let front: Tab | undefined;
/** When the clipboard was last seen with `front` in front. Undefined after a time away. */
let lookedAt: number | undefined;
let isIdle = false;
let timer: ReturnType<typeof setTimeout> | undefined;

const needsPolling = (tab?: Tab) => pdfsIn(tab?.id).some((pdf) => !pdf.viewer.announcesCopies);

/**
 * Moves the watch to a tab, or ends it. The look is taken at once, and serves both tabs: a copy may have been made just
 * before leaving the one, or just after reaching the other.
 */
export function watchClipboard(tab: Tab | undefined, arrival: Arrival | Promise<Arrival>): void {
  const left = front;
  front = tab;
  if (left?.id !== tab?.id || arrival === "wanted") void handOver(left, tab, arrival).catch(() => {});
  else if (lookedAt === undefined && needsPolling(tab)) void handOver(undefined, tab, "earlier").catch(() => {});
  setIdle(false);
  if (needsPolling(tab)) {
    chrome.idle.setDetectionInterval(IDLE_AFTER);
    chrome.idle.onStateChanged.addListener(followIdleness);
  } else chrome.idle.onStateChanged.removeListener(followIdleness);
}

async function handOver(left: Tab | undefined, tab: Tab | undefined, arrival: Arrival | Promise<Arrival>) {
  const justLooked = performance.now() - (lookedAt ?? -Infinity) < MOMENT;
  const leaves = left !== undefined && left.id !== tab?.id && pdfsIn(left.id).length > 0;
  const arrives = needsPolling(tab) || arrival === "wanted";
  lookedAt = arrives ? performance.now() : undefined;
  if (!(leaves || arrives) || !(await isFocused(tab ?? left))) {
    lookedAt = undefined;
    return;
  }
  const copy = await clipboard.look(arrival === "wanted");
  if (!copy) return;
  const kind = await arrival;
  const tabs = [kind !== "earlier" && tab, leaves && left].filter((each): each is Tab => Boolean(each));
  await fixNoticedCopy(tabs, copy, kind === "wanted" || (leaves && justLooked));
}

/** Firefox reports each change of focus, and the watch ends or begins with it. Chromium has to be asked. */
async function isFocused(tab?: Tab): Promise<boolean> {
  return BROWSER === "firefox" || (await chrome.windows.get(tab?.windowId ?? -1)).focused;
}

/** A viewer reports that the clipboard has changed. */
export async function lookAtClipboard(tab: Tab): Promise<void> {
  if (needsPolling(tab)) return tab.id === front?.id ? look(tab) : undefined;
  const copy = await clipboard.look(true);
  // A change that was seen in another tab is reported again when this one gets the focus.
  if (copy) await fixNoticedCopy([tab], copy, !copy.repeated);
}

async function look(tab: Tab): Promise<void> {
  const focused = await isFocused(tab);
  if (tab.id !== front?.id) return;
  const witnessed = lookedAt !== undefined;
  lookedAt = focused ? performance.now() : undefined;
  const copy = focused && (await clipboard.look());
  if (copy) void fixNoticedCopy([tab], copy, witnessed);
}

async function poll(): Promise<void> {
  const started = performance.now();
  if (front) await look(front).catch(() => {});
  pollAfter(isIdle || lookedAt === undefined ? Infinity : PAUSE_TO_LOOK * (performance.now() - started));
}

function pollAfter(pause: number): void {
  clearTimeout(timer);
  if (needsPolling(front)) timer = setTimeout(poll, Math.min(Math.max(pause, INTERVAL), RESTING_INTERVAL));
}

function setIdle(idle: boolean): void {
  isIdle = idle;
  pollAfter(0);
}

function followIdleness(state: string): void {
  setIdle(state !== "active");
}
