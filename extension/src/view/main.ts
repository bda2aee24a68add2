/** The readable view: the PDF's own pictures under the repaired text, so that selecting and Ctrl+F work on any page. */
import { showToast } from "../content/toast";
import { announce } from "../shared/announce";
import { button, element } from "../shared/dom";
import { say } from "../shared/i18n";
import { serve } from "../shared/messages";
import { background, heading, showPage } from "../shared/page";
import { markRectangle } from "../shared/rectangle";
import { SAVE_FORMATS } from "../shared/save-formats";
import { sliceOf } from "../shared/slices";
import { askForFile, borrowFrom, type Chosen, openChosen, passOnDrops, takeBack, takeOver } from "./choosing";
import { findBar } from "./find-bar";
import { Layers } from "./layers";
import { outlineTool } from "./outline";
import { keepPlace, openWhereTabIs } from "./place";
import { showProgress } from "./progress";
import { Reading } from "./reading";
import { save } from "./saving";
import { handleCopies, handleSelecting, selectedStretches } from "./selection";
import { pageTool, turnTool, zoomTool } from "./tools";
import { createViewer } from "./viewer";

const request = new URLSearchParams(location.hash.slice(1));
let shown: { file: Blob; layers: Layers } | undefined;

const service = {
  showToast,
  markRectangle,
  stretches: () => (shown ? selectedStretches(shown.layers) : []),
  hasFocus: () => document.hasFocus(),
  slice: (index: number) => sliceOf(shown?.file, index),
};
export type ViewService = typeof service;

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
function introduce({ name, password }: Chosen, layers: Layers, isPlaced: Promise<unknown>): void {
  const { reading } = layers;
  const reportCopy = announce("readable", async () => {
    void isPlaced.then(() => reading.run());
    await background.keepPdf(reading.tabId, { name, password });
    // The number of the tab that it came from means nothing after a restart of the browser.
    history.replaceState(null, "", location.pathname);
  });
  handleCopies(layers, reportCopy);
  // Corrections are made on another page.
  addEventListener("focus", () => reading.pages.size && reading.run());
}

async function show(chosen: Chosen, tab: chrome.tabs.Tab): Promise<void> {
  passOnDrops(tab);
  const pdf = await openChosen(chosen);
  const { status, header, tools, banner, panel, stage } = showFrame(chosen.name);
  const viewer = await createViewer(pdf, stage);
  const reading = new Reading(tab.id ?? -1, viewer, chosen.password);
  const layers = new Layers(viewer, reading);
  shown = { file: chosen.file, layers };
  await keepPlace(viewer);
  showProgress(reading, status, banner);
  handleSelecting(viewer.viewer);
  header.append(...SAVE_FORMATS.map((each) => button(say(`save_${each}`), () => save(reading, each, chosen.name))));
  tools.append(outlineTool(viewer, panel), pageTool(viewer), zoomTool(viewer), turnTool(viewer), findBar(layers));
  viewer.focus();
  introduce(chosen, layers, Promise.resolve(chosen.from && openWhereTabIs(viewer, chosen.from)));
  const wanted = SAVE_FORMATS.find((format) => format === request.get("save"));
  if (wanted) void save(reading, wanted, chosen.name);
}

function firstChoice(ownTab: number): Promise<Chosen> {
  const [tab, dropped, name] = ["tab", "dropped", "name"].map((key) => request.get(key));
  if (tab) return borrowFrom(Number(tab));
  return dropped && name ? takeOver(dropped, name) : takeBack(ownTab);
}

function showOrAskAgain(choice: Promise<Chosen>, tab: chrome.tabs.Tab): void {
  choice.then((chosen) => show(chosen, tab)).catch((problem) => showOrAskAgain(askForFile(problem), tab));
}

serve("content", service);
void chrome.tabs.getCurrent().then((tab) => tab?.id && showOrAskAgain(firstChoice(tab.id), tab));
