/** Opens the readable view, and serves it the PDF, its text and the files to save. */

import type { Save } from "../../protocol";
import type { ReadableService } from "../../shared/messaging/background-service";
import type { Served } from "../../shared/messaging/calls";
import { sliceOf } from "../../shared/messaging/file-slices";
import { Refusal } from "../../shared/refusal";
import { ask } from "../host/client";
import { showBadge } from "../notices/notify";
import { pdfsIn } from "../pdfs/registry";
import type { ShownPdf } from "../pdfs/shown-pdf";
import { keptPdfs } from "./kept-pdfs";
import { findPageInView } from "./page-in-view";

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
  if (pdf && !save) pagesInView.set(tabId, (await findPageInView(tab, pdf)).page);
  const url = `view.html#${new URLSearchParams({ ...(pdf && { tab: String(tabId) }), ...(save && { save }) })}`;
  await chrome.tabs.create({ url, windowId: tab.windowId, index: tab.index + 1 });
}

export const readableService: Served<ReadableService> = {
  openReadable,
  parcelSlice,
  async borrowPdf(tabId) {
    const pdf = pdfIn(tabId);
    const { address } = pdf.viewer;
    // Only the host can read a local file. Any other is shown also without a host, or before its password is known.
    const file = address.startsWith("file:") ? (await pdf.exchange({ type: "read-file" })).file() : pdf.viewer.bytes();
    return { parcel: post(await file), address, password: pdf.password };
  },
  pageInView(tabId) {
    const page = pagesInView.get(tabId);
    pagesInView.delete(tabId);
    return page;
  },
  async keepPdf(tabId, about) {
    if (keptPdfs.has(tabId)) return;
    const file = await pdfIn(tabId).viewer.bytes();
    // A tab that was put to sleep would no longer keep the background, and so its PDF, alive.
    await chrome.tabs.update(tabId, { autoDiscardable: false });
    keptPdfs.set(tabId, { file, ...about });
  },
  keptPdf(tabId) {
    const kept = keptPdfs.get(tabId);
    return kept && { parcel: post(kept.file), name: kept.name, password: kept.password };
  },
  async openInHost(tabId, { password, afterFault }) {
    const pdf = pdfIn(tabId);
    const isLocked = password && password !== pdf.password;
    await (isLocked ? pdf.unlock(password) : pdf.open());
    // The badge still tells of what stood in the way.
    if (isLocked || afterFault) showBadge(tabId, null);
  },
  async correctionsDigest() {
    // If they can't be listed, each page warns of that.
    const { corrections } = await ask({ type: "list-corrections" }).catch(() => ({ corrections: [] }));
    return JSON.stringify(corrections.map(({ shape, text }) => [shape, text]));
  },
  readPage: async (tabId, page) => pdfIn(tabId).ask({ type: "read-page", page }),
  async save(tabId, format, title) {
    const { result, file } = await pdfIn(tabId).exchange({ type: "save", format, title });
    return { ...result, parcel: post(file()) };
  },
};
