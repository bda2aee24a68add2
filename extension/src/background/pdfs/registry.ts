/** Every PDF that is on show, by tab and frame. */
import { releaseHost } from "../host/client";
import { ShownPdf, type Viewer } from "./shown-pdf";

/** Milliseconds. A browser suspends a background that has been idle for thirty seconds, and it would forget the PDFs. */
const HEARTBEAT = 20_000;

const shown = new Set<ShownPdf>();
const listeners: ((tabId: number) => void)[] = [];

/** With no PDF on show, the host is let go too. */
export function stayAliveWhilePdfsShow(): void {
  setInterval(() => (shown.size ? chrome.runtime.getPlatformInfo() : releaseHost()), HEARTBEAT);
}

export function onPdfsChanged(listener: (tabId: number) => void): void {
  listeners.push(listener);
}

export function pdfsIn(tabId: number | undefined): ShownPdf[] {
  return [...shown].filter((pdf) => pdf.viewer.tabId === tabId);
}

export function addPdf(viewer: Viewer): ShownPdf {
  removePdfs(viewer.tabId, (old) => old.viewer.frameId === viewer.frameId);
  const pdf = new ShownPdf(viewer);
  shown.add(pdf);
  for (const listener of listeners) listener(viewer.tabId);
  return pdf;
}

export function removePdfs(tabId: number, which: (pdf: ShownPdf) => boolean = () => true): void {
  for (const pdf of pdfsIn(tabId).filter(which)) {
    shown.delete(pdf);
    void pdf.close();
    for (const listener of listeners) listener(tabId);
  }
}

export const withoutFragment = (address: string) => address.replace(/#.*/s, "");

/** A viewer changes the fragment as the user moves about in the same document. */
export function sameDocument(one: string, other: string): boolean {
  return withoutFragment(one) === withoutFragment(other);
}

export function isAt(pdf: ShownPdf, address = ""): boolean {
  return sameDocument(pdf.viewer.address, address);
}
