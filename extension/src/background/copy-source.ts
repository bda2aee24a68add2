/** Tells a viewer's copy from a web page's, the address bar's or another program's, as far as the browser allows. */
import type { Contents } from "../shared/clipboard";
import { contentScript, TOP_FRAME } from "./frames";
import type { ShownPdf } from "./shown-pdf";

export interface Source {
  /** The PDFs that the copy may have come from. */
  pdfs: ShownPdf[];
  certain: boolean;
}

/** The clipboard drops or changes some controls and spaces of what the viewer calls selected. */
const essence = (text: string) => text.normalize("NFKC").replace(/[\s\p{Cc}\p{Cf}\p{Cs}\uFFFD\uFFFE-]/gu, "");

export async function sourceOf(tab: chrome.tabs.Tab, pdfs: ShownPdf[], copy: Contents): Promise<Source> {
  const possible = [];
  for (const pdf of pdfs) {
    const [focused, selected] = await Promise.all([pdf.viewer.hasFocus?.(), pdf.viewer.selection?.()]);
    if (focused === false) continue;
    if (typeof selected !== "string") possible.push(pdf);
    else if (selected && essence(selected) === essence(copy.text)) return { pdfs: [pdf], certain: true };
  }
  return { pdfs: possible.length && (await seemsForeign(tab, possible, copy)) ? [] : possible, certain: false };
}

async function seemsForeign(tab: chrome.tabs.Tab, pdfs: ShownPdf[], copy: Contents): Promise<boolean> {
  // Firefox's viewer copies plain text only.
  if (BROWSER === "firefox" && copy.html) return true;
  if (tab.url?.includes(copy.text.trim())) return true;
  if (pdfs.some((pdf) => pdf.viewer.frameId === TOP_FRAME)) return false;
  return contentScript(tab.id ?? -1)
    .webPageHasFocus()
    .catch(() => false);
}
