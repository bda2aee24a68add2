/** What the host and the browser hand the extension, with all that a test doesn't care about filled in. */
import { addPdf } from "../../src/background/pdfs/registry";

export const TAB = { id: 1, url: "https://example.org/report.pdf" };

/** Takes the place of the PDF that the frame showed before. */
export function showPdf(viewer = {}) {
  return addPdf({ tabId: TAB.id, frameId: 0, address: TAB.url, bytes: async () => new Blob(["%PDF-"]), ...viewer });
}

export function copyOf(text, rest = {}) {
  return { text, html: "", markdown: "", doubts: [], warnings: [], repaired: true, ...rest };
}

export function doubtAt(start, end, shape = "") {
  return { page: 1, box: [start, 0, end, 1], start, end, source: "ocr", confidence: 0.5, shape };
}
