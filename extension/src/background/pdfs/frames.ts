import { remote } from "../../shared/messaging/calls";
import type { ContentService, ViewService } from "../../shared/messaging/frame-service";

export const TOP_FRAME = 0;

/** The content script of one frame, or of whichever frame answers first. Calls fail where no script may run. */
export function contentScript(tabId: number, frameId?: number) {
  return remote<ContentService>("content", (call) => chrome.tabs.sendMessage(tabId, call, { frameId }));
}

/** False in Firefox's viewer, and in Chromium's on a local file that the extension has no access to. */
export function canDrawOver(tabId: number): Promise<boolean> {
  return contentScript(tabId, TOP_FRAME)
    .hasFocus()
    .then(
      () => true,
      () => false,
    );
}

/** The readable view answers as a content script does, and knows its selection besides. */
export function readableView(tabId: number) {
  return remote<ViewService>("content", (call) => chrome.tabs.sendMessage(tabId, call));
}
