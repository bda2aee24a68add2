/** Keeps a text layer over each page that pdf.js has drawn. The other pages have none, so a long PDF stays light. */
import type { PDFPageView } from "pdfjs-dist/legacy/web/pdf_viewer.mjs";
import { element } from "../../../shared/ui/dom";
import type { Viewer } from "../pdfjs-viewer";
import type { PageTexts, ReadPage } from "./page-texts";
import { textLayer } from "./text-layer";

export interface Layer {
  source: ReadPage;
  text: HTMLElement;
  /** It stands before its page. Inside, pdf.js would remove it with the picture, and a selection's end with it. */
  holder: HTMLElement;
}

function holdsSelection({ holder }: Layer): boolean {
  const { anchorNode = null, focusNode = null } = getSelection() ?? {};
  return holder.contains(anchorNode) || holder.contains(focusNode);
}

/** Fires "change" when a page has got its text. */
export class Layers extends EventTarget {
  readonly byPage = new Map<number, Layer>();

  constructor(
    readonly viewer: Viewer,
    readonly texts: PageTexts,
  ) {
    super();
    texts.addEventListener("change", () => this.update());
    viewer.eventBus.on("pagerender", () => this.#updateSoon());
    viewer.eventBus.on("rotationchanging", () => {
      for (const layer of this.byPage.values()) this.#fit(layer);
    });
  }

  update(): void {
    const drawn = new Set([...this.viewer.getCachedPageViews()].map((view): number => view.id));
    for (const [page, layer] of this.byPage) {
      const isOutdated = layer.source !== (this.texts.pages.get(page) ?? layer.source);
      const isKept = holdsSelection(layer)
        ? !(isOutdated && getSelection()?.isCollapsed)
        : drawn.has(page) && !isOutdated;
      if (isKept && layer.holder.isConnected) continue;
      layer.holder.remove();
      this.byPage.delete(page);
    }
    const bare = [...drawn].filter((page) => !this.byPage.has(page) && this.pageView(page).div.isConnected);
    const [source, another] = bare.flatMap((page) => this.texts.pages.get(page) ?? []);
    if (source) this.#lay(source);
    if (another) this.#updateSoon();
  }

  /** Each layer is laid in a turn of its own, since a full page takes some hundredths of a second. */
  #updateSoon(): void {
    setTimeout(() => this.update());
  }

  pageView(page: number): PDFPageView {
    return this.viewer.getPageView(page - 1);
  }

  #lay(source: ReadPage): void {
    const text = textLayer(source.lines);
    const warnings = source.warnings.map((warning) => element("p", { className: "card warning" }, warning));
    const layer = { source, text, holder: element("div", { className: "over-page" }, text, ...warnings) };
    this.#fit(layer);
    this.pageView(source.page).div.before(layer.holder);
    this.byPage.set(source.page, layer);
    this.dispatchEvent(new Event("change"));
  }

  /** The layer is in points of the page as the host has it, before the user's turn. */
  #fit({ source, text, holder }: Layer): void {
    const { width, height } = this.pageView(source.page).pdfPage.getViewport({ scale: 1 });
    const turn = this.viewer.pagesRotation;
    Object.assign(text.style, { width: `${width}px`, height: `${height}px` });
    text.dataset.mainRotation = String(turn);
    holder.style.width = `calc(var(--scale-factor) * ${turn % 180 ? height : width}px)`;
  }
}
