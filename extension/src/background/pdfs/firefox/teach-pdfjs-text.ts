/** Each engine makes its own gibberish of a broken font, so the host has to learn what Firefox's engine makes. */
import type { TextContent } from "pdfjs-dist/types/src/display/api";
import type { Run } from "../../../protocol";
import { openWithPdfjs } from "../../../shared/pdfjs";
import { ask } from "../../host/client";

/** Pages in one message: few round trips, and little memory. */
export const PAGES_PER_BATCH = 20;

function runs({ items }: TextContent): Run[] {
  return items
    .filter((item) => "str" in item)
    .filter((item) => [item.width, ...item.transform].every(Number.isFinite))
    .map((item) => ({
      text: item.str,
      transform: item.transform as Run["transform"],
      width: item.width,
      ends_line: item.hasEOL,
    }));
}

/** `turn` settles when nobody is waiting for the host. */
export async function teachPdfjsText(document: number, file: Blob, turn: () => Promise<unknown>, password?: string) {
  const pdf = await openWithPdfjs(file, password);
  const runsOf = async (number: number) => runs(await (await pdf.getPage(number)).getTextContent());
  try {
    for (let first = 1; first <= pdf.numPages; first += PAGES_PER_BATCH) {
      await turn();
      const length = Math.min(PAGES_PER_BATCH, pdf.numPages - first + 1);
      // Nothing can be copied from a page that pdf.js fails on.
      const pages = await Promise.all(Array.from({ length }, (_, index) => runsOf(first + index).catch(() => [])));
      await ask({ type: "teach", document, first_page: first, pages });
    }
  } finally {
    await pdf.loadingTask.destroy();
  }
}
