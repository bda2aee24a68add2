/** Chromium's service worker has no clipboard, so this hidden page lends it one. */

import { serve } from "../shared/messaging/calls";
import { pageClipboard } from "../shared/page-clipboard";

serve("offscreen", pageClipboard);
