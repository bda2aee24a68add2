import type { ContentService } from "../content/main";
import { remote } from "../shared/messages";

export const TOP_FRAME = 0;

/** The content script of one frame, or of whichever frame answers first. Calls fail where no script may run. */
export function contentScript(tabId: number, frameId?: number) {
  return remote<ContentService>("content", (call) => chrome.tabs.sendMessage(tabId, call, { frameId }));
}
