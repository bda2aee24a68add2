/** Gets the view its PDF: from the tab that it was opened for, from before a reload, or from the user. */

import type { PDFDocumentProxy } from "pdfjs-dist";
import { say } from "../../shared/i18n";
import { background, fetchParcel } from "../../shared/messaging/background-service";
import { openWithPdfjs } from "../../shared/pdfjs";
import { asFailure, isRefusal, isSetupFault } from "../../shared/refusal";
import { button, element } from "../../shared/ui/dom";
import { heading, showPage } from "../../shared/ui/page";
import { passwordForm } from "../../shared/ui/password-form";
import { faultBanner } from "./fault-banner";
import { timeToTryAgain } from "./retry";
import { forgetPosition, wasReloaded } from "./scroll-position";

export interface PdfFile {
  file: Blob;
  name: string;
  password?: string;
  /** The tab in which the browser's viewer shows it. */
  from?: number;
}

function fileNameIn(address: string): string {
  const last = URL.parse(address)?.pathname.split("/").at(-1) ?? "";
  // Unlike decodeURIComponent, this takes a stray percent sign.
  return new URLSearchParams(`name=${last.replace(/[+&]/g, encodeURIComponent)}`).get("name") || "document.pdf";
}

function onDrop(take: (file: File) => void): void {
  // The last event before a drop may be either.
  document.ondragenter = document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    event.preventDefault();
    if (file) take(file);
  };
}

export function askForFile(problem?: unknown): Promise<PdfFile> {
  const { promise, resolve } = Promise.withResolvers<PdfFile>();
  const take = (file?: File) => file && resolve({ file, name: file.name });
  const picker = element("input", { type: "file", accept: ".pdf", onchange: () => take(picker.files?.[0]) });
  const choose = button(say("chooseFile"), () => picker.click(), "primary");
  showPage(
    say("readableCopy"),
    heading(say("readableCopy")),
    element("p", { className: "error", role: "alert" }, problem !== undefined && asFailure(problem).message),
    element("section", { className: "card drop" }, element("p", {}, say("dropHint")), choose),
  );
  choose.focus();
  forgetPosition();
  onDrop(take);
  return promise;
}

/** A view shows one PDF for life, so a further one gets a view of its own. */
export function passOnDrops({ windowId, index }: chrome.tabs.Tab): void {
  onDrop((file) => {
    const url = `view.html#${new URLSearchParams({ dropped: URL.createObjectURL(file), name: file.name })}`;
    void chrome.tabs.create({ url, windowId, index: index + 1 });
  });
}

export async function pdfFromDrop(dropped: string, name: string): Promise<PdfFile> {
  return { file: await (await fetch(dropped)).blob(), name };
}

export async function pdfFromBeforeReload(ownTab: number): Promise<PdfFile> {
  const kept = await background.keptPdf(ownTab);
  if (!kept) return askForFile(wasReloaded() ? new Error(say("pdfForgotten")) : undefined);
  return { file: await fetchParcel(kept.parcel), name: kept.name, password: kept.password };
}

/** Resolves with what `unlock` gives for the first password that it takes. */
function askForPassword<Unlocked>(title: string, unlock: (password: string) => Promise<Unlocked>): Promise<Unlocked> {
  return new Promise((resolve) => {
    const form = passwordForm((password) => unlock(password).then(resolve));
    showPage(title, heading(title), element("p", {}, say("needsPassword")), form);
  });
}

/** A local file comes through the host, which may first need mending, or the password. */
export async function pdfFromTab(tabId: number): Promise<PdfFile> {
  const title = say("readableCopy");
  let told: string | undefined;
  showPage(title, heading(title), element("p", {}, say("analysing")));
  for (;;) {
    try {
      const { parcel, address, password } = await background.borrowPdf(tabId);
      return { file: await fetchParcel(parcel), name: fileNameIn(address), password, from: tabId };
    } catch (error) {
      const { code } = asFailure(error);
      if (code === "password") await askForPassword(title, (password) => background.unlock(tabId, password));
      else if (!isSetupFault(error)) throw error;
      else {
        if (code !== told) showPage(title, heading(title), faultBanner(error));
        await timeToTryAgain();
      }
      told = code;
    }
  }
}

export async function openPdfFile(pdfFile: PdfFile): Promise<PDFDocumentProxy> {
  try {
    return await openWithPdfjs(pdfFile.file, pdfFile.password);
  } catch (error) {
    if (!isRefusal(error, "password")) throw error;
    return askForPassword(pdfFile.name, (password) => {
      pdfFile.password = password;
      return openWithPdfjs(pdfFile.file, password);
    });
  }
}
