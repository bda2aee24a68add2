/** The right-click menu, shown only in tabs with a PDF. With nothing selected, each item asks for a rectangle. */
import { say } from "../../shared/i18n";
import { loadSettings } from "../../shared/settings";
import { copyArea, copyPicture } from "../area/copy-area";
import { copyStretches, fixSelection } from "../copy/requested-copy";
import { isAt, pdfsIn } from "../pdfs/registry";
import { isStaleSelection } from "./stale-selection";

const ITEMS = {
  menuFix: null,
  menuMarkdown: "markdown",
  menuLatex: "latex",
  menuLines: "lines",
  menuTable: null,
  menuAsPicture: null,
  menuPicture: null,
} as const;
type Item = keyof typeof ITEMS;
const ROOT = "clearcopy";

async function itemClicked(click: chrome.contextMenus.OnClickData, tab?: chrome.tabs.Tab): Promise<void> {
  const pdfs = pdfsIn(tab?.id);
  const clicked = pdfs.find((each) => isAt(each, click.frameUrl ?? click.pageUrl));
  const pdf = clicked ?? pdfs[0];
  if (!pdf) return;
  if (click.menuItemId === "menuAsPicture") return copyPicture(pdf);
  const format = ITEMS[click.menuItemId as Item] ?? (await loadSettings()).format;
  if (click.menuItemId === "menuTable") return copyArea(pdf, format, "table");
  const ocr = click.menuItemId === "menuPicture" ? "always" : undefined;
  if (await copyStretches(pdf, format, ocr)) return;
  const selected = clicked && ((await clicked.viewer.selection?.()) || click.selectionText);
  if (selected && !(await isStaleSelection(pdf, selected))) await fixSelection(pdf, selected, format, ocr);
  else await copyArea(pdf, format, "text", ocr);
}

let created: Promise<void>;

function addItems(visible: boolean): void {
  // An item that outlived the last background is there already.
  const ignoreDuplicate = () => void chrome.runtime.lastError;
  chrome.contextMenus.create({ id: ROOT, title: "Clearcopy", contexts: ["all"], visible }, ignoreDuplicate);
  for (const id of Object.keys(ITEMS) as Item[]) {
    chrome.contextMenus.create({ id, parentId: ROOT, title: say(id), contexts: ["all"] }, ignoreDuplicate);
  }
}

export function createMenu(): void {
  chrome.contextMenus.onClicked.addListener(itemClicked);
  created = chrome.contextMenus.removeAll().then(() => addItems(false));
}

export async function showMenu(visible: boolean): Promise<void> {
  await created;
  // Chromium's private windows have a background of their own, and each one's start removes the other's items.
  await chrome.contextMenus.update(ROOT, { visible }).catch(() => addItems(visible));
}
