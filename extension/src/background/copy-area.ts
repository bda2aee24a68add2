/** Copies the text in a rectangle that the user marks, for scans and whatever else can't be selected. */
import type { Box, Ocr } from "../protocol";
import { say } from "../shared/i18n";
import { isRefusal } from "../shared/refusal";
import type { Format } from "../shared/settings";
import { copyOnRequest } from "./fix-copy";
import { ask } from "./host";
import { markOnScreen } from "./mark-area";
import { failureNotice, notify } from "./notify";
import type { ShownPdf } from "./shown-pdf";

/** Reads from the PDF itself, and from the screenshot only if the PDF can't be had or is not what the screen shows. */
async function textReader(pdf: ShownPdf, screenshot: Blob, box: Box, format: Format) {
  const line_breaks = format === "lines";
  try {
    const { areas } = await pdf.ask({ type: "locate", box }, screenshot);
    if (areas.length) return { read: (ocr?: Ocr) => pdf.ask({ type: "read-areas", areas, line_breaks, ocr }) };
  } catch (error) {
    if (!isRefusal(error, "no-bytes")) throw error;
  }
  const read = async () => {
    const copy = await ask({ type: "read-screenshot", box, line_breaks }, screenshot);
    return { ...copy, warnings: [say("fromScreenshot"), ...copy.warnings] };
  };
  return { read, screenshot };
}

async function tableReader(pdf: ShownPdf, screenshot: Blob, box: Box) {
  const { areas } = await pdf.ask({ type: "locate", box }, screenshot);
  return { read: (ocr?: Ocr) => pdf.ask({ type: "read-table", areas, ocr }) };
}

export async function copyArea(pdf: ShownPdf, format: Format, as: "text" | "table" = "text", ocr?: Ocr): Promise<void> {
  const { tabId } = pdf.viewer;
  const marked = await markOnScreen(tabId).catch((error) => notify(tabId, failureNotice(error)));
  if (!marked) return;
  const { screenshot, box } = marked;
  const source = () => (as === "table" ? tableReader(pdf, screenshot, box) : textReader(pdf, screenshot, box, format));
  await copyOnRequest(pdf, format, async () => ({ ...(await source()), ocr }));
}
