/** Shows the last copy's doubtful characters, and takes the user's corrections. */

import type { Doubt } from "../../protocol";
import { say } from "../../shared/i18n";
import type { DoubtsService } from "../../shared/messaging/background-service";
import type { Served } from "../../shared/messaging/calls";
import { Refusal } from "../../shared/refusal";
import { deliver, type LastCopy, lastCopy } from "../copy/last-copy";
import { ask } from "../host/client";
import { showBadge } from "../notices/notify";
import { successNotice } from "../notices/wording";
import { onPdfsChanged, pdfsIn } from "../pdfs/registry";
import { cropDoubt } from "./screenshot-crop";
import { samePlace, settled } from "./settle";

/** Doubts that the view shows at once. The next ones follow as these are settled. */
const PAGE_SIZE = 40;

/** The copy that each check page is about, by the name in the page's address. Later copies don't change it. */
const checked = new Map<string, LastCopy>();

onPdfsChanged((tabId) => {
  for (const [name, { pdf }] of checked) {
    if (pdf.viewer.tabId === tabId && !pdfsIn(tabId).includes(pdf)) checked.delete(name);
  }
});

export async function openDoubts(tabId: number): Promise<void> {
  const name = crypto.randomUUID();
  const last = lastCopy();
  if (last?.pdf.viewer.tabId === tabId) checked.set(name, last);
  const { windowId, index } = await chrome.tabs.get(tabId);
  await chrome.tabs.create({ url: `doubts.html#${name}`, windowId, index: index + 1, openerTabId: tabId });
}

/** A stored correction applies wherever the shape is drawn. A private window stores none. */
async function storesCorrections({ pdf }: LastCopy): Promise<boolean> {
  return !(await chrome.tabs.get(pdf.viewer.tabId)).incognito;
}

async function listDoubts(name: string) {
  const last = checked.get(name);
  if (!last) return null;
  const doubts = last.copy.doubts.slice(0, PAGE_SIZE);
  const { pdf, screenshot } = last;
  const pictures = screenshot
    ? await Promise.all(doubts.map((doubt) => cropDoubt(screenshot, doubt.box)))
    : (await pdf.ask({ type: "show-doubts", doubts })).pictures;
  return { copy: last.copy, pictures, stores: await storesCorrections(last) };
}

async function correct(name: string, asked: Doubt, text: string): Promise<void> {
  const last = checked.get(name);
  if (!last?.copy.doubts.some((doubt) => samePlace(doubt, asked))) throw new Refusal("failed", say("copyGone"));
  const stored = asked.shape && (await storesCorrections(last));
  if (stored) await last.pdf.ask({ type: "correct", shape: asked.shape, text });
  const edits = stored ? (last.edits ?? []) : [...(last.edits ?? []), { doubt: asked, text }];
  let copy = stored ? await last.read(last.how) : last.copy;
  for (const edit of edits) {
    const doubt = copy.doubts.find((each) => samePlace(each, edit.doubt));
    if (doubt) copy = settled(copy, doubt, edit.text);
  }
  // The user asks for this text, so it may replace whatever was copied meanwhile.
  await deliver({ ...last, copy, edits }, null);
  checked.set(name, { ...last, copy, edits });
  showBadge(last.pdf.viewer.tabId, successNotice(copy, say("fixed")));
}

export const doubtsService: Served<DoubtsService> = {
  listDoubts,
  correct,
  listCorrections: () => ask({ type: "list-corrections" }),
  removeCorrection: (shape) => ask({ type: "remove-correction", shape }),
};
