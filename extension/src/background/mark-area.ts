/** Takes a screenshot of a tab, and has the user mark a rectangle on it. */
import type { Box } from "../protocol";
import { Refusal } from "../shared/refusal";
import { canDrawOver, contentScript, TOP_FRAME } from "./frames";
import { notify } from "./notify";

/** Milliseconds for a menu, a popup or a toast to leave the screen. */
const SETTLING = 120;

let waiting: { picture: string; resolve(box: Box | null): void } | undefined;

/** For the page that stands in for a viewer over which nothing can be drawn. */
export const areaPage = {
  areaPicture: () => waiting?.picture,
  areaMarked: (box: Box | null) => waiting?.resolve(box),
};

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

/** The box is in the screenshot's pixels. */
export async function markOnScreen(tabId: number): Promise<{ screenshot: Blob; box: Box } | null> {
  const page = contentScript(tabId, TOP_FRAME);
  const tab = await chrome.tabs.get(tabId);
  await chrome.tabs.update(tabId, { active: true });
  const hasScript = await canDrawOver(tabId);
  notify(tabId, null);
  await new Promise((resolve) => setTimeout(resolve, SETTLING));
  const picture = await chrome.tabs.captureVisibleTab(tab.windowId, { format: "png" }).catch(() => {
    throw new Refusal("no-screenshot");
  });
  const marked = await (hasScript ? page.markRectangle() : markInOwnTab(tab, picture));
  if (!marked) return null;
  const screenshot = await (await fetch(picture)).blob();
  const { width, height } = await createImageBitmap(screenshot);
  return { screenshot, box: [marked[0] * width, marked[1] * height, marked[2] * width, marked[3] * height] };
}
