/** Notices a copy from the PDFs in front. The clipboard is read only while one is in the focused window's active tab. */
import { clipboard } from "./clipboard";
import { fixNoticedCopy } from "./fix-copy";
import type { ShownPdf } from "./shown-pdf";

/** Milliseconds between looks, where no event reports a copy. Half of it is added to the average fix. */
const INTERVAL = 30;
/** Milliseconds between checks whether the window is in front again, for which Chromium has no reliable event. */
const UNFOCUSED_INTERVAL = 200;
/** A look at a huge clipboard is slow, so each this many characters on it add a millisecond. */
const CHARACTERS_A_MILLISECOND = 3000;
/** Milliseconds. The longest pause that a slow look earns. */
const LONGEST_INTERVAL = 400;

interface Watch {
  tab: chrome.tabs.Tab;
  pdfs: ShownPdf[];
  polls: boolean;
  /** The text at the last look, in memory only. Whatever is there at the first look is not a new copy. */
  seen?: string;
}

let watch: Watch | undefined;

export function watchClipboard(tab: chrome.tabs.Tab | undefined, pdfs: ShownPdf[]): void {
  const seen = watch?.tab.id === tab?.id ? watch?.seen : undefined;
  watch = tab && pdfs.length ? { tab, pdfs, seen, polls: pdfs.some((pdf) => !pdf.viewer.announcesCopies) } : undefined;
  if (watch) void poll(watch);
}

/** A viewer reports that the clipboard has changed. */
export async function lookAtClipboard(tabId: number): Promise<void> {
  if (watch?.tab.id === tabId) await look(watch, !watch.polls);
}

async function poll(polled: Watch): Promise<void> {
  const focused = await look(polled, false).catch(() => false);
  const pause = Math.min(INTERVAL + (polled.seen?.length ?? 0) / CHARACTERS_A_MILLISECOND, LONGEST_INTERVAL);
  if (polled.polls) setTimeout(() => watch === polled && poll(polled), focused ? pause : UNFOCUSED_INTERVAL);
}

/** Tells whether the window was in front. */
async function look(looking: Watch, announced: boolean): Promise<boolean> {
  if (!announced && !(await chrome.windows.get(looking.tab.windowId)).focused) {
    looking.seen = undefined;
    return false;
  }
  const reading = await clipboard.read();
  const isNew = announced || (looking.seen !== undefined && looking.seen !== reading.text);
  // An empty read is usually a hiccup, after which the same text would look new.
  looking.seen = reading.text || (looking.seen ?? "");
  if (isNew && reading.text && !reading.ours) void fixNoticedCopy(looking.tab, looking.pdfs, reading);
  return true;
}
