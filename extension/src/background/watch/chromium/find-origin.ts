/** Chromium's viewer leaves a sign on its copies, and can mostly be asked what is selected. */

import type { Contents } from "../../../shared/page-clipboard";
import { isSameText } from "../../copy/same-text";
import type { ShownPdf } from "../../pdfs/shown-pdf";
import { type CopyOrigin, NO_PDF, unlessFromElsewhere } from "../origin";

/** What macOS and Windows put round the HTML on their clipboards. */
const WRAPPING = /<meta [^>]*>|<\/?(html|body)>|<!--(Start|End)Fragment-->/g;

/** Chromium's viewer gives its bare text as HTML too, which no web page does. */
function bearsViewersSign({ text, html }: Contents): boolean {
  return html !== "" && isSameText(html.replace(WRAPPING, ""), text.replace(WRAPPING, ""));
}

export async function originInChromium(
  tab: chrome.tabs.Tab,
  pdfs: ShownPdf[],
  copy: Contents,
  witnessed: boolean,
): Promise<CopyOrigin> {
  const hasSign = bearsViewersSign(copy);
  // The usual case, which so waits for no question to the viewer.
  if (hasSign && witnessed && pdfs.length === 1) {
    return { pdfs, certainty: "certain", isDenied: selectsOther(pdfs[0], copy) };
  }
  const silent = [];
  const selecting = [];
  for (const pdf of pdfs) {
    const [focused, selected] = await Promise.all([pdf.viewer.hasFocus?.(), pdf.viewer.selection?.()]).catch(() => []);
    if (focused === false && !hasSign) continue;
    if (typeof selected !== "string") silent.push(pdf);
    else if (selected && isSameText(selected, copy.text)) {
      if (focused) return { pdfs: [pdf], certainty: "certain" };
      selecting.push(pdf);
    }
  }
  if (selecting.length) return { pdfs: selecting, certainty: "certain" };
  if (hasSign) return witnessed ? { pdfs, certainty: "likely" } : { pdfs: silent, certainty: "possible" };
  return witnessed ? unlessFromElsewhere(tab, silent, copy) : NO_PDF;
}

async function selectsOther(pdf: ShownPdf | undefined, copy: Contents): Promise<boolean> {
  const selected = await pdf?.viewer.selection?.().catch(() => null);
  return typeof selected === "string" && !isSameText(selected, copy.text);
}
