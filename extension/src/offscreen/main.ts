/** Chromium's service worker has no clipboard, so this hidden page lends it one. */
import { pageClipboard } from "../shared/clipboard";
import { serve } from "../shared/messages";

serve("offscreen", pageClipboard);
