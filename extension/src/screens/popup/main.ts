import { type Phrase, say } from "../../shared/i18n";
import { background } from "../../shared/messaging/background-service";
import type { Notice } from "../../shared/notice";
import { SAVE_FORMATS } from "../../shared/save-formats";
import { LOCAL_FILES, loadSettings, siteOf, switchSite } from "../../shared/settings";
import { button, element, fill } from "../../shared/ui/dom";
import { faint, heading, showPage } from "../../shared/ui/page";
import { diagnosisView } from "./diagnosis";
import { failedCopyView, failureView } from "./failure";
import { showLastCopy } from "./last-copy";

/** Milliseconds between looks at an analysis that is under way. */
const REFRESH = 1000;

/** `failed` is the last copy's failure, shown above the diagnosis unless that has the same cause. */
async function showDiagnosis(section: HTMLElement, tabId: number, failed?: Notice): Promise<void> {
  const found = await background.diagnose(tabId);
  const again = () => section.isConnected && showDiagnosis(section, tabId, found?.failure ? undefined : failed);
  if (!found) fill(section, faint(say("noPdf")));
  else if (found.failure) fill(section, failureView(found.failure, tabId, again));
  else {
    fill(section, failed && failedCopyView(failed), diagnosisView(found.pages, found.pageCount));
    if (found.pages.length < found.pageCount) setTimeout(again, REFRESH);
  }
}

function tool(phrase: Phrase, use: () => Promise<void>, look = ""): HTMLElement {
  return button(say(phrase), () => use().then(window.close), look);
}

function tools(tabId: number): HTMLElement {
  const row = (...buttons: Node[]) => element("div", { className: "row buttons" }, ...buttons);
  return element(
    "section",
    { className: "tools" },
    row(
      tool("openReadable", () => background.openReadable(tabId)),
      tool("copyArea", () => background.copyAreaOf(tabId)),
    ),
    row(...SAVE_FORMATS.map((format) => tool(`save_${format}`, () => background.openReadable(tabId, format), "link"))),
  );
}

function siteSwitch(site: string, on: boolean, switched: () => void): HTMLElement {
  const onchange = () => switchSite(site, !on).then(switched);
  const box = element("input", { type: "checkbox", role: "switch", checked: on, onchange });
  const label = site === LOCAL_FILES ? say("onForFiles") : say("onForSite", site);
  return element("footer", {}, element("label", { className: "row" }, box, label));
}

async function show(): Promise<void> {
  const [{ id: tabId = -1, url = "", incognito = false } = {}] = await chrome.tabs.query({
    active: true,
    currentWindow: true,
  });
  const site = siteOf(url);
  const on = !(await loadSettings()).offSites.includes(site);
  const { hasPdf, isReadable } = await background.describeTab(tabId);
  const diagnosis = element(
    "section",
    { className: hasPdf ? "diagnosis" : "" },
    faint(say(on ? "analysing" : "isOff")),
  );
  const lastCopy = element("section");
  const switched = () => show().then(() => document.querySelector<HTMLElement>("footer input")?.focus());
  showPage(
    "Clearcopy",
    heading(
      "Clearcopy",
      button(say("options"), () => chrome.runtime.openOptionsPage().then(window.close), "link"),
    ),
    diagnosis,
    lastCopy,
    ...(hasPdf && !isReadable ? [tools(tabId)] : []),
    ...(hasPdf ? [] : [tool("openReadable", () => background.openReadable(tabId))]),
    // The switch would write the site's name to disk.
    ...(hasPdf && !isReadable && !incognito ? [siteSwitch(site, on, switched)] : []),
  );
  if (!on) return;
  const notice = await background.noticeFor(tabId);
  void showDiagnosis(diagnosis, tabId, notice?.state === "failed" ? notice : undefined);
  await showLastCopy(lastCopy, tabId);
}

void show();
