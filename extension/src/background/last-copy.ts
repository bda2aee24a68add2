/** The last copy that Clearcopy changed. It is kept in memory only, and goes when its PDF does. */
import type { Copy, Doubt, Ocr } from "../protocol";
import type { Contents } from "../shared/clipboard";
import { charactersToCheck, say } from "../shared/i18n";
import { leftOutSummary } from "../shared/left-out";
import type { Notice } from "../shared/notice";
import type { Format } from "../shared/settings";
import { clipboard } from "./clipboard";
import { failureNotice, languageOffer, notify, showBadge } from "./notify";
import type { ShownPdf } from "./shown-pdf";
import { pdfsIn } from "./shown-pdfs";

/** How the user asked for a copy to be read. `whole` keeps what a selection only passes over. */
export interface How {
  ocr?: Ocr;
  whole?: boolean;
}

export interface LastCopy {
  pdf: ShownPdf;
  /** What the browser copied, if anything. */
  original?: Contents;
  format: Format;
  copy: Copy;
  /** Asks the host for the same text again. */
  read(how: How): Promise<Copy>;
  how: How;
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
  const { text, html, markdown } = next.copy;
  const contents = next.format === "markdown" && markdown ? { text: markdown, html: "" } : { text, html };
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

export function successNotice(
  { doubts, warnings, kept, left_out = [], missing_languages }: Copy,
  title: string,
): Notice {
  const detail = [...warnings, leftOutSummary(left_out)].filter(Boolean).join("\n") || undefined;
  if (missing_languages) {
    return {
      state: "doubtful",
      title: kept ? say("notFixed") : title,
      detail,
      offer: languageOffer(missing_languages),
    };
  }
  if (kept) return { state: "doubtful", title: say("notFixed"), detail };
  if (doubts.length) {
    const offer = { label: say("check"), action: "doubts" } as const;
    return { state: "doubtful", title: `${title} · ${charactersToCheck(doubts)}`, detail, offer };
  }
  const offer = left_out.length ? ({ label: say("putBack"), action: "whole" } as const) : undefined;
  return { state: warnings.length ? "doubtful" : "fixed", title, detail, offer };
}
