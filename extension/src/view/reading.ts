/** Fetches each page's text from the host: the page in view first, then those after it, then the rest. */
import { element } from "../shared/dom";
import { background } from "../shared/page";
import { asFailure, isRefusal } from "../shared/refusal";
import { pageInView } from "./sheets";
import { textLayer } from "./text-layer";

async function readPage(tabId: number, page: number): Promise<HTMLElement[]> {
  const warning = (text: string) => element("p", { className: "card warning" }, text);
  try {
    const { lines, warnings } = await background.readPage(tabId, page);
    return [textLayer(page, lines), ...warnings.map(warning)];
  } catch (error) {
    if (isRefusal(error, "host-missing", "host-forbidden", "version")) throw error;
    return [warning(asFailure(error).message)];
  }
}

export async function readPages(tabId: number, sheets: HTMLElement[], progress: (done: number) => void): Promise<void> {
  const unread = sheets.map((_, index) => index + 1);
  while (unread.length) {
    progress(sheets.length - unread.length);
    const inView = pageInView(sheets);
    const [page = 1] = unread.splice(
      unread.findIndex((each) => each >= inView),
      1,
    );
    sheets[page - 1]?.append(...(await readPage(tabId, page)));
  }
  progress(sheets.length);
}
