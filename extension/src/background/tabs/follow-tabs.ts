/** Keeps the analysis, the clipboard watch and the menu in step with the tabs and the settings. */
import { loadSettings, siteOf } from "../../shared/settings";
import { clipboard } from "../copy/clipboard";
import { forgetLastCopy, lastCopy } from "../copy/last-copy";
import { showMenu } from "../menu/context-menu";
import { notify, showBadge } from "../notices/notify";
import { failureNotice } from "../notices/wording";
import { onPdfsChanged, pdfsIn, removePdfs } from "../pdfs/registry";
import { offerIfScanned } from "../readable/scan-hint";
import { type Arrival, lookAtClipboard, watchClipboard } from "../watch/clipboard-watch";
import { forgetUnfixedCopy, redoUnfixedCopy } from "../watch/noticed-copy";

/** Milliseconds. Nobody copies this soon after switching tabs. */
const QUICKEST_COPY = 50;
/** Firefox's viewer leaves no sign on its copies, so there only the time of a copy tells whose it is. */
const ON_ARRIVAL: Arrival = BROWSER === "firefox" ? "earlier" : "unsure";

/** The tabs with a PDF where Clearcopy is on. They are kept at hand, so that a switch needs no question to the browser. */
let watched = new Map<number | undefined, chrome.tabs.Tab>();
/** Tabs that have been switched off, and have not been in front and on since. */
const missedWhileOff = new Set<number | undefined>();
let frontWindow: number | undefined;
let turn = 0;

const isOn = (tab: chrome.tabs.Tab, offSites: string[]) => !offSites.includes(siteOf(tab.url ?? ""));

function watch(tabId: number | undefined, arrival: Arrival | Promise<Arrival>): void {
  const tab = watched.get(tabId);
  watchClipboard(tab, tab && missedWhileOff.delete(tabId) ? "wanted" : arrival);
}

async function followFront(): Promise<void> {
  const mine = ++turn;
  const [tabs, window, { offSites }] = await Promise.all([
    chrome.tabs.query({}),
    chrome.windows.getLastFocused().catch(() => undefined),
    loadSettings(),
  ]);
  if (mine !== turn) return;
  const before = watched;
  const withPdfs = tabs.filter((tab) => pdfsIn(tab.id).length);
  watched = new Map(withPdfs.filter((tab) => isOn(tab, offSites)).map((tab) => [tab.id, tab]));
  for (const { id } of withPdfs) if (id !== undefined && before.has(id) && !watched.has(id)) switchedOff(id);
  const front = tabs.find((tab) => tab.active && tab.windowId === window?.id);
  frontWindow = window?.focused || BROWSER === "chromium" ? window?.id : undefined;
  watch(frontWindow === undefined ? undefined : front?.id, ON_ARRIVAL);
  if (before.size && !watched.size) void clipboard.forget();
  await showMenu(pdfsIn(front?.id).length > 0);
}

function switchedOff(tabId: number): void {
  missedWhileOff.add(tabId);
  if (lastCopy()?.pdf.viewer.tabId === tabId) forgetLastCopy();
  forgetUnfixedCopy(tabId);
  notify(tabId, null);
}

/** On a busy computer the news of a switch can come after the copy that followed it. */
async function arrivalFrom(previous: number | undefined): Promise<Arrival> {
  const now = Date.now();
  const left = await chrome.tabs.get(previous ?? -1).catch(() => null);
  return now - (left?.lastAccessed ?? 0) < QUICKEST_COPY ? "earlier" : "unsure";
}

function tabActivated({ tabId, windowId, previousTabId }: chrome.tabs.OnActivatedInfo & { previousTabId?: number }) {
  for (const tab of watched.values()) if (tab.windowId === windowId) tab.active = tab.id === tabId;
  const isTimed = BROWSER === "firefox" && watched.has(tabId);
  if (windowId === frontWindow) watch(tabId, isTimed ? arrivalFrom(previousTabId) : ON_ARRIVAL);
  void followFront();
}

function focusChanged(windowId: number): void {
  if (BROWSER === "firefox") {
    frontWindow = windowId;
    watch([...watched.values()].find((tab) => tab.active && tab.windowId === windowId)?.id, ON_ARRIVAL);
  }
  void followFront();
}

/** A viewer reports that the clipboard has changed. */
export async function copyAnnounced(tabId: number): Promise<void> {
  const tab = watched.get(tabId);
  if (tab) await lookAtClipboard(tab);
}

async function startAnalysis(tabId: number): Promise<void> {
  const tab = await chrome.tabs.get(tabId).catch(() => null);
  if (!tab || !pdfsIn(tabId).length) return;
  if (!isOn(tab, (await loadSettings()).offSites)) return void missedWhileOff.add(tabId);
  for (const pdf of pdfsIn(tabId)) {
    pdf
      .open()
      .then(() => offerIfScanned(pdf))
      .catch((error) => pdfsIn(tabId).includes(pdf) && showBadge(tabId, failureNotice(error)));
  }
}

function pdfsChanged(tabId: number): void {
  const copiedFrom = lastCopy()?.pdf;
  if (copiedFrom?.viewer.tabId === tabId && !pdfsIn(tabId).includes(copiedFrom)) forgetLastCopy();
  if (!pdfsIn(tabId).length) {
    missedWhileOff.delete(tabId);
    forgetUnfixedCopy(tabId);
    showBadge(tabId, null);
  }
  void startAnalysis(tabId);
  void followFront();
}

async function storageChanged(changes: object): Promise<void> {
  await followFront();
  if ("settings" in changes) await redoUnfixedCopy();
}

export function followTabs(): void {
  onPdfsChanged(pdfsChanged);
  chrome.tabs.onRemoved.addListener((tabId) => removePdfs(tabId));
  chrome.tabs.onActivated.addListener(tabActivated);
  chrome.tabs.onAttached.addListener(followFront);
  chrome.windows.onFocusChanged.addListener(focusChanged);
  chrome.storage.local.onChanged.addListener(storageChanged);
}
