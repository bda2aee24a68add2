/** A viewer hands the menu a selection that was left behind on another page, even when it is opened on a scan. */
import { essence } from "./copy-source";
import { selectionReader } from "./fix-copy";
import { lastCopy } from "./last-copy";
import { takeScreenshot } from "./mark-area";
import type { ShownPdf } from "./shown-pdf";

/** Finding the screen in the PDF takes a while, so it is done only where a scan may well be in view. */
async function mayBeLeftBehind(pdf: ShownPdf, selected: string): Promise<boolean> {
  const [{ pages: count }, { pages }] = await Promise.all([pdf.open(), pdf.ask({ type: "diagnose" })]);
  const wasCopied = essence(lastCopy()?.original?.text ?? "") === essence(selected);
  return count > 1 && (pages.some(({ verdict }) => verdict === "scanned") || (wasCopied && pages.length < count));
}

async function isOnOtherPages(pdf: ShownPdf, selected: string): Promise<boolean> {
  const { screenshot, width, height } = await takeScreenshot(pdf.viewer.tabId);
  const { areas } = await pdf.ask({ type: "locate", box: [0, 0, width, height] }, screenshot);
  const { pages = [] } = await selectionReader(pdf, selected, "lines")({});
  return areas.length > 0 && pages.length > 0 && !areas.some(({ page }) => pages.includes(page));
}

export async function isLeftBehind(pdf: ShownPdf, selected: string): Promise<boolean> {
  try {
    return (await mayBeLeftBehind(pdf, selected)) && (await isOnOtherPages(pdf, selected));
  } catch {
    // Fixing the selection meets the same failure, and tells it.
    return false;
  }
}
