/** Shows the last copy's doubtful characters, and takes the user's corrections. */
import type { Box, Copy, Doubt } from "../protocol";
import { encode } from "../shared/base64";
import { say } from "../shared/i18n";
import { Refusal } from "../shared/refusal";
import { deliver, type LastCopy, lastCopy, successNotice } from "./last-copy";
import { showBadge } from "./notify";
import { onPdfsChanged, pdfsIn } from "./shown-pdfs";

/** Doubts that the view shows at once. The next ones follow as these are settled. */
const PAGE_SIZE = 40;

/** The copy that each check page is about, by the name in the page's address. Later copies don't change it. */
const checked = new Map<string, LastCopy>();

onPdfsChanged((tabId) => {
  for (const [name, { pdf }] of checked) {
    if (pdf.viewer.tabId === tabId && !pdfsIn(tabId).includes(pdf)) checked.delete(name);
  }
});

export async function openDoubts(tabId: number): Promise<void> {
  const name = crypto.randomUUID();
  const last = lastCopy();
  if (last?.pdf.viewer.tabId === tabId) checked.set(name, last);
  const { windowId, index } = await chrome.tabs.get(tabId);
  await chrome.tabs.create({ url: `doubts.html#${name}`, windowId, index: index + 1, openerTabId: tabId });
}

/** A stored correction applies wherever the shape is drawn. A private window stores none. */
async function storesCorrections({ pdf }: LastCopy): Promise<boolean> {
  return !(await chrome.tabs.get(pdf.viewer.tabId)).incognito;
}

/** A screenshot's doubt among its neighbours, highlighted. */
async function cutOut(screenshot: Blob, [x0, y0, x1, y1]: Box): Promise<string> {
  const [beside, above] = [3 * (y1 - y0), (y1 - y0) / 3];
  const canvas = new OffscreenCanvas(x1 - x0 + 2 * beside, y1 - y0 + 2 * above);
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  pen.drawImage(await createImageBitmap(screenshot), beside - x0, above - y0);
  pen.globalCompositeOperation = "multiply";
  pen.fillStyle = "#ffe082";
  pen.fillRect(beside, above, x1 - x0, y1 - y0);
  return encode(await canvas.convertToBlob());
}

async function listDoubts(name: string) {
  const last = checked.get(name);
  if (!last) return null;
  const doubts = last.copy.doubts.slice(0, PAGE_SIZE);
  const { pdf, screenshot } = last;
  const pictures = screenshot
    ? await Promise.all(doubts.map((doubt) => cutOut(screenshot, doubt.box)))
    : (await pdf.ask({ type: "show-doubts", doubts })).pictures;
  return { copy: last.copy, pictures, stores: await storesCorrections(last) };
}

/** The copy with one doubt settled. Styled forms can't be edited by offset, so a changed text goes without them. */
function settled(copy: Copy, doubt: Doubt, text: string): Copy {
  const characters = [...copy.text];
  const replaced = characters.splice(doubt.start, doubt.end - doubt.start, ...text).join("");
  const shift = [...text].length - (doubt.end - doubt.start);
  const doubts = copy.doubts
    .filter((other) => other !== doubt)
    .map((other) =>
      other.start < doubt.end ? other : { ...other, start: other.start + shift, end: other.end + shift },
    );
  return replaced === text
    ? { ...copy, doubts }
    : { ...copy, doubts, text: characters.join(""), html: "", markdown: "" };
}

const samePlace = (one: Doubt, other: Doubt) => one.page === other.page && String(one.box) === String(other.box);

async function correct(name: string, asked: Doubt, text: string): Promise<void> {
  const last = checked.get(name);
  if (!last?.copy.doubts.some((doubt) => samePlace(doubt, asked))) throw new Refusal("failed", say("copyGone"));
  const stored = asked.shape && (await storesCorrections(last));
  if (stored) await last.pdf.ask({ type: "correct", shape: asked.shape, text });
  const edits = stored ? (last.edits ?? []) : [...(last.edits ?? []), { doubt: asked, text }];
  let copy = stored ? await last.read(last.how) : last.copy;
  for (const edit of edits) {
    const doubt = copy.doubts.find((each) => samePlace(each, edit.doubt));
    if (doubt) copy = settled(copy, doubt, edit.text);
  }
  // The user asks for this text, so it may replace whatever was copied meanwhile.
  await deliver({ ...last, copy, edits }, null);
  checked.set(name, { ...last, copy, edits });
  showBadge(last.pdf.viewer.tabId, successNotice(copy, say("fixed")));
}

export const doubtsPage = { listDoubts, correct };
