/** The readable view: the PDF's own pictures under the repaired text, so that selecting and Ctrl+F work on any page. */
import type { PDFDocumentProxy } from "pdfjs-dist";
import { showToast } from "../content/toast";
import { announce } from "../shared/announce";
import { button, element } from "../shared/dom";
import { say } from "../shared/i18n";
import { serve } from "../shared/messages";
import { background, heading, showPage } from "../shared/page";
import { passwordForm } from "../shared/password";
import { openWithPdfjs } from "../shared/pdfjs";
import { markRectangle } from "../shared/rectangle";
import { asFailure, isRefusal } from "../shared/refusal";
import { SAVE_FORMATS } from "../shared/save-formats";
import { sliceOf } from "../shared/slices";
import { askForFile, borrowFrom, type Chosen, passOnDrops, takeOver } from "./choosing";
import { readPages } from "./reading";
import { save } from "./saving";
import { sheetsOf } from "./sheets";
import { stretches } from "./text-layer";

const request = new URLSearchParams(location.hash.slice(1));
let shown: Chosen | undefined;

const service = {
  showToast,
  markRectangle,
  stretches,
  hasFocus: () => document.hasFocus(),
  slice: (index: number) => sliceOf(shown?.file, index),
};
export type ViewService = typeof service;

async function open(chosen: Chosen): Promise<PDFDocumentProxy> {
  try {
    return await openWithPdfjs(chosen.file, chosen.password);
  } catch (error) {
    if (!isRefusal(error, "password")) throw error;
    return new Promise((resolve) => {
      const form = passwordForm(async (password) => {
        chosen.password = password;
        resolve(await openWithPdfjs(chosen.file, password));
      });
      showPage(chosen.name, heading(chosen.name), element("p", {}, say("needsPassword")), form);
    });
  }
}

/** Resolves once the host has the PDF. A copy first gives the bare text, which the background then lays out. */
function introduce(tabId: number, { password }: Chosen): Promise<unknown> {
  return new Promise((resolve) => {
    const reportCopy = announce("readable", () => resolve(password && background.unlock(tabId, password)));
    document.addEventListener("copy", (event) => {
      if (!stretches().length) return;
      event.clipboardData?.setData("text/plain", String(getSelection()));
      event.preventDefault();
      setTimeout(reportCopy);
    });
  });
}

async function show(chosen: Chosen): Promise<void> {
  const tab = await chrome.tabs.getCurrent();
  const tabId = tab?.id ?? -1;
  if (tab) passOnDrops(tab);
  const sheets = await sheetsOf(await open(chosen));
  const status = element("span", { className: "faint", role: "status" });
  const bar = element("progress", { max: sheets.length, value: 0 });
  const progress = (done: number) => {
    Object.assign(bar, { value: done, hidden: done === sheets.length });
    status.textContent = bar.hidden ? say("allRead") : say("reading", done, sheets.length);
  };
  shown = chosen;
  const reading = introduce(tabId, chosen).then(() => readPages(tabId, sheets, progress));
  reading.catch((error) => showToast({ state: "failed", title: say("cannotRead"), detail: asFailure(error).message }));
  const doubts = element(
    "label",
    { className: "row" },
    element("input", { type: "checkbox", id: "doubts" }),
    say("showDoubts"),
  );
  const saves = SAVE_FORMATS.map((format) =>
    button(say(`save_${format}`), () => save(tabId, format, chosen.name, reading)),
  );
  showPage(`${chosen.name} · ${say("readableCopy")}`, heading(chosen.name, bar, status, doubts, ...saves), ...sheets);
  document.body.className = "reading";
  const wanted = SAVE_FORMATS.find((format) => format === request.get("save"));
  if (wanted) void save(tabId, wanted, chosen.name, reading);
}

function firstChoice(): Promise<Chosen> {
  const [tab, dropped, name] = ["tab", "dropped", "name"].map((key) => request.get(key));
  if (tab) return borrowFrom(Number(tab));
  return dropped && name ? takeOver(dropped, name) : askForFile();
}

function showOrAskAgain(choice: Promise<Chosen>): void {
  choice.then(show).catch((problem) => showOrAskAgain(askForFile(problem)));
}

// The tab's number means nothing after a reload or a restart of the browser.
history.replaceState(null, "", location.pathname);
serve("content", service);
showOrAskAgain(firstChoice());
