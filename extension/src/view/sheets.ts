/** The pages' pictures, drawn by pdf.js only while they are near the screen. */
import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist";
import { element } from "../shared/dom";
import { say } from "../shared/i18n";
import { SCALE } from "./text-layer";

/** Pixels in one page's picture, past which a poster is drawn coarser. */
const MOST_PIXELS = 16e6;

function fit(sheet: HTMLElement, page: PDFPageProxy): void {
  const { width, height } = page.getViewport({ scale: SCALE });
  Object.assign(sheet.style, { width: `${width}px`, height: `${height}px` });
}

async function draw(sheet: HTMLElement, page: PDFPageProxy): Promise<void> {
  const { width, height } = page.getViewport({ scale: 1 });
  const scale = Math.min(SCALE * devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = element("canvas", { width: Math.round(width * scale), height: Math.round(height * scale) });
  fit(sheet, page);
  sheet.querySelector("canvas")?.remove();
  sheet.prepend(canvas);
  await page.render({ canvas, viewport: page.getViewport({ scale }) }).promise;
  page.cleanup();
}

/** A sheet for each page, the size of the first until it is drawn. */
export async function sheetsOf(pdf: PDFDocumentProxy): Promise<HTMLElement[]> {
  const first = await pdf.getPage(1);
  const sheets = Array.from({ length: pdf.numPages }, (_, index) =>
    element("article", { className: "sheet", ariaLabel: say("page", index + 1) }),
  );
  const nearScreen = new IntersectionObserver(
    async (changes) => {
      for (const { target, isIntersecting } of changes) {
        const sheet = target as HTMLElement;
        if (isIntersecting) void draw(sheet, await pdf.getPage(sheets.indexOf(sheet) + 1));
        else sheet.querySelector("canvas")?.remove();
      }
    },
    { rootMargin: "100% 0px" },
  );
  const drawAfresh = () => {
    nearScreen.disconnect();
    for (const sheet of sheets) nearScreen.observe(sheet);
    // The browser's zoom changes the density.
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", drawAfresh, { once: true });
  };
  for (const sheet of sheets) fit(sheet, first);
  drawAfresh();
  return sheets;
}

export function pageInView(sheets: HTMLElement[]): number {
  return sheets.findIndex((sheet) => sheet.getBoundingClientRect().bottom > innerHeight / 2) + 1 || sheets.length;
}
