/** Shows the last copy's doubtful characters, and takes the user's corrections. */

import type { Doubt } from "../../protocol";
import { say } from "../../shared/i18n";
import type { DoubtsService } from "../../shared/messaging/background-service";
import type { Served } from "../../shared/messaging/calls";
import { Refusal } from "../../shared/refusal";
import { isMarkup } from "../../shared/settings";
import { follow, followedCopy, openLastCopyIn } from "../copy/followed-copy";
import type { LastCopy } from "../copy/last-copy";
import { samePlace } from "../copy/settle";
import { ask } from "../host/client";
import { numbersFirst } from "./order";
import { cropDoubt } from "./screenshot-crop";

/** Doubts that the view shows at once. The next ones follow as these are settled. */
const PAGE_SIZE = 40;

export const openDoubts = (tabId: number) => openLastCopyIn("doubts", tabId);

/** A stored correction applies wherever the shape is drawn. A private window stores none. */
async function storesCorrections({ pdf }: LastCopy): Promise<boolean> {
  return !(await chrome.tabs.get(pdf.viewer.tabId)).incognito;
}

async function listDoubts(name: string) {
  const last = followedCopy(name);
  if (!last) return null;
  const doubts = numbersFirst(last.copy).slice(0, PAGE_SIZE);
  const { pdf, screenshot } = last;
  const pictures = screenshot
    ? await Promise.all(doubts.map((doubt) => cropDoubt(screenshot, doubt.box)))
    : (await pdf.ask({ type: "show-doubts", doubts })).pictures;
  return { copy: last.copy, doubts, pictures, stores: await storesCorrections(last), inLatex: isMarkup(last.format) };
}

async function correct(name: string, asked: Doubt, text: string): Promise<void> {
  const last = followedCopy(name);
  if (!last?.copy.doubts.some((doubt) => samePlace(doubt, asked))) throw new Refusal("failed", say("copyGone"));
  const stored = asked.shape && (await storesCorrections(last));
  if (stored) await last.pdf.ask({ type: "correct", shape: asked.shape, text });
  const edits = stored ? (last.edits ?? []) : [...(last.edits ?? []), { doubt: asked, text }];
  await follow(name, { ...last, copy: stored ? await last.read(last.how) : last.copy, edits });
}

export const doubtsService: Served<DoubtsService> = {
  listDoubts,
  correct,
  listCorrections: () => ask({ type: "list-corrections" }),
  removeCorrection: (shape) => ask({ type: "remove-correction", shape }),
};
