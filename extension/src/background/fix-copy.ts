/** Replaces a viewer's copy with what the page shows. */
import type { Ocr } from "../protocol";
import type { Contents } from "../shared/clipboard";
import { say } from "../shared/i18n";
import { isRefusal, Refusal } from "../shared/refusal";
import { type Format, loadSettings } from "../shared/settings";
import { attempt } from "./attempt";
import { clipboard } from "./clipboard";
import { sourceOf } from "./copy-source";
import { type CopySource, deliver, lastCopy, successNotice } from "./last-copy";
import type { ShownPdf } from "./shown-pdf";

function reader(pdf: ShownPdf, copied: string, format: Format) {
  return (ocr?: Ocr) => pdf.ask({ type: "fix", copied, line_breaks: format === "lines", ocr });
}

/** The first PDF that holds the copy. Not finding it is a failure only if it is `certain` to be from there. */
async function findCopy(pdfs: ShownPdf[], copied: string, format: Format, certain: boolean) {
  const refusals = [];
  for (const pdf of pdfs) {
    const read = reader(pdf, copied, format);
    try {
      return { pdf, read, copy: await read() };
    } catch (error) {
      if (certain || !isRefusal(error, "copy-not-found")) refusals.push(error);
    }
  }
  if (refusals.length) throw refusals[0];
  return null;
}

/** After Ctrl+C. A copy whose characters were right is silent. */
export async function fixNoticedCopy(tab: chrome.tabs.Tab, shown: ShownPdf[], original: Contents): Promise<void> {
  const [{ pdfs, certain }, { format, brokenOnly }] = await Promise.all([
    sourceOf(tab, shown, original),
    loadSettings(),
  ]);
  if (!pdfs[0]) return;
  const work = async (isCurrent: () => boolean) => {
    const found = await findCopy(pdfs, original.text, format, certain);
    if (!found || !isCurrent()) return null;
    const { copy } = found;
    const wanted = copy.text && !copy.kept && (copy.repaired || !brokenOnly);
    if (wanted && !(await deliver({ ...found, original, format, written: original.text }))) return null;
    const noteworthy = copy.repaired || copy.doubts.length || copy.warnings.length;
    return noteworthy ? successNotice(copy, say(copy.repaired ? "fixed" : "copied")) : null;
  };
  await attempt(pdfs[0].viewer.tabId, work, !certain);
}

/** Copies what `source` reads, whatever the clipboard holds now, unless that changes meanwhile. */
export function copyOnRequest(pdf: ShownPdf, format: Format, source: () => Promise<CopySource>): Promise<void> {
  return attempt(pdf.viewer.tabId, async (isCurrent) => {
    const written = (await clipboard.read()).text;
    const found = await source();
    const copy = await found.read(found.ocr);
    if (!copy.text.trim()) throw new Refusal(copy.warnings.length ? "failed" : "no-text", copy.warnings.join("\n"));
    const delivered = isCurrent() && (await deliver({ ...found, pdf, format, copy, written }));
    return delivered ? successNotice(copy, say(found.original && copy.repaired ? "fixed" : "copied")) : null;
  });
}

/** From the menu. */
export function fixSelection(pdf: ShownPdf, selected: string, format: Format, ocr?: Ocr): Promise<void> {
  const source = { read: reader(pdf, selected, format), original: { text: selected, html: "" }, ocr };
  return copyOnRequest(pdf, format, async () => source);
}

/** From the popup: the last copy again, by OCR. */
export async function readLastFromPicture(): Promise<void> {
  const last = lastCopy();
  if (!last) return;
  const { pdf, format, read, original } = last;
  await copyOnRequest(pdf, format, async () => ({ read, original, ocr: "always" }));
}

/** From the readable view. Tells whether anything was selected there. */
export async function copyStretches(pdf: ShownPdf, chosen?: Format, ocr?: Ocr): Promise<boolean> {
  const stretches = (await pdf.viewer.stretches?.()) ?? [];
  const format = chosen ?? (await loadSettings()).format;
  const read = (ocr?: Ocr) => pdf.ask({ type: "read-stretches", stretches, line_breaks: format === "lines", ocr });
  if (stretches.length) await copyOnRequest(pdf, format, async () => ({ read, ocr }));
  return stretches.length > 0;
}
