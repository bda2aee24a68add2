/** The last copy that Clearcopy changed. It is kept in memory only, and goes when its PDF does. */

import type { Copy, Doubt } from "../../protocol";
import { say } from "../../shared/i18n";
import type { ReadOptions } from "../../shared/messaging/background-service";
import type { Contents } from "../../shared/page-clipboard";
import { type Format, isMarkup } from "../../shared/settings";
import { notify, showBadge } from "../notices/notify";
import { failureNotice, successNotice } from "../notices/wording";
import { pdfsIn } from "../pdfs/registry";
import type { ShownPdf } from "../pdfs/shown-pdf";
import { clipboard } from "./clipboard";

export interface LastCopy {
  pdf: ShownPdf;
  /** What the browser copied, if anything. */
  original?: Contents;
  format: Format;
  copy: Copy;
  /** Asks the host for the same text again. */
  read(how: ReadOptions): Promise<Copy>;
  how: ReadOptions;
  restored?: boolean;
  /** What the text was read from, if not from the PDF. */
  screenshot?: Blob;
  /** The user's corrections that hold for this copy alone. */
  edits?: { doubt: Doubt; text: string }[];
}

export type CopySource = Pick<LastCopy, "read" | "original" | "screenshot" | "how">;

let last: LastCopy | undefined;

export function lastCopy(): LastCopy | undefined {
  return last;
}

export function forgetLastCopy(): void {
  last = undefined;
}

/** Puts the copy on the clipboard, unless that no longer holds `expected`. Null expects nothing. */
export async function deliver(next: LastCopy, expected: string | null): Promise<boolean> {
  const { text, html } = next.copy;
  const marked = isMarkup(next.format) && next.copy[next.format];
  const contents = marked ? { text: marked, html: "" } : { text, html };
  if (!(await clipboard.write(expected, contents))) return false;
  last = pdfsIn(next.pdf.viewer.tabId).includes(next.pdf) ? { ...next, restored: false } : undefined;
  return true;
}

/** From the popup: puts the browser's copy on the clipboard, or ours again. */
export async function restore(version: "original" | "fixed"): Promise<void> {
  const shown = last;
  if (!shown?.original) return;
  const { tabId } = shown.pdf.viewer;
  try {
    if (version === "fixed") {
      await deliver(shown, null);
      return showBadge(tabId, successNotice(shown.copy, say("fixed")));
    }
    await clipboard.write(null, shown.original);
    shown.restored = true;
    notify(tabId, null);
  } catch (error) {
    notify(tabId, failureNotice(error));
  }
}
