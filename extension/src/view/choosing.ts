/** Gets the view its PDF: from the tab that it was opened for, from before a reload, or from the user. */
import type { PDFDocumentProxy } from "pdfjs-dist";
import { button, element } from "../shared/dom";
import { say } from "../shared/i18n";
import { background, heading, showPage } from "../shared/page";
import { passwordForm } from "../shared/password";
import { openWithPdfjs } from "../shared/pdfjs";
import { asFailure, isRefusal } from "../shared/refusal";
import { joinSlices } from "../shared/slices";
import { faultView, isHostFault, timeToTryAgain } from "./faults";
import { forgetPlace, wasReloaded } from "./place";

export interface Chosen {
  file: Blob;
  name: string;
  password?: string;
  /** The tab in which the browser's viewer shows it. */
  from?: number;
}

function nameIn(address: string): string {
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

export function askForFile(problem?: unknown): Promise<Chosen> {
  const { promise, resolve } = Promise.withResolvers<Chosen>();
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
  forgetPlace();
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

export async function takeOver(dropped: string, name: string): Promise<Chosen> {
  return { file: await (await fetch(dropped)).blob(), name };
}

const unpack = (parcel: string) => joinSlices((index) => background.parcelSlice(parcel, index));

export async function takeBack(ownTab: number): Promise<Chosen> {
  const kept = await background.keptPdf(ownTab);
  if (!kept) return askForFile(wasReloaded() ? new Error(say("pdfForgotten")) : undefined);
  return { file: await unpack(kept.parcel), name: kept.name, password: kept.password };
}

/** Resolves with what `unlock` gives for the first password that it takes. */
function askForPassword<Unlocked>(title: string, unlock: (password: string) => Promise<Unlocked>): Promise<Unlocked> {
  return new Promise((resolve) => {
    const form = passwordForm((password) => unlock(password).then(resolve));
    showPage(title, heading(title), element("p", {}, say("needsPassword")), form);
  });
}

/** A local file comes through the host, which may first need mending, or the password. */
export async function borrowFrom(tabId: number): Promise<Chosen> {
  const title = say("readableCopy");
  let told: string | undefined;
  showPage(title, heading(title), element("p", {}, say("analysing")));
  for (;;) {
    try {
      const { parcel, address, password } = await background.borrowPdf(tabId);
      return { file: await unpack(parcel), name: nameIn(address), password, from: tabId };
    } catch (error) {
      const { code } = asFailure(error);
      if (code === "password") await askForPassword(title, (password) => background.unlock(tabId, password));
      else if (!isHostFault(error)) throw error;
      else {
        if (code !== told) showPage(title, heading(title), faultView(error));
        await timeToTryAgain();
      }
      told = code;
    }
  }
}

export async function openChosen(chosen: Chosen): Promise<PDFDocumentProxy> {
  try {
    return await openWithPdfjs(chosen.file, chosen.password);
  } catch (error) {
    if (!isRefusal(error, "password")) throw error;
    return askForPassword(chosen.name, (password) => {
      chosen.password = password;
      return openWithPdfjs(chosen.file, password);
    });
  }
}
