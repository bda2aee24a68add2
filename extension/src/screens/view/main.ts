/** The readable view: the PDF's own pictures under the repaired text, so that selecting and Ctrl+F work on any page. */

import { say } from "../../shared/i18n";
import { announce } from "../../shared/messaging/announce";
import { background } from "../../shared/messaging/background-service";
import { type Served, serve } from "../../shared/messaging/calls";
import { sliceOf } from "../../shared/messaging/file-slices";
import type { ViewService } from "../../shared/messaging/frame-service";
import { SAVE_FORMATS } from "../../shared/save-formats";
import { button, element } from "../../shared/ui/dom";
import { heading, showPage } from "../../shared/ui/page";
import { showToast } from "../../shared/ui/toast";
import { outlineTool } from "./outline";
import {
  askForFile,
  openPdfFile,
  type PdfFile,
  passOnDrops,
  pdfFromBeforeReload,
  pdfFromDrop,
  pdfFromTab,
} from "./pdf-source";
import { createViewer } from "./pdfjs-viewer";
import { showProgress } from "./progress";
import { save } from "./save";
import { openWhereTabIs, rememberPosition } from "./scroll-position";
import { findBar } from "./search/find-bar";
import { Layers } from "./text/layers";
import { PageTexts } from "./text/page-texts";
import { handleCopies, handleSelecting, selectedStretches } from "./text/selection";
import { pageTool, turnTool, zoomTool } from "./toolbar";

const request = new URLSearchParams(location.hash.slice(1));
let shown: { file: Blob; layers: Layers } | undefined;

const service: Served<ViewService> = {
  showToast,
  stretches: () => (shown ? selectedStretches(shown.layers) : []),
  hasFocus: () => document.hasFocus(),
  slice: (index: number) => sliceOf(shown?.file, index),
};

/** The parts of the screen, still empty. */
function showFrame(name: string) {
  const status = element("span", { className: "faint", role: "status" });
  const box = element("input", { type: "checkbox", id: "doubts" });
  const header = heading(name, status, element("label", { className: "row" }, box, say("showDoubts")));
  const tools = element("div", { className: "row tools" });
  const banner = element("div");
  const panel = element("nav", { hidden: true, ariaLabel: say("outline") });
  const stage = element("div", { className: "stage" });
  const desk = element("div", { className: "desk" }, panel, stage);
  showPage(`${name} · ${say("readableCopy")}`, header, tools, banner, desk);
  document.querySelector("main")?.classList.add("reading");
  return { status, header, tools, banner, panel, stage };
}

/** The background hears of the view again each time that it has been stopped. */
function announceView({ name, password }: PdfFile, layers: Layers, isPlaced: Promise<unknown>): void {
  const { texts } = layers;
  const reportCopy = announce("readable", async () => {
    void isPlaced.then(() => texts.run());
    await background.keepPdf(texts.tabId, { name, password });
    // The number of the tab that it came from means nothing after a restart of the browser.
    history.replaceState(null, "", location.pathname);
  });
  handleCopies(layers, reportCopy);
  // Corrections are made on another page.
  addEventListener("focus", () => texts.pages.size && texts.run());
}

async function show(pdfFile: PdfFile, tab: chrome.tabs.Tab): Promise<void> {
  passOnDrops(tab);
  const pdf = await openPdfFile(pdfFile);
  const { status, header, tools, banner, panel, stage } = showFrame(pdfFile.name);
  const viewer = await createViewer(pdf, stage);
  const texts = new PageTexts(tab.id ?? -1, viewer, pdfFile.password);
  const layers = new Layers(viewer, texts);
  shown = { file: pdfFile.file, layers };
  await rememberPosition(viewer);
  showProgress(texts, status, banner);
  handleSelecting(viewer.viewer);
  header.append(...SAVE_FORMATS.map((each) => button(say(`save_${each}`), () => save(texts, each, pdfFile.name))));
  tools.append(outlineTool(viewer, panel), pageTool(viewer), zoomTool(viewer), turnTool(viewer), findBar(layers));
  viewer.focus();
  announceView(pdfFile, layers, Promise.resolve(pdfFile.from && openWhereTabIs(viewer, pdfFile.from)));
  const wanted = SAVE_FORMATS.find((format) => format === request.get("save"));
  if (wanted) void save(texts, wanted, pdfFile.name);
}

function requestedPdf(ownTab: number): Promise<PdfFile> {
  const [tab, dropped, name] = ["tab", "dropped", "name"].map((key) => request.get(key));
  if (tab) return pdfFromTab(Number(tab));
  return dropped && name ? pdfFromDrop(dropped, name) : pdfFromBeforeReload(ownTab);
}

function showOrAskAgain(choice: Promise<PdfFile>, tab: chrome.tabs.Tab): void {
  choice.then((pdfFile) => show(pdfFile, tab)).catch((problem) => showOrAskAgain(askForFile(problem), tab));
}

serve("content", service);
void chrome.tabs.getCurrent().then((tab) => tab?.id && showOrAskAgain(requestedPdf(tab.id), tab));
