/** A viewer hands the menu a selection that was left behind on another page, even when it is opened on a scan. */

import { takeScreenshot } from "../area/mark-area";
import { lastCopy } from "../copy/last-copy";
import { selectionReader } from "../copy/requested-copy";
import { isSameText } from "../copy/same-text";
import type { ShownPdf } from "../pdfs/shown-pdf";

/** Finding the screen in the PDF takes a while, so it is done only where a scan may well be in view. */
async function mayBeStale(pdf: ShownPdf, selected: string): Promise<boolean> {
  const [{ pages: count }, { pages }] = await Promise.all([pdf.open(), pdf.ask({ type: "diagnose" })]);
  const wasCopied = isSameText(lastCopy()?.original?.text ?? "", selected);
  return count > 1 && (pages.some(({ verdict }) => verdict === "scanned") || (wasCopied && pages.length < count));
}

async function isOnOtherPages(pdf: ShownPdf, selected: string): Promise<boolean> {
  const { screenshot, width, height } = await takeScreenshot(pdf.viewer.tabId);
  const { areas } = await pdf.ask({ type: "locate", box: [0, 0, width, height] }, screenshot);
  const { pages = [] } = await selectionReader(pdf, selected, "lines")({});
  return areas.length > 0 && pages.length > 0 && !areas.some(({ page }) => pages.includes(page));
}

export async function isStaleSelection(pdf: ShownPdf, selected: string): Promise<boolean> {
  try {
    return (await mayBeStale(pdf, selected)) && (await isOnOtherPages(pdf, selected));
  } catch {
    // Fixing the selection meets the same failure, and tells it.
    return false;
  }
}
