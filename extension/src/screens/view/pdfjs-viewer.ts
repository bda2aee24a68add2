/** pdf.js's own viewer, which draws, scrolls, zooms and turns the pages, and follows their links. */
import type { PDFDocumentProxy } from "pdfjs-dist";
import type { PDFLinkService, PDFViewer } from "pdfjs-dist/legacy/web/pdf_viewer.mjs";
import { viewerComponents } from "../../shared/pdfjs";
import { element } from "../../shared/ui/dom";

export type Viewer = PDFViewer & { linkService: PDFLinkService; viewer: HTMLDivElement };

/** pdf.js's `TextLayerMode.DISABLE`, which it doesn't export. The text is ours. */
const NO_TEXT_LAYER = 0;

/** Resolves once each page has its place in `stage`, which must be on the screen. */
export async function createViewer(pdf: PDFDocumentProxy, stage: HTMLElement): Promise<Viewer> {
  const pdfjs = await viewerComponents();
  const container = element("div", { className: "pages", tabIndex: 0 }, element("div", { className: "pdfViewer" }));
  stage.append(container);
  const eventBus = new pdfjs.EventBus();
  const linkService = new pdfjs.PDFLinkService({
    eventBus,
    externalLinkTarget: pdfjs.LinkTarget.BLANK,
    ignoreDestinationZoom: true,
  });
  const viewer = new pdfjs.PDFViewer({
    container,
    eventBus,
    linkService,
    textLayerMode: NO_TEXT_LAYER,
    annotationMode: pdfjs.AnnotationMode.ENABLE,
    annotationEditorMode: pdfjs.AnnotationEditorType.DISABLE,
    imageResourcesPath: "pdfjs/legacy/web/images/",
    removePageBorders: true,
  }) as Viewer;
  linkService.setViewer(viewer);
  linkService.setDocument(pdf);
  viewer.setDocument(pdf);
  await new Promise((resolve, reject) => {
    eventBus.on("pagesinit", resolve);
    viewer.pagesPromise?.catch(reject);
  });
  viewer.currentScaleValue = "auto";
  followSize(viewer);
  return viewer;
}

/** A zoom that fits the window is worked out again, and the browser's own zoom changes the pixels' density. */
function followSize(viewer: Viewer): void {
  new ResizeObserver(() => {
    const zoom = viewer.currentScaleValue;
    viewer.currentScaleValue = zoom;
    viewer.update();
  }).observe(viewer.container);
  const followDensity = () => {
    const changed = () => {
      viewer.refresh();
      followDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
  };
  followDensity();
}

/** Unlike setting the viewer's page, this keeps the selection, so that Shift and a click can extend it. */
export function goToPage(viewer: Viewer, page: number): void {
  viewer.scrollPageIntoView({ pageNumber: Math.min(Math.max(page, 1), viewer.pagesCount) });
  viewer.update();
}
