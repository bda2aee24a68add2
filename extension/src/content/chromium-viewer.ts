/** In Chromium, the frame that wraps the built-in viewer. */
import { announce } from "../shared/messaging/announce";

/** Milliseconds. The viewer answers in about ten, unless the machine is very busy. */
const SELECTION_TIMEOUT = 2000;

/** The viewer doesn't tell a local file's wrapper what is selected. */
const tellsSelection = location.protocol !== "file:";

export function announcePdf(): void {
  const hearsCopies = "onclipboardchange" in (navigator.clipboard ?? {});
  const reportCopy = announce(hearsCopies && tellsSelection && window === top ? "pdf-announcing-copies" : "pdf");
  navigator.clipboard?.addEventListener("clipboardchange", reportCopy);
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
