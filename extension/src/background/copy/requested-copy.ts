/** Copies what the user asks for in the menu, the popup or the readable view. */
import type { Ocr } from "../../protocol";
import { say } from "../../shared/i18n";
import type { ReadOptions } from "../../shared/messaging/background-service";
import { Refusal } from "../../shared/refusal";
import { type Format, loadSettings } from "../../shared/settings";
import { reportOutcome } from "../notices/report-outcome";
import { successNotice } from "../notices/wording";
import type { ShownPdf } from "../pdfs/shown-pdf";
import { clipboard } from "./clipboard";
import { type CopySource, deliver, lastCopy } from "./last-copy";

export function selectionReader(pdf: ShownPdf, copied: string, format: Format) {
  return (how: ReadOptions) => pdf.ask({ type: "fix", copied, line_breaks: format === "lines", ...how });
}

/** Copies what `source` reads, whatever the clipboard holds now, unless that changes meanwhile. */
export function copyOnRequest(pdf: ShownPdf, format: Format, source: () => Promise<CopySource>): Promise<void> {
  return reportOutcome(pdf.viewer.tabId, async (isCurrent) => {
    const held = await clipboard.read();
    const found = await source();
    const copy = await found.read(found.how);
    if (!copy.text.trim()) {
      throw new Refusal(copy.warnings.length ? "failed" : "no-text", copy.warnings.join("\n"), copy.missing_languages);
    }
    const delivered = isCurrent() && (await deliver({ ...found, pdf, format, copy }, held));
    return delivered ? successNotice(copy, say(found.original && copy.repaired ? "fixed" : "copied")) : null;
  });
}

/** From the menu. */
export function fixSelection(pdf: ShownPdf, selected: string, format: Format, ocr?: Ocr): Promise<void> {
  const source = { read: selectionReader(pdf, selected, format), original: { text: selected, html: "" }, how: { ocr } };
  return copyOnRequest(pdf, format, async () => source);
}

/** From the popup or a toast: the last copy again, read in another way. */
export async function readLastAgain(change: ReadOptions): Promise<void> {
  const last = lastCopy();
  if (!last) return;
  const { pdf, format, read, original, how } = last;
  await copyOnRequest(pdf, format, async () => ({ read, original, how: { ...how, ...change } }));
}

/** From the readable view. Tells whether anything was selected there. */
export async function copyStretches(pdf: ShownPdf, chosen?: Format, ocr?: Ocr): Promise<boolean> {
  const stretches = (await pdf.viewer.stretches?.()) ?? [];
  const format = chosen ?? (await loadSettings()).format;
  const read = (how: ReadOptions) =>
    pdf.ask({ type: "read-stretches", stretches, line_breaks: format === "lines", ...how });
  if (stretches.length) await copyOnRequest(pdf, format, async () => ({ read, how: { ocr } }));
  return stretches.length > 0;
}
