/** PDFs whose frame runs a script of ours: Chromium's viewer, and the readable view. */
import type { Announcement } from "../shared/announce";
import { joinSlices } from "../shared/slices";
import { copyStretches } from "./fix-copy";
import { copyAnnounced } from "./follow-tabs";
import { contentScript, readableView } from "./frames";
import { addPdf, removePdfs } from "./shown-pdfs";

function follow(port: chrome.runtime.Port): void {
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
  port.onMessage.addListener(() => (isReadable ? copyStretches(pdf) : copyAnnounced(tabId)));
  port.onDisconnect.addListener(() => removePdfs(tabId, (other) => other === pdf));
  port.postMessage({});
}

export function followAnnouncedPdfs(): void {
  chrome.runtime.onConnect.addListener(follow);
}
