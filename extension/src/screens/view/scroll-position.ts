/** Where the view opens: where it was before a reload, or at the page that the browser's viewer showed. */
import { background } from "../../shared/messaging/background-service";
import { goToPage, type Viewer } from "./pdfjs-viewer";

interface Position {
  pageNumber: number;
  /** A percentage, or the name of a fit. */
  scale: number | string;
  left: number;
  top: number;
  rotation: number;
}

const KEY = "place";

/** Whether this tab showed a PDF before it was reloaded. */
export function wasReloaded(): boolean {
  return KEY in sessionStorage;
}

export function forgetPosition(): void {
  sessionStorage.removeItem(KEY);
}

async function returnTo({ pageNumber, scale, left, top, rotation }: Position, viewer: Viewer): Promise<void> {
  // Until it is fetched, a page has the size of the first.
  const [page, view] = [await viewer.pdfDocument?.getPage(pageNumber), viewer.getPageView(pageNumber - 1)];
  if (!view.pdfPage) view.setPdfPage(page);
  viewer.pagesRotation = rotation;
  goToPage(viewer, pageNumber);
  viewer.currentScaleValue = typeof scale === "number" ? String(scale / 100) : scale;
  viewer.linkService.goToXY(pageNumber, left, top, { allowNegativeOffset: true });
}

export async function rememberPosition(viewer: Viewer): Promise<void> {
  let position: Position | null = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  if (position) await returnTo(position, viewer);
  viewer.eventBus.on("updateviewarea", ({ location }: { location: Position }) => {
    position = location;
  });
  viewer.update();
  addEventListener("pagehide", () => sessionStorage.setItem(KEY, JSON.stringify(position)));
}

/** Finding the page takes a moment, and the view doesn't move once the user has started on it. */
export async function openWhereTabIs(viewer: Viewer, tabId: number): Promise<void> {
  const used = new Promise<null>((resolve) => {
    for (const use of ["pointerdown", "keydown", "wheel"]) addEventListener(use, () => resolve(null), { once: true });
  });
  const page = await Promise.race([used, background.pageInView(tabId).catch(() => null)]);
  if (page) goToPage(viewer, page);
}
