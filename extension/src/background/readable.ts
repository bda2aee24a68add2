/** Opens the readable view, and serves it the PDF, its text and the files to save. */
import type { Save } from "../protocol";
import { say } from "../shared/i18n";
import { Refusal } from "../shared/refusal";
import { sliceOf } from "../shared/slices";
import { hint } from "./notify";
import type { ShownPdf } from "./shown-pdf";
import { pdfsIn } from "./shown-pdfs";

/** Milliseconds between looks at whether the first page has been judged, and the number of looks. */
const [PAUSE, LOOKS] = [500, 20];

/** Files on their way to a view. */
const outbox = new Map<string, Blob>();

function post(file: Blob): string {
  const parcel = crypto.randomUUID();
  outbox.set(parcel, file);
  return parcel;
}

async function parcelSlice(parcel: string, index: number): Promise<string> {
  const slice = await sliceOf(outbox.get(parcel), index);
  if (!slice) outbox.delete(parcel);
  return slice;
}

function pdfIn(tabId: number): ShownPdf {
  const [pdf] = pdfsIn(tabId);
  if (!pdf) throw new Refusal("no-bytes");
  return pdf;
}

export async function openReadable(tabId: number, save?: Save["format"]): Promise<void> {
  const { windowId, index } = await chrome.tabs.get(tabId);
  const url = `view.html#${new URLSearchParams({ ...(pdfsIn(tabId).length > 0 && { tab: String(tabId) }), ...(save && { save }) })}`;
  await chrome.tabs.create({ url, windowId, index: index + 1 });
}

/** Ctrl+C does nothing on a scan, so the user is told what does. */
export async function offerIfScanned(pdf: ShownPdf): Promise<void> {
  for (let look = 0; look < LOOKS && !pdf.viewer.stretches; look++) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    if (!pdfsIn(pdf.viewer.tabId).includes(pdf)) return;
    const [first] = (await pdf.ask({ type: "diagnose" })).pages;
    if (first?.verdict === "scanned") {
      hint(pdf.viewer.tabId, { title: say("isScan"), offer: { label: say("openReadable"), action: "readable" } });
    }
    if (first) return;
  }
}

export const readablePage = {
  openReadable,
  parcelSlice,
  async borrowPdf(tabId: number) {
    const pdf = pdfIn(tabId);
    const { file } = await pdf.exchange({ type: "read-file" });
    return { parcel: post(file()), address: pdf.viewer.address, password: pdf.password };
  },
  readPage: async (tabId: number, page: number) => pdfIn(tabId).ask({ type: "read-page", page }),
  async save(tabId: number, format: Save["format"], title: string) {
    const { result, file } = await pdfIn(tabId).exchange({ type: "save", format, title });
    return { ...result, parcel: post(file()) };
  },
};
