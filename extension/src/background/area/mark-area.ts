/** Takes a screenshot of a tab, and has the user mark a rectangle on it. */

import type { Box } from "../../protocol";
import type { AreaService } from "../../shared/messaging/background-service";
import type { Served } from "../../shared/messaging/calls";
import { Refusal } from "../../shared/refusal";
import { notify } from "../notices/notify";
import { decodeScreenshot, inPixels } from "../pdfs/screenshot";

/** Milliseconds for a menu, a popup or a toast to leave the screen. */
const SETTLING = 120;

let waiting: { picture: string; resolve(box: Box | null): void } | undefined;

/** For the page that stands in for the viewer. */
export const areaService: Served<AreaService> = {
  areaPicture: () => waiting?.picture,
  areaMarked: (box) => waiting?.resolve(box),
};

/** Nothing can be drawn over Firefox's viewer, and no script can give Chromium's the keyboard back. A tab switch does. */
async function markInOwnTab(tab: chrome.tabs.Tab, picture: string): Promise<Box | null> {
  const { promise, resolve } = Promise.withResolvers<Box | null>();
  waiting?.resolve(null);
  const mine = { picture, resolve };
  waiting = mine;
  const { id = -1 } = await chrome.tabs.create({ url: "area.html", windowId: tab.windowId, index: tab.index + 1 });
  const giveUp = (closed: number) => closed === id && resolve(null);
  chrome.tabs.onRemoved.addListener(giveUp);
  const box = await promise;
  chrome.tabs.onRemoved.removeListener(giveUp);
  if (waiting === mine) waiting = undefined;
  await Promise.allSettled([chrome.tabs.update(tab.id, { active: true }), chrome.tabs.remove(id)]);
  return box;
}

/** Without any toast or menu of ours. `picture` is its data: address. */
export async function takeScreenshot(tabId: number) {
  const { windowId } = await chrome.tabs.get(tabId);
  await chrome.tabs.update(tabId, { active: true });
  notify(tabId, null);
  await new Promise((resolve) => setTimeout(resolve, SETTLING));
  const picture = await chrome.tabs.captureVisibleTab(windowId, { format: "png" }).catch(() => {
    throw new Refusal("no-screenshot");
  });
  return { picture, ...(await decodeScreenshot(picture)) };
}

/** The box is in the screenshot's pixels. */
export async function markOnScreen(tabId: number): Promise<{ screenshot: Blob; box: Box } | null> {
  const { picture, screenshot, width, height } = await takeScreenshot(tabId);
  const marked = await markInOwnTab(await chrome.tabs.get(tabId), picture);
  if (!marked) return null;
  return { screenshot, box: inPixels(marked, width, height) };
}
