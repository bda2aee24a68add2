/** Opens the readable view, and serves it the PDF, its text and the files to save. */
import type { Save } from "../protocol";
import { say } from "../shared/i18n";
import { Refusal } from "../shared/refusal";
import { sliceOf } from "../shared/slices";
import { ask } from "./host";
import { keptPdfs } from "./kept-pdfs";
import { hint, showBadge } from "./notify";
import { lookAt } from "./page-in-view";
import type { ShownPdf } from "./shown-pdf";
import { pdfsIn } from "./shown-pdfs";

/** Milliseconds between looks at whether the first page has been judged, and the number of looks. */
const [PAUSE, LOOKS] = [500, 20];

/** Files on their way to a view. */
const outbox = new Map<string, Blob>();

/** By the tab that a view was just opened for. */
const pagesInView = new Map<number, Promise<number | undefined>>();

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
  const [tab, [pdf]] = [await chrome.tabs.get(tabId), pdfsIn(tabId)];
  if (pdf && !save) pagesInView.set(tabId, (await lookAt(tab, pdf)).page);
  const url = `view.html#${new URLSearchParams({ ...(pdf && { tab: String(tabId) }), ...(save && { save }) })}`;
  await chrome.tabs.create({ url, windowId: tab.windowId, index: tab.index + 1 });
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
    const { address } = pdf.viewer;
    // Only the host can read a local file. Any other is shown also without a host, or before its password is known.
    const file = address.startsWith("file:") ? (await pdf.exchange({ type: "read-file" })).file() : pdf.viewer.bytes();
    return { parcel: post(await file), address, password: pdf.password };
  },
  pageInView(tabId: number) {
    const page = pagesInView.get(tabId);
    pagesInView.delete(tabId);
    return page;
  },
  async keepPdf(tabId: number, about: { name: string; password?: string }) {
    if (keptPdfs.has(tabId)) return;
    const file = await pdfIn(tabId).viewer.bytes();
    // A tab that was put to sleep would no longer keep the background, and so its PDF, alive.
    await chrome.tabs.update(tabId, { autoDiscardable: false });
    keptPdfs.set(tabId, { file, ...about });
  },
  keptPdf(tabId: number) {
    const kept = keptPdfs.get(tabId);
    return kept && { parcel: post(kept.file), name: kept.name, password: kept.password };
  },
  async openInHost(tabId: number, { password, afterFault }: { password?: string; afterFault: boolean }) {
    const pdf = pdfIn(tabId);
    const isLocked = password && password !== pdf.password;
    await (isLocked ? pdf.unlock(password) : pdf.open());
    // The badge still tells of what stood in the way.
    if (isLocked || afterFault) showBadge(tabId, null);
  },
  /** Changes whenever the user's corrections do. If they can't be listed, each page warns of that. */
  async correctionsDigest() {
    const { corrections } = await ask({ type: "list-corrections" }).catch(() => ({ corrections: [] }));
    return JSON.stringify(corrections.map(({ shape, text }) => [shape, text]));
  },
  readPage: async (tabId: number, page: number) => pdfIn(tabId).ask({ type: "read-page", page }),
  async save(tabId: number, format: Save["format"], title: string) {
    const { result, file } = await pdfIn(tabId).exchange({ type: "save", format, title });
    return { ...result, parcel: post(file()) };
  },
};
