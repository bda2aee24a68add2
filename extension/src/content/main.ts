/** Runs in every frame. In a web page it reads nothing and says nothing until the background asks. */
import { PASS, serve } from "../shared/messages";
import { slice } from "./file";
import { showToast } from "./toast";
import { announcePdf, selection } from "./viewer";

const showsPdf = document.contentType === "application/pdf";

/** Answered only by a web page that has the keyboard itself, rather than in something that it embeds. */
function webPageHasFocus(): true {
  const embedded = document.activeElement?.matches("iframe, frame, embed, object");
  return !showsPdf && document.hasFocus() && !embedded ? true : PASS;
}

const service = { showToast, selection, slice, webPageHasFocus, hasFocus: () => document.hasFocus() };
export type ContentService = typeof service;

// A tab that loads while the extension starts gets this script twice.
if (!("clearcopyStarted" in globalThis)) {
  Object.assign(globalThis, { clearcopyStarted: true });
  serve("content", service);
  if (BROWSER === "chromium" && showsPdf) announcePdf();
}
