/** Chromium wraps each viewer in a frame that runs our content script, which reports it. */
import { decode } from "../../shared/base64";
import { download } from "../../shared/download";
import { contentScript, TOP_FRAME } from "../frames";
import { addPdf, isAt, pdfsIn, removePdfs } from "../shown-pdfs";
import { lookAtClipboard } from "../watch";

async function bytesOf(tabId: number, frameId: number): Promise<Blob> {
  const slices = [];
  for (;;) {
    const slice = await contentScript(tabId, frameId).slice(slices.length);
    if (!slice) return new Blob(slices);
    slices.push(decode(slice));
  }
}

function follow(port: chrome.runtime.Port): void {
  const { tab, frameId, url: address } = port.sender ?? {};
  const tabId = tab?.id;
  if (tabId === undefined || frameId === undefined || !address) return;
  const frame = contentScript(tabId, frameId);
  const pdf = addPdf({
    tabId,
    frameId,
    address,
    announcesCopies: port.name === "pdf-announcing-copies",
    bytes: () => bytesOf(tabId, frameId),
    selection: frame.selection,
    hasFocus: frame.hasFocus,
  });
  port.onMessage.addListener(() => lookAtClipboard(tabId));
  port.onDisconnect.addListener(() => removePdfs(tabId, (other) => other === pdf));
}

/** Without access to file URLs no script runs in a local PDF, and only its name tells what it is. */
async function followLocalFile({ id: tabId, url: address = "" }: chrome.tabs.Tab): Promise<void> {
  if (tabId === undefined || (await chrome.extension.isAllowedFileSchemeAccess())) return;
  removePdfs(tabId, (pdf) => !pdf.viewer.selection && !isAt(pdf, address));
  if (/^file:[^#?]*\.pdf($|[#?])/i.test(address) && !pdfsIn(tabId).some((pdf) => isAt(pdf, address))) {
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
  chrome.runtime.onConnect.addListener(follow);
  chrome.runtime.onInstalled.addListener(reachOpenTabs);
  chrome.tabs.onUpdated.addListener((_, change, tab) => change.status && followLocalFile(tab));
  void chrome.tabs.query({}).then((tabs) => tabs.map(followLocalFile));
}
