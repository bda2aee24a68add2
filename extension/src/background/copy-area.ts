/** Copies the text in a rectangle that the user marks, for scans and whatever else can't be selected. */
import type { Box } from "../protocol";
import { say } from "../shared/i18n";
import { isRefusal, Refusal } from "../shared/refusal";
import type { Format } from "../shared/settings";
import { attempt } from "./attempt";
import { clipboard } from "./clipboard";
import { ask } from "./host";
import { deliver, successNotice } from "./last-copy";
import { markOnScreen } from "./mark-area";
import { failureNotice, notify } from "./notify";
import type { ShownPdf } from "./shown-pdf";

/** Reads from the PDF itself, and from the screenshot only if the PDF can't be had or is not what the screen shows. */
async function readerFor(pdf: ShownPdf, screenshot: Blob, box: Box, format: Format) {
  const line_breaks = format === "lines";
  try {
    const { areas } = await pdf.ask({ type: "locate", box }, screenshot);
    if (areas.length) return { read: () => pdf.ask({ type: "read-areas", areas, line_breaks }) };
  } catch (error) {
    if (!isRefusal(error, "no-bytes")) throw error;
  }
  const read = async () => {
    const copy = await ask({ type: "read-screenshot", box, line_breaks }, screenshot);
    return { ...copy, warnings: [say("fromScreenshot"), ...copy.warnings] };
  };
  return { read, screenshot };
}

export async function copyArea(pdf: ShownPdf, format: Format): Promise<void> {
  const { tabId } = pdf.viewer;
  const marked = await markOnScreen(tabId).catch((error) => notify(tabId, failureNotice(error)));
  if (!marked) return;
  await attempt(tabId, async (isCurrent) => {
    const written = (await clipboard.read()).text;
    const reader = await readerFor(pdf, marked.screenshot, marked.box, format);
    const copy = await reader.read();
    if (!copy.text.trim()) throw new Refusal("no-text");
    const delivered = isCurrent() && (await deliver({ ...reader, pdf, format, copy, written }));
    return delivered ? successNotice(copy, say("copied")) : null;
  });
}
