import type { Contents } from "../../shared/page-clipboard";
import { contentScript, TOP_FRAME } from "../pdfs/frames";
import type { ShownPdf } from "../pdfs/shown-pdf";

export interface CopyOrigin {
  /** The PDFs that the copy may have come from. */
  pdfs: ShownPdf[];
  /** Whether a viewer made the copy. A "possible" one is not worth a word if it can't be fixed. */
  certainty: "certain" | "likely" | "possible";
  /** The viewer's own word on it, which is not waited for unless the fix fails. */
  isDenied?: Promise<boolean>;
}

export const NO_PDF: CopyOrigin = { pdfs: [], certainty: "possible" };

/** The copy is likely from one of the PDFs, unless the address bar or the page round them explains it. */
export async function unlessFromElsewhere(tab: chrome.tabs.Tab, pdfs: ShownPdf[], copy: Contents): Promise<CopyOrigin> {
  if (!pdfs.length || tab.url?.includes(copy.text.trim())) return NO_PDF;
  const isEmbedded = !pdfs.some((pdf) => pdf.viewer.frameId === TOP_FRAME);
  const page = contentScript(tab.id ?? -1);
  return isEmbedded && (await page.webPageHasFocus().catch(() => false)) ? NO_PDF : { pdfs, certainty: "likely" };
}
