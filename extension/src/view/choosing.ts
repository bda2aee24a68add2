/** Gets the view its PDF: from the tab that it was opened for, or from the user. */
import { button, element } from "../shared/dom";
import { say } from "../shared/i18n";
import { background, heading, showPage } from "../shared/page";
import { asFailure } from "../shared/refusal";
import { joinSlices } from "../shared/slices";

export interface Chosen {
  file: Blob;
  name: string;
  password?: string;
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

export async function borrowFrom(tabId: number): Promise<Chosen> {
  showPage(say("readableCopy"), heading(say("readableCopy")), element("p", {}, say("analysing")));
  const { parcel, address, password } = await background.borrowPdf(tabId);
  return { file: await joinSlices((index) => background.parcelSlice(parcel, index)), name: nameIn(address), password };
}
