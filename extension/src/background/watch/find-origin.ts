/** Tells a viewer's copy from a web page's, the address bar's or another program's, as far as the browser allows. */

import type { Contents } from "../../shared/page-clipboard";
import { pdfsIn } from "../pdfs/registry";
import { originInChromium } from "./chromium/find-origin";
import { originInFirefox } from "./firefox/find-origin";
import { type CopyOrigin, NO_PDF } from "./origin";

/** `witnessed` is false for a copy that may have been made before the tab came to the front, or after it left. */
export async function findOrigin(tabs: chrome.tabs.Tab[], copy: Contents, witnessed: boolean): Promise<CopyOrigin> {
  const find = BROWSER === "firefox" ? originInFirefox : originInChromium;
  // The readable view reports its own copies.
  const inViewers = (tab: chrome.tabs.Tab) => pdfsIn(tab.id).filter((pdf) => !pdf.viewer.stretches);
  const origins = await Promise.all(tabs.map((tab) => find(tab, inViewers(tab), copy, witnessed)));
  const [first = NO_PDF, second] = origins.filter(({ pdfs }) => pdfs.length);
  if (!second) return first;
  return { pdfs: [...first.pdfs, ...second.pdfs], certainty: witnessed ? "likely" : "possible" };
}
