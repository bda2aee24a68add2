/** Where the view opens: where it was before a reload, or at the page that the browser's viewer showed. */
import { background } from "../shared/page";
import { goToPage, type Viewer } from "./viewer";

interface Place {
  /** Page, zoom and scroll, as in a PDF's address. */
  pdfOpenParams: string;
  rotation: number;
}

const KEY = "place";

/** Whether this tab showed a PDF before it was reloaded. */
export function wasReloaded(): boolean {
  return KEY in sessionStorage;
}

export function forgetPlace(): void {
  sessionStorage.removeItem(KEY);
}

export function keepPlace(viewer: Viewer): void {
  let place: Place | null = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  if (place) {
    viewer.pagesRotation = place.rotation;
    const parameters = place.pdfOpenParams.slice(1);
    // The link service leaves the zoom alone.
    const zoom = new URLSearchParams(parameters).get("zoom")?.split(",")[0] ?? "auto";
    viewer.currentScaleValue = Number(zoom) ? String(Number(zoom) / 100) : zoom;
    viewer.linkService.setHash(parameters);
  }
  viewer.eventBus.on("updateviewarea", ({ location }: { location: Place }) => {
    place = location;
  });
  viewer.update();
  addEventListener("pagehide", () => sessionStorage.setItem(KEY, JSON.stringify(place)));
}

/** Finding the page takes a moment, and the view doesn't move once the user has started on it. */
export async function openWhereTabIs(viewer: Viewer, tabId: number): Promise<void> {
  const used = new Promise<null>((resolve) => {
    for (const use of ["pointerdown", "keydown", "wheel"]) addEventListener(use, () => resolve(null), { once: true });
  });
  const page = await Promise.race([used, background.pageInView(tabId).catch(() => null)]);
  if (page) goToPage(viewer, page);
}
