/** What the extension's screens are built from. */
import type { Copy } from "../../protocol";
import { decode } from "../base64";
import { element } from "./dom";

export function showPage(title: string, ...children: Node[]): void {
  document.documentElement.lang = chrome.i18n.getMessage("language");
  document.title = title;
  document.body.replaceChildren(element("main", {}, ...children));
}

export function openSetup(): Promise<unknown> {
  return chrome.tabs.create({ url: "setup.html" });
}

export function heading(title: string, ...beside: Node[]): HTMLElement {
  const icon = element("img", { src: "icons/128.png", alt: "", width: 26, height: 26 });
  return element("header", { className: "row" }, icon, element("h1", { className: "grow" }, title), ...beside);
}

export function faint(text: string): HTMLElement {
  return element("p", { className: "faint" }, text);
}

export function picture(base64: string, alt: string, type = "image/png"): HTMLElement {
  return element("img", { src: URL.createObjectURL(new Blob([decode(base64)], { type })), alt });
}

/** The first `limit` characters of a text, with its doubts highlighted. */
export function markedText({ text, doubts }: Pick<Copy, "text" | "doubts">, limit: number): HTMLElement {
  const characters = [...text.slice(0, 2 * limit)].slice(0, limit);
  const box = element("div", { className: "card text", tabIndex: 0 });
  let at = 0;
  for (const { start, end } of doubts.filter((doubt) => doubt.end <= limit)) {
    box.append(characters.slice(at, start).join(""), element("mark", {}, characters.slice(start, end).join("")));
    at = end;
  }
  box.append(characters.slice(at).join(""), characters.join("").length < text.length ? "…" : "");
  return box;
}
