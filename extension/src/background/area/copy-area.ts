/** Copies a rectangle that the user marks: its text, for scans and whatever else can't be selected, or its picture. */

import type { Box, Ocr } from "../../protocol";
import { say } from "../../shared/i18n";
import type { ReadOptions } from "../../shared/messaging/background-service";
import { isRefusal, Refusal } from "../../shared/refusal";
import { type Format, loadSettings } from "../../shared/settings";
import { clipboard } from "../copy/clipboard";
import { copyOnRequest } from "../copy/requested-copy";
import { ask } from "../host/client";
import { notify } from "../notices/notify";
import { reportOutcome } from "../notices/report-outcome";
import { failureNotice } from "../notices/wording";
import { pdfsIn } from "../pdfs/registry";
import type { ShownPdf } from "../pdfs/shown-pdf";
import { markOnScreen } from "./mark-area";

/** Reads from the PDF itself, and from the screenshot only if the PDF can't be had or is not what the screen shows. */
async function textReader(pdf: ShownPdf, screenshot: Blob, box: Box, format: Format) {
  const line_breaks = format === "lines";
  try {
    const { areas } = await pdf.ask({ type: "locate", box }, screenshot);
    if (areas.length)
      return { read: ({ ocr, mends }: ReadOptions) => pdf.ask({ type: "read-areas", areas, line_breaks, ocr, mends }) };
  } catch (error) {
    if (!isRefusal(error, "no-bytes")) throw error;
  }
  const read = async () => {
    const copy = await ask({ type: "read-screenshot", box, line_breaks }, screenshot);
    // Without the PDF there is no page to mend a table on.
    return { ...copy, warnings: [say("fromScreenshot"), ...copy.warnings], grids: [] };
  };
  return { read, screenshot };
}

async function tableReader(pdf: ShownPdf, screenshot: Blob, box: Box) {
  const { areas } = await pdf.ask({ type: "locate", box }, screenshot);
  return { read: ({ ocr, mends }: ReadOptions) => pdf.ask({ type: "read-table", areas, ocr, mends }) };
}

function mark({ viewer: { tabId } }: ShownPdf) {
  return markOnScreen(tabId).catch((error) => notify(tabId, failureNotice(error)));
}

export async function copyArea(pdf: ShownPdf, format: Format, as: "text" | "table" = "text", ocr?: Ocr): Promise<void> {
  const marked = await mark(pdf);
  if (!marked) return;
  const { screenshot, box } = marked;
  const source = () => (as === "table" ? tableReader(pdf, screenshot, box) : textReader(pdf, screenshot, box, format));
  await copyOnRequest(pdf, format, async () => ({ ...(await source()), how: { ocr } }));
}

/** Drawn from the PDF, and so as sharp at any zoom. */
export async function copyPicture(pdf: ShownPdf): Promise<void> {
  const marked = await mark(pdf);
  if (!marked) return;
  await reportOutcome(pdf.viewer.tabId, async (isCurrent) => {
    const held = await clipboard.read();
    const { areas } = await pdf.ask({ type: "locate", box: marked.box }, marked.screenshot);
    if (!areas.length) throw new Refusal("failed", say("noPageThere"));
    const { file } = await pdf.exchange({ type: "draw-areas", areas });
    const written = isCurrent() && (await clipboard.writePicture(held, file()));
    return written ? { state: "fixed", title: say("pictureCopied") } : null;
  });
}

export async function copyAreaOf(tabId: number): Promise<void> {
  const [pdf] = pdfsIn(tabId);
  if (pdf) void copyArea(pdf, (await loadSettings()).format);
}
