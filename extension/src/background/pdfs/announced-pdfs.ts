/** PDFs whose frame runs a script of ours: Chromium's viewer, and the readable view. */

import type { Announcement } from "../../shared/messaging/announce";
import { joinSlices } from "../../shared/messaging/file-slices";
import { contentScript, readableView } from "./frames";
import { addPdf, removePdfs } from "./registry";
import type { ShownPdf } from "./shown-pdf";

type CopyListener = (pdf: ShownPdf) => unknown;

function follow(port: chrome.runtime.Port, onCopy: CopyListener): void {
  const { tab, frameId, url: address } = port.sender ?? {};
  const tabId = tab?.id;
  if (tabId === undefined || frameId === undefined || !address) return;
  const name = port.name as Announcement;
  const frame = contentScript(tabId, frameId);
  const isReadable = name === "readable" && address.startsWith(chrome.runtime.getURL(""));
  const pdf = addPdf({
    tabId,
    frameId,
    address,
    announcesCopies: name !== "pdf",
    bytes: () => joinSlices(frame.slice),
    ...(isReadable
      ? { stretches: readableView(tabId).stretches }
      : { selection: frame.selection, hasFocus: frame.hasFocus }),
  });
  port.onMessage.addListener(() => onCopy(pdf));
  port.onDisconnect.addListener(() => removePdfs(tabId, (other) => other === pdf));
  port.postMessage({});
}

export function followAnnouncedPdfs(onCopy: CopyListener): void {
  chrome.runtime.onConnect.addListener((port) => follow(port, onCopy));
}
