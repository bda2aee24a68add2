/** Tells a viewer's copy from a web page's, the address bar's or another program's, as far as the browser allows. */
import type { Contents } from "../shared/clipboard";
import { contentScript, TOP_FRAME } from "./frames";
import type { ShownPdf } from "./shown-pdf";
import { pdfsIn } from "./shown-pdfs";

export interface Source {
  /** The PDFs that the copy may have come from. */
  pdfs: ShownPdf[];
  /** Whether a viewer made the copy. A "possible" one is not worth a word if it can't be fixed. */
  odds: "certain" | "likely" | "possible";
  /** The viewer's own word on it, which is not waited for unless the fix fails. */
  isDenied?: Promise<boolean>;
}

const NONE: Source = { pdfs: [], odds: "possible" };
/** Characters. Text this long is not in a PDF's broken layer by chance. */
const UNMISTAKABLE = 20;
/** Nobody types these. */
const GIBBERISH = /[^\P{Cc}\t\n\r]|[\p{Co}\uFFFD]/u;
/** What macOS and Windows put round the HTML on their clipboards. */
const WRAPPING = /<meta [^>]*>|<\/?(html|body)>|<!--(Start|End)Fragment-->/g;

/** The clipboard drops or changes some controls and spaces of what the viewer calls selected. */
export const essence = (text: string) => text.normalize("NFKC").replace(/[\s\p{Cc}\p{Cf}\p{Cs}\uFFFD\uFFFE-]/gu, "");

/** Chromium's viewer gives its bare text as HTML too, which no web page does. */
function bearsViewersSign({ text, html }: Contents): boolean {
  return html !== "" && essence(html.replace(WRAPPING, "")) === essence(text.replace(WRAPPING, ""));
}

/** `witnessed` is false for a copy that may have been made before the tab came to the front, or after it left. */
export async function sourceOf(tabs: chrome.tabs.Tab[], copy: Contents, witnessed: boolean): Promise<Source> {
  const find = BROWSER === "firefox" ? sourceInFirefox : sourceInChromium;
  // The readable view reports its own copies.
  const inViewers = (tab: chrome.tabs.Tab) => pdfsIn(tab.id).filter((pdf) => !pdf.viewer.stretches);
  const sources = await Promise.all(tabs.map((tab) => find(tab, inViewers(tab), copy, witnessed)));
  const [first = NONE, second] = sources.filter(({ pdfs }) => pdfs.length);
  if (!second) return first;
  return { pdfs: [...first.pdfs, ...second.pdfs], odds: witnessed ? "likely" : "possible" };
}

async function sourceInFirefox(tab: chrome.tabs.Tab, pdfs: ShownPdf[], copy: Contents, witnessed: boolean) {
  // Its viewer copies plain text only.
  if (copy.html) return NONE;
  const isGibberish = GIBBERISH.test(copy.text);
  if (!witnessed && !isGibberish && copy.text.length < UNMISTAKABLE) return NONE;
  const source = await unlessForeign(tab, pdfs, copy);
  return { ...source, odds: !witnessed ? "possible" : isGibberish ? "certain" : "likely" } satisfies Source;
}

async function sourceInChromium(tab: chrome.tabs.Tab, pdfs: ShownPdf[], copy: Contents, witnessed: boolean) {
  const isSigned = bearsViewersSign(copy);
  // The usual case, which so waits for no question to the viewer.
  if (isSigned && witnessed && pdfs.length === 1) {
    return { pdfs, odds: "certain", isDenied: selectsOther(pdfs[0], copy) } satisfies Source;
  }
  const silent = [];
  const selecting = [];
  for (const pdf of pdfs) {
    const [focused, selected] = await Promise.all([pdf.viewer.hasFocus?.(), pdf.viewer.selection?.()]).catch(() => []);
    if (focused === false && !isSigned) continue;
    if (typeof selected !== "string") silent.push(pdf);
    else if (selected && essence(selected) === essence(copy.text)) {
      if (focused) return { pdfs: [pdf], odds: "certain" } satisfies Source;
      selecting.push(pdf);
    }
  }
  if (selecting.length) return { pdfs: selecting, odds: "certain" } satisfies Source;
  if (isSigned) return (witnessed ? { pdfs, odds: "likely" } : { pdfs: silent, odds: "possible" }) satisfies Source;
  return witnessed ? unlessForeign(tab, silent, copy) : NONE;
}

async function selectsOther(pdf: ShownPdf | undefined, copy: Contents): Promise<boolean> {
  const selected = await pdf?.viewer.selection?.().catch(() => null);
  return typeof selected === "string" && essence(selected) !== essence(copy.text);
}

async function unlessForeign(tab: chrome.tabs.Tab, pdfs: ShownPdf[], copy: Contents): Promise<Source> {
  if (!pdfs.length || tab.url?.includes(copy.text.trim())) return NONE;
  const isEmbedded = !pdfs.some((pdf) => pdf.viewer.frameId === TOP_FRAME);
  const page = contentScript(tab.id ?? -1);
  return isEmbedded && (await page.webPageHasFocus().catch(() => false)) ? NONE : { pdfs, odds: "likely" };
}
