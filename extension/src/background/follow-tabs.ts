/** Keeps the analysis, the clipboard watch and the menu in step with the tabs and the settings. */
import { loadSettings, siteOf } from "../shared/settings";
import { forgetLastCopy, lastCopy } from "./last-copy";
import { showMenu } from "./menu";
import { failureNotice, showBadge } from "./notify";
import { offerIfScanned } from "./readable";
import { onPdfsChanged, pdfsIn, removePdfs } from "./shown-pdfs";
import { watchClipboard } from "./watch";

let turn = 0;

async function isOn(tab: chrome.tabs.Tab): Promise<boolean> {
  return !(await loadSettings()).offSites.includes(siteOf(tab.url ?? ""));
}

async function followFront(): Promise<void> {
  const mine = ++turn;
  const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  const on = tab && (await isOn(tab));
  if (mine !== turn) return;
  watchClipboard(tab, on ? pdfsIn(tab.id) : []);
  await showMenu(pdfsIn(tab?.id).length > 0);
}

async function startAnalysis(tabId: number): Promise<void> {
  const tab = await chrome.tabs.get(tabId).catch(() => null);
  if (!tab || !(await isOn(tab))) return;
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
  if (!pdfsIn(tabId).length) showBadge(tabId, null);
  void startAnalysis(tabId);
  void followFront();
}

export function followTabs(): void {
  onPdfsChanged(pdfsChanged);
  chrome.tabs.onRemoved.addListener((tabId) => removePdfs(tabId));
  chrome.tabs.onActivated.addListener(followFront);
  chrome.windows.onFocusChanged.addListener(followFront);
  chrome.storage.local.onChanged.addListener(followFront);
}
