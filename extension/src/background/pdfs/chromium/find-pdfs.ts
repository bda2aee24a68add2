/** In Chromium a PDF's frame announces itself. These are the cases where its script is missing. */
import { download } from "../../../shared/download";
import { TOP_FRAME } from "../frames";
import { addPdf, removePdfs } from "../registry";

/** Without access to file URLs no script runs in a local PDF, and only its name tells what it is. */
async function followLocalFile({ id: tabId, url: address = "", status }: chrome.tabs.Tab): Promise<void> {
  if (tabId === undefined || (await chrome.extension.isAllowedFileSchemeAccess())) return;
  removePdfs(tabId, (pdf) => pdf.viewer.address.startsWith("file:"));
  if (status !== "complete") return;
  if (/^file:[^#?]*\.pdf($|[#?])/i.test(address)) {
    addPdf({ tabId, frameId: TOP_FRAME, address, bytes: () => download(address, {}) });
  }
}

/** Tabs that were open before the extension have no content script yet. */
async function reachOpenTabs(): Promise<void> {
  const inject = ({ id: tabId = -1 }) =>
    chrome.scripting.executeScript({ target: { tabId, allFrames: true }, files: ["content.js"] });
  await Promise.allSettled((await chrome.tabs.query({ discarded: false })).map(inject));
}

export function findPdfsInChromium(): void {
  chrome.runtime.onInstalled.addListener(reachOpenTabs);
  chrome.tabs.onUpdated.addListener((_, change, tab) => change.status && followLocalFile(tab));
  void chrome.tabs.query({}).then((tabs) => tabs.map(followLocalFile));
}
