/** The last copy that Clearcopy changed. It is kept in memory only, and goes when its PDF does. */
import type { Copy, Doubt, Ocr } from "../protocol";
import type { Contents } from "../shared/clipboard";
import { charactersToCheck, say } from "../shared/i18n";
import type { Notice } from "../shared/notice";
import type { Format } from "../shared/settings";
import { clipboard } from "./clipboard";
import { notify } from "./notify";
import type { ShownPdf } from "./shown-pdf";
import { pdfsIn } from "./shown-pdfs";

export interface LastCopy {
  pdf: ShownPdf;
  /** What the browser copied, if anything. */
  original?: Contents;
  format: Format;
  copy: Copy;
  /** Asks the host for the same text again. */
  read(ocr?: Ocr): Promise<Copy>;
  /** How the user asked for it to be read. */
  ocr?: Ocr;
  /** The clipboard's text as we left it. */
  written: string;
  restored?: boolean;
  /** What the text was read from, if not from the PDF. */
  screenshot?: Blob;
  /** The user's corrections that hold for this copy alone. */
  edits?: { doubt: Doubt; text: string }[];
}

export type CopySource = Pick<LastCopy, "read" | "original" | "screenshot" | "ocr">;

let last: LastCopy | undefined;

export function lastCopy(): LastCopy | undefined {
  return last;
}

export function forgetLastCopy(): void {
  last = undefined;
}

/** Puts the copy on the clipboard, unless that no longer holds `written`. */
export async function deliver(next: LastCopy): Promise<boolean> {
  const { text, html, markdown } = next.copy;
  const contents = next.format === "markdown" && markdown ? { text: markdown, html: "" } : { text, html };
  const written = await clipboard.replace(next.written, contents);
  const isShown = pdfsIn(next.pdf.viewer.tabId).includes(next.pdf);
  if (written !== null) last = isShown ? { ...next, written, restored: false } : undefined;
  return written !== null;
}

export async function restoreOriginal(): Promise<void> {
  if (!last?.original) return;
  const written = await clipboard.replace((await clipboard.read()).text, last.original);
  if (written === null) return;
  last = { ...last, written, restored: true };
  notify(last.pdf.viewer.tabId, null);
}

export function successNotice(
  { doubts, warnings, kept }: Pick<Copy, "doubts" | "warnings" | "kept">,
  title: string,
): Notice {
  const detail = warnings.join("\n") || undefined;
  if (kept) return { state: "doubtful", title: say("notFixed"), detail };
  if (!doubts.length) return { state: detail ? "doubtful" : "fixed", title, detail };
  const offer = { label: say("check"), action: "doubts" } as const;
  return { state: "doubtful", title: `${title} · ${charactersToCheck(doubts)}`, detail, offer };
}
