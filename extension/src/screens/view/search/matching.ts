/** Searches our text with pdf.js's find controller, which sees past case, accents, ligatures and line ends. */
import type { PDFDocumentProxy } from "pdfjs-dist";
import type { PDFLinkService } from "pdfjs-dist/legacy/web/pdf_viewer.mjs";
import type { TextLine } from "../../../protocol";
import { viewerComponents } from "../../../shared/pdfjs";
import type { PageTexts, ReadPage } from "../text/page-texts";

/** A page's hits, in UTF-16 units of its words, joined. */
export interface Hits {
  source: ReadPage;
  starts: number[];
  lengths: number[];
}

/** Milliseconds of searching, after which the tab gets a turn. All of the extension's pages share its thread. */
const SLICE = 10;
/** A line's end is no space in Thai. The controller knows that of Chinese and Japanese. */
const RUNS_ON = /[\u0e00-\u0e7f]$/;

function textItem({ words }: TextLine) {
  const str = words.map((word) => word.text).join("");
  return { str: str.replace(/\u00ad$/, "-"), hasEOL: !RUNS_ON.test(str) };
}

/** The controller drops a hyphen at a line's end, also that of "well-known". */
function spellingsOf(query: string): string[] {
  return [...new Set([query, query.replace(/(?<=\p{L})-(?=\p{L})/gu, "")])];
}

/**
 * Reports every page once, with or without hits.
 *
 * A controller searches all the text that it already has in one go, and fetches it strictly in order. So each query gets
 * a new one, with a stand-in document that hands it the pages as they are read, a few at a time.
 */
export async function findHits(query: string, texts: PageTexts, signal: AbortSignal, report: (hits: Hits) => void) {
  const { EventBus, PDFFindController } = await viewerComponents();
  if (signal.aborted) return;
  const eventBus = new EventBus();
  const linkService = { page: 1, pagesCount: texts.viewer.pagesCount } as PDFLinkService;
  const controller = new PDFFindController({ eventBus, linkService, updateMatchesCountOnProgress: false });
  const pages = texts.eachPage();
  const unreported = new Map<number, ReadPage>();
  let rested = performance.now();
  async function getPage(number: number) {
    if (performance.now() - rested > SLICE) {
      await new Promise((resolve) => setTimeout(resolve));
      rested = performance.now();
    }
    const source: ReadPage = (await pages.next()).value;
    unreported.set(number - 1, source);
    return { getTextContent: () => ({ items: source.lines.map(textItem) }) };
  }
  eventBus.on("updatetextlayermatches", ({ pageIndex }: { pageIndex: number }) => {
    const [starts, lengths] = [controller.pageMatches?.[pageIndex], controller.pageMatchesLength?.[pageIndex]];
    const source = unreported.get(pageIndex);
    if (source && starts && unreported.delete(pageIndex)) report({ source, starts, lengths });
  });
  controller.setDocument({ getPage } as unknown as PDFDocumentProxy);
  signal.addEventListener("abort", () => controller.setDocument(null as never));
  eventBus.dispatch("find", { type: "again", query: spellingsOf(query), highlightAll: true });
}
