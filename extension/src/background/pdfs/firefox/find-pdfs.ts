/** No script may run in Firefox's viewer, so PDFs are known by their responses, and those that make none by their names. */

import { download } from "../../../shared/download";
import { joinSlices } from "../../../shared/messaging/file-slices";
import { Refusal } from "../../../shared/refusal";
import { siteOf } from "../../../shared/settings";
import { canDrawOver, contentScript, TOP_FRAME } from "../frames";
import { addPdf, isAt, pdfsIn, removePdfs, sameDocument, withoutFragment } from "../registry";
import type { ShownPdf } from "../shown-pdf";

type Response = chrome.webRequest.OnHeadersReceivedDetails & {
  incognito?: boolean;
  documentUrl?: string;
  frameAncestors?: { url: string }[];
};

/** Some releases give the viewer this icon, which tells a local PDF whose name doesn't. */
const PDF_ICON = "chrome://global/skin/icons/pdf.svg";

/** Keeps a copy of the response as it passes to the viewer, so that one-time links and POST results work. */
function record(requestId: string): Promise<Blob | null> {
  const filter = chrome.webRequest.filterResponseData(requestId);
  const parts: Blob[] = [];
  return new Promise((resolve) => {
    filter.ondata = ({ data }) => {
      parts.push(new Blob([data]));
      filter.write(data);
    };
    filter.onstop = () => {
      filter.close();
      resolve(new Blob(parts));
    };
    filter.onerror = () => resolve(null);
  });
}

/** A blob makes no response, and only the page that made it can fetch it. */
function blobFrom(opener: number, address: string): Promise<Blob | null> {
  return joinSlices((index) => contentScript(opener, TOP_FRAME).slice(index, address)).catch(() => null);
}

/** Recordings of top-level responses. One counts once its tab shows the viewer, since it may be a download instead. */
const arriving = new Map<number, { address: string; recording: Promise<Blob | null> }>();
/** The addresses that have answered each tab with a PDF. Going back to one may make no response. */
const answeredWithPdf = new Map<number, Set<string>>();
/** Going back to an earlier page makes no response, so an embedded PDF also ends when its tab leaves the site. */
const embeddingSites = new WeakMap<ShownPdf, string>();

function addRecorded(
  tab: { id: number; incognito?: boolean },
  frameId: number,
  address: string,
  recording?: Promise<Blob | null>,
) {
  let file: Blob | null | undefined;
  const bytes = async () => {
    file ??= await recording;
    if (file) return file;
    // The background would ask with the ordinary windows' cookies.
    if (tab.incognito) throw new Refusal("no-bytes");
    file = await download(address, { cache: "no-store" });
    return file;
  };
  return addPdf({ tabId: tab.id, frameId, address, bytes });
}

function followResponse(response: Response): undefined {
  const { tabId, frameId, url: address, type, incognito } = response;
  const contentType = response.responseHeaders?.find(({ name }) => name.toLowerCase() === "content-type")?.value;
  const isPdf = /^application\/pdf/i.test(contentType ?? "") && response.statusCode < 300;
  if (tabId < 0) return;
  if (type === "main_frame") {
    if (isPdf) arriving.set(tabId, { address, recording: record(response.requestId) });
    else arriving.delete(tabId);
    const addresses = answeredWithPdf.get(tabId) ?? new Set();
    addresses[isPdf ? "add" : "delete"](withoutFragment(address));
    answeredWithPdf.set(tabId, addresses);
    const isPage = /html/i.test(contentType ?? "");
    removePdfs(tabId, (pdf) => isPage || (pdf.viewer.frameId === TOP_FRAME && isAt(pdf, address)));
  } else if (isPdf) {
    // An <embed> or <object> is requested by its parent's frame, and gets its own only later.
    const frame = type === "object" ? -Number.parseInt(response.requestId, 10) : frameId;
    const pdf = addRecorded({ id: tabId, incognito }, frame, address, record(response.requestId));
    embeddingSites.set(pdf, siteOf(response.frameAncestors?.at(-1)?.url ?? response.documentUrl ?? ""));
  } else if (type === "sub_frame") {
    removePdfs(tabId, (pdf) => pdf.viewer.frameId === frameId);
  }
}

/** For a tab whose response went unseen: a local file, a blob, a step back, or a tab that is older than the extension. */
function seemsPdf({ id = -1, url = "", title = "", favIconUrl, status }: chrome.tabs.Tab): boolean {
  if (status !== "complete" || !/^(https?|file|blob):/.test(url)) return false;
  // The viewer's title ends with the file's name.
  const isNamed = /\.pdf$/i.test(title) || /^(blob:|file:[^#?]*\.pdf($|[#?]))/i.test(url);
  return isNamed || favIconUrl === PDF_ICON || Boolean(answeredWithPdf.get(id)?.has(withoutFragment(url)));
}

async function followTab(tab: chrome.tabs.Tab): Promise<void> {
  const { id, url: address = "", incognito, openerTabId } = tab;
  if (id === undefined) return;
  const isKnown = () => pdfsIn(id).some((pdf) => pdf.viewer.frameId === TOP_FRAME);
  const hasLeft = (pdf: ShownPdf) =>
    embeddingSites.has(pdf) ? embeddingSites.get(pdf) !== siteOf(address) : !isAt(pdf, address);
  const recordingOf = ({ url = "" }) => {
    const arrived = arriving.get(id);
    return arrived && sameDocument(arrived.address, url) ? arrived.recording : undefined;
  };
  const isPdf = (shown: chrome.tabs.Tab) => recordingOf(shown) || seemsPdf(shown);
  removePdfs(id, hasLeft);
  // A page that answers our script is no viewer, even if it has had a PDF downloaded from its own address.
  if (isKnown() || tab.discarded || !isPdf(tab) || (await canDrawOver(id))) return;
  const now = await chrome.tabs.get(id).catch(() => null);
  if (!now || !sameDocument(now.url ?? "", address) || !isPdf(now) || isKnown()) return;
  const recording = recordingOf(now);
  if (recording) arriving.delete(id);
  removePdfs(id);
  const blob = address.startsWith("blob:") && openerTabId !== undefined ? blobFrom(openerTabId, address) : undefined;
  addRecorded({ id, incognito }, TOP_FRAME, address, recording ?? blob);
}

export function findPdfsInFirefox(): void {
  chrome.webRequest.onHeadersReceived.addListener(
    followResponse,
    { urls: ["<all_urls>"], types: ["main_frame", "sub_frame", "object"] },
    ["blocking", "responseHeaders"],
  );
  chrome.tabs.onUpdated.addListener((tabId, change, tab) => {
    // A local file makes no response that would tell of its being reloaded.
    if (change.status === "loading") removePdfs(tabId, (pdf) => pdf.viewer.address.startsWith("file:"));
    void followTab(tab);
  });
  chrome.tabs.onRemoved.addListener((tabId) => {
    arriving.delete(tabId);
    answeredWithPdf.delete(tabId);
  });
  void chrome.tabs.query({}).then((tabs) => tabs.map(followTab));
}
