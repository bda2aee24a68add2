/** Each readable view's PDF, in memory only, so that the view outlives a reload. */

interface Kept {
  file: Blob;
  name: string;
  password?: string;
}

/** By the view's tab. */
export const keptPdfs = new Map<number, Kept>();

chrome.tabs.onRemoved.addListener((tabId) => keptPdfs.delete(tabId));
chrome.tabs.onUpdated.addListener((tabId, { status }, { url }) => {
  if (status === "complete" && !url?.startsWith(chrome.runtime.getURL("view.html"))) keptPdfs.delete(tabId);
});
