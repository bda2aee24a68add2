/** In Chromium, the frame that wraps the built-in viewer. */
import { encode } from "../shared/base64";
import { download } from "../shared/download";

/** Milliseconds. The viewer answers in about ten, unless the machine is very busy. */
const SELECTION_TIMEOUT = 2000;
/** Bytes of the PDF in one message to the background. */
const SLICE = 4 * 2 ** 20;

/** The viewer doesn't tell a local file's wrapper what is selected. */
const tellsSelection = location.protocol !== "file:";
let file: Blob | undefined;

/** The port's life tells the background that this PDF is on show. Each message on it means "look at the clipboard". */
export function announcePdf(): void {
  const hearsCopies = "onclipboardchange" in (navigator.clipboard ?? {});
  const name = hearsCopies && tellsSelection && window === top ? "pdf-announcing-copies" : "pdf";
  const port = chrome.runtime.connect({ name });
  const stop = new AbortController();
  navigator.clipboard?.addEventListener("clipboardchange", () => port.postMessage({}), stop);
  port.onDisconnect.addListener(() => {
    stop.abort();
    // The service worker was stopped, and this starts it again, unless the extension itself is gone.
    setTimeout(() => chrome.runtime?.id && announcePdf(), 200);
  });
}

/** What is selected in the viewer, or null if it won't say. This is an internal of Chromium's, and may change. */
export function selection(): Promise<string | null> {
  const viewer = chrome.dom.openOrClosedShadowRoot(document.body)?.querySelector("iframe")?.contentWindow;
  if (!viewer || !tellsSelection) return Promise.resolve(null);
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(SELECTION_TIMEOUT);
    signal.onabort = () => resolve(null);
    const hear = ({ data, origin }: MessageEvent) => {
      if (origin.startsWith("chrome-extension:") && data?.type === "getSelectedTextReply") resolve(data.selectedText);
    };
    addEventListener("message", hear, { signal });
    viewer.postMessage({ type: "getSelectedText" }, "*");
  });
}

/** A slice of the PDF in base64, empty after the last. The browser's cache comes first: a link may work only once. */
export async function slice(index: number): Promise<string> {
  if (index === 0) file = await download(location.href, { cache: "force-cache", mode: "same-origin" });
  const part = await encode(file?.slice(index * SLICE, (index + 1) * SLICE) ?? new Blob());
  if (!part) file = undefined;
  return part;
}
