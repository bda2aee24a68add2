/** The host's text, invisible, over a page's picture, so that it can be selected. A CSS pixel is a point until it is zoomed. */
import type { TextLine, Word } from "../../../protocol";
import { element } from "../../../shared/ui/dom";
import { offsetFrom, type Paragraph, paragraphsOf } from "./paragraphs";

/** The size at which words are measured and set before their paragraph is scaled: above any browser's minimum font size. */
const NOMINAL = 40;
/** Joined or stacked letters can't be spaced out, so such words are fitted by their size. */
const SHAPED = /[\u0590-\u109f\u1780-\u17ff]/;
/** The browser takes it for a space. It is not in the host's text. */
const LINE_END = "\n";
/** No space follows a hyphen, Thai, Chinese or Japanese. */
const RUNS_ON = /[-\u0e00-\u0e7f\u2e80-\u9fff\uff00-\uffef]$/;

const ruler = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
ruler.font = `${NOMINAL}px sans-serif`;
ruler.fontKerning = "none";

/** `zoom` is CSS pixels to a point, before the paragraph is scaled. */
function wordElement({ text, width, doubtful }: Word, size: number, zoom: number): HTMLElement {
  const word = element("span", doubtful ? { className: "doubtful" } : {}, text);
  const [wanted, natural] = [width * zoom, (ruler.measureText(text).width * size * zoom) / NOMINAL];
  if (SHAPED.test(text)) word.style.fontSize = `${wanted / (natural || 1)}em`;
  else word.style.letterSpacing = `${(wanted - natural) / [...text].length}px`;
  return word;
}

/** One block that the browser wraps itself, so that a triple click takes the paragraph. */
function paragraphElement({ lines, pitch }: Paragraph): HTMLElement {
  const [first] = lines;
  const zoom = NOMINAL / first.size;
  const pieces = lines.flatMap((line, index) => {
    const words = line.words.map((word) => wordElement(word, line.size, zoom));
    const piece = element("span", { className: "line", dir: line.right_to_left ? "rtl" : "ltr" }, ...words);
    const [along, down] = offsetFrom(first, line);
    const [left, top] = [along * zoom, (down - index * pitch) * zoom];
    piece.style.cssText = `left: ${left}px; top: ${top}px; font-size: ${line.size * zoom}px`;
    return [piece, RUNS_ON.test(piece.textContent) ? element("wbr") : LINE_END];
  });
  const paragraph = element("div", { dir: "ltr" }, ...pieces);
  const place = `translate(${first.origin[0]}px, ${first.origin[1]}px) rotate(${first.angle}deg)`;
  paragraph.style.lineHeight = `${pitch * zoom}px`;
  paragraph.style.transform = `${place} scale(${1 / zoom}) translateY(calc(-0.5lh - 0.35em))`;
  return paragraph;
}

export function textLayer(lines: TextLine[]): HTMLElement {
  const layer = element("div", { className: "text-layer" }, ...paragraphsOf(lines).map(paragraphElement));
  layer.style.fontSize = `${NOMINAL}px`;
  return layer;
}

/** Code points of the layer's text before a place. A place outside the layer is before or after all of them. */
export function offsetIn(layer: Node, node: Node, offset: number): number {
  const before = new Range();
  before.selectNodeContents(layer);
  const side = before.comparePoint(node, offset);
  if (side < 0) return 0;
  if (side === 0) before.setEnd(node, offset);
  return [...before.toString().replaceAll(LINE_END, "")].length;
}

/** The ranges at `starts`, which ascend and count UTF-16 units of the layer's text. */
export function rangesIn(layer: HTMLElement, starts: number[], lengths: number[]): StaticRange[] {
  const words = [...layer.querySelectorAll(".line > span")].flatMap((word) => (word.firstChild as Text | null) ?? []);
  let [at, passed] = [0, 0];
  /** Moves on to the word that holds the unit. */
  const wordWith = (unit: number) => {
    for (; at < words.length - 1 && passed + (words[at] as Text).length <= unit; at++)
      passed += (words[at] as Text).length;
    return words[at] as Text;
  };
  return starts.map((start, index) => {
    const end = start + (lengths[index] ?? 0);
    const [startContainer, startOffset] = [wordWith(start), start - passed];
    const [endContainer, endOffset] = [wordWith(end - 1), end - passed];
    return new StaticRange({ startContainer, startOffset, endContainer, endOffset });
  });
}
