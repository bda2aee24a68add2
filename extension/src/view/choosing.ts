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
  document.body.ondragover = (event) => event.preventDefault();
  document.body.ondrop = (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files[0]);
  };
  return promise.finally(() => Object.assign(document.body, { ondragover: null, ondrop: null }));
}

export async function borrowFrom(tabId: number): Promise<Chosen> {
  showPage(say("readableCopy"), heading(say("readableCopy")), element("p", {}, say("analysing")));
  const { parcel, address, password } = await background.borrowPdf(tabId);
  return { file: await joinSlices((index) => background.parcelSlice(parcel, index)), name: nameIn(address), password };
}
