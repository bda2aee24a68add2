/** Firefox's viewer tells nothing about its selection, so a copy is judged by its text and its time. */

import type { Contents } from "../../../shared/page-clipboard";
import type { ShownPdf } from "../../pdfs/shown-pdf";
import { type CopyOrigin, NO_PDF, unlessFromElsewhere } from "../origin";

/** Characters. Text this long is not in a PDF's broken layer by chance. */
const UNMISTAKABLE = 20;
/** Nobody types these. */
const GIBBERISH = /[^\P{Cc}\t\n\r]|[\p{Co}\uFFFD]/u;

export async function originInFirefox(
  tab: chrome.tabs.Tab,
  pdfs: ShownPdf[],
  copy: Contents,
  witnessed: boolean,
): Promise<CopyOrigin> {
  // Its viewer copies plain text only.
  if (copy.html) return NO_PDF;
  const isGibberish = GIBBERISH.test(copy.text);
  if (!witnessed && !isGibberish && copy.text.length < UNMISTAKABLE) return NO_PDF;
  const origin = await unlessFromElsewhere(tab, pdfs, copy);
  return { ...origin, certainty: !witnessed ? "possible" : isGibberish ? "certain" : "likely" };
}
