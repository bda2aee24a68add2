/** Which page a browser's viewer shows. Neither viewer says, so the host looks for a screenshot in the PDF. */

import type { Area, Box } from "../../protocol";
import { decodeScreenshot, inPixels } from "../pdfs/screenshot";
import type { ShownPdf } from "../pdfs/shown-pdf";

/** Seconds that the host may spend on it, during which it reads no page. */
const SECONDS = 6;
/** In fractions of the tab: clear of the viewer's toolbar and side bar. */
const MIDDLE: Box = [0.4, 0.1, 0.7, 0.7];

const sizeOf = ({ box: [x0, y0, x1, y1] }: Area) => (x1 - x0) * (y1 - y0);

async function pageOn(picture: string, pdf: ShownPdf): Promise<number | undefined> {
  if ((await pdf.open()).pages === 1) return 1;
  const { screenshot, width, height } = await decodeScreenshot(picture);
  const box = inPixels(MIDDLE, width, height);
  const { areas } = await pdf.ask({ type: "locate", box, seconds: SECONDS }, screenshot);
  return areas.sort((one, other) => sizeOf(other) - sizeOf(one))[0]?.page;
}

function pageIn(address = ""): number | undefined {
  return Number(/#(?:.*&)?page=(\d+)/.exec(address)?.[1]) || undefined;
}

/** Resolves once the tab may leave the screen. Failing all else, `page` is the one that the address asks for. */
export async function findPageInView(
  tab: chrome.tabs.Tab,
  pdf: ShownPdf,
): Promise<{ page: Promise<number | undefined> }> {
  const picture = tab.active && (await chrome.tabs.captureVisibleTab(tab.windowId, { format: "png" }).catch(() => ""));
  const found = picture ? pageOn(picture, pdf).catch(() => undefined) : Promise.resolve(undefined);
  return { page: found.then((page) => page ?? pageIn(tab.url) ?? pageIn(pdf.viewer.address)) };
}
