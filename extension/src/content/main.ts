/** Runs in every frame. In a web page it reads nothing and says nothing until the background asks. */
import { PASS, type Served, serve } from "../shared/messaging/calls";
import type { ContentService } from "../shared/messaging/frame-service";
import { showToast } from "../shared/ui/toast";
import { announcePdf, selection } from "./chromium-viewer";
import { slice } from "./pdf-bytes";

const showsPdf = document.contentType === "application/pdf";

/** Answered only by a web page that has the keyboard itself, rather than in something that it embeds. */
function webPageHasFocus(): true {
  const embedded = document.activeElement?.matches("iframe, frame, embed, object");
  return !showsPdf && document.hasFocus() && !embedded ? true : PASS;
}

const service: Served<ContentService> = {
  showToast,
  selection,
  slice,
  webPageHasFocus,
  hasFocus: () => document.hasFocus(),
};

// A tab that loads while the extension starts gets this script twice.
if (!("clearcopyStarted" in globalThis)) {
  Object.assign(globalThis, { clearcopyStarted: true });
  serve("content", service);
  if (BROWSER === "chromium" && showsPdf) announcePdf();
}
