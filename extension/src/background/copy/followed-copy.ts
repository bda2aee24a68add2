/** A copy that the user works on in a page of ours, which the clipboard follows. Later copies don't change it. */

import type { Copy } from "../../protocol";
import { say } from "../../shared/i18n";
import { Refusal } from "../../shared/refusal";
import { isMarkup } from "../../shared/settings";
import { showBadge } from "../notices/notify";
import { successNotice } from "../notices/wording";
import { onPdfsChanged, pdfsIn } from "../pdfs/registry";
import { deliver, type LastCopy, lastCopy } from "./last-copy";
import { samePlace, settled, settledInLatex } from "./settle";

/** By the name in the page's address. */
const followed = new Map<string, LastCopy>();

onPdfsChanged((tabId) => {
  for (const [name, { pdf }] of followed) {
    if (pdf.viewer.tabId === tabId && !pdfsIn(tabId).includes(pdf)) followed.delete(name);
  }
});

/** Two pages about one copy share its name, so that neither undoes what the other did. */
export async function openLastCopyIn(page: "doubts" | "mending", tabId: number): Promise<void> {
  const last = lastCopy();
  const name = [...followed].find(([, each]) => each.read === last?.read)?.[0] ?? crypto.randomUUID();
  if (last?.pdf.viewer.tabId === tabId) followed.set(name, last);
  const { windowId, index } = await chrome.tabs.get(tabId);
  await chrome.tabs.create({ url: `${page}.html#${name}`, windowId, index: index + 1, openerTabId: tabId });
}

export function followedCopy(name: string): LastCopy | undefined {
  return followed.get(name);
}

export function requireCopy(name: string): LastCopy {
  const last = followed.get(name);
  if (!last) throw new Refusal("failed", say("copyGone"));
  return last;
}

/** Puts a new reading on the clipboard, with the corrections that hold for this copy alone. */
export async function follow(name: string, next: LastCopy): Promise<Copy> {
  let { copy } = next;
  for (const edit of next.edits ?? []) {
    const doubt = copy.doubts.find((each) => samePlace(each, edit.doubt));
    if (doubt) copy = (doubt.latex && isMarkup(next.format) ? settledInLatex : settled)(copy, doubt, edit.text);
  }
  // The user asks for this text, so it may replace whatever was copied meanwhile.
  await deliver({ ...next, copy }, null);
  if (followed.has(name)) followed.set(name, { ...next, copy });
  showBadge(next.pdf.viewer.tabId, successNotice(copy, say("fixed")));
  return copy;
}
