/** The host's text, invisible, over a page's picture, so that the browser can select and find it. */
import type { Stretch, TextLine, Word } from "../protocol";
import { element } from "../shared/dom";

/** CSS pixels to a point. */
export const SCALE = 96 / 72;
/** The size at which words are measured and set before their line is scaled: above any browser's minimum font size. */
const NOMINAL = 40;
/** Joined or stacked letters can't be spaced out, so such words are fitted by their size. */
const SHAPED = /[\u0590-\u109f\u1780-\u17ff]/;

const ruler = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
ruler.font = `${NOMINAL}px sans-serif`;
ruler.fontKerning = "none";

function wordElement({ text, width, doubtful }: Word, size: number): HTMLElement {
  const word = element("span", doubtful ? { className: "doubtful" } : {}, text);
  const [wanted, natural] = [(width * NOMINAL) / size, ruler.measureText(text).width];
  if (SHAPED.test(text)) word.style.fontSize = `${(NOMINAL * wanted) / (natural || 1)}px`;
  else word.style.letterSpacing = `${(wanted - natural) / [...text].length}px`;
  return word;
}

function lineElement({ origin: [x, y], angle, size, right_to_left, words }: TextLine): HTMLElement {
  const line = element("div", { dir: right_to_left ? "rtl" : "ltr" }, ...words.map((word) => wordElement(word, size)));
  const place = `translate(${x * SCALE}px, ${y * SCALE}px) rotate(${angle}deg)`;
  line.style.transform = `${place} scale(${(size * SCALE) / NOMINAL}) translateY(-0.85em)`;
  return line;
}

export function textLayer(page: number, lines: TextLine[]): HTMLElement {
  const layer = element("div", { className: "text-layer" }, ...lines.map(lineElement));
  layer.style.fontSize = `${NOMINAL}px`;
  layer.dataset.page = String(page);
  return layer;
}

/** Code points of the layer's text before a place. A place outside the layer is before or after all of them. */
function offsetIn(layer: Node, node: Node, offset: number): number {
  const before = new Range();
  before.selectNodeContents(layer);
  const side = before.comparePoint(node, offset);
  if (side < 0) return 0;
  if (side === 0) before.setEnd(node, offset);
  return [...before.toString()].length;
}

export function stretches(): Stretch[] {
  const selection = getSelection();
  if (!selection?.rangeCount) return [];
  // Firefox cuts a selection into several ranges, round what can't be selected.
  const [first, last] = [selection.getRangeAt(0), selection.getRangeAt(selection.rangeCount - 1)];
  return [...document.querySelectorAll<HTMLElement>(".text-layer")]
    .map((layer) => ({
      page: Number(layer.dataset.page),
      start: offsetIn(layer, first.startContainer, first.startOffset),
      end: offsetIn(layer, last.endContainer, last.endOffset),
    }))
    .filter(({ start, end }) => start < end);
}
