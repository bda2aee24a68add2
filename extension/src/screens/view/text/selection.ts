/** What is selected, in the host's terms. A page between the selection's ends counts whole, read yet or not. */
import type { Stretch } from "../../../protocol";
import { isTyping, onShortcut } from "../shortcuts";
import type { Layers } from "./layers";
import { offsetIn } from "./text-layer";

function selectedRange(): Range | null {
  const selection = getSelection();
  if (!selection?.rangeCount) return null;
  // Firefox cuts a selection into several ranges, round what can't be selected.
  const [range, last] = [selection.getRangeAt(0).cloneRange(), selection.getRangeAt(selection.rangeCount - 1)];
  range.setEnd(last.endContainer, last.endOffset);
  return range.collapsed ? null : range;
}

function isAllOf(node: Node, { startContainer, startOffset, endContainer, endOffset }: Range): boolean {
  return startContainer === node && endContainer === node && endOffset - startOffset === node.childNodes.length;
}

function stretchOf(page: number, range: Range, layers: Layers): Stretch[] {
  const layer = layers.byPage.get(page);
  const spots = layer?.source.lines.flatMap((line) => line.spots ?? []) ?? [];
  if (!layer || !spots.length) return range.intersectsNode(layers.pageView(page).div) ? [{ page }] : [];
  const start = offsetIn(layer.text, range.startContainer, range.startOffset);
  const end = offsetIn(layer.text, range.endContainer, range.endOffset);
  if (end - start === spots.length) return [{ page }];
  return start < end ? [{ page, spots: spots.slice(start, end) }] : [];
}

export function selectedStretches(layers: Layers): Stretch[] {
  const range = selectedRange();
  if (!range) return [];
  const pages = Array.from({ length: layers.viewer.pagesCount }, (_, index) => index + 1);
  // Of a very long PDF, pdf.js shows one page at a time.
  const isAll = isAllOf(layers.viewer.viewer, range);
  return pages.flatMap((page) => (isAll ? [{ page }] : stretchOf(page, range, layers)));
}

/** The field takes the selection away. The returned function brings it back, so that Shift and a click can extend it. */
export function rememberSelection(pages: HTMLElement, field: HTMLElement): () => void {
  let ends: Parameters<Selection["setBaseAndExtent"]> | undefined;
  document.addEventListener("selectionchange", () => {
    if (document.activeElement === field) return;
    const { anchorNode, anchorOffset, focusNode, focusOffset } = getSelection() as Selection;
    const isOnPages = anchorNode && focusNode && pages.contains(anchorNode);
    ends = isOnPages ? [anchorNode, anchorOffset, focusNode, focusOffset] : undefined;
  });
  return () => ends?.[0].isConnected && ends[2].isConnected && getSelection()?.setBaseAndExtent(...ends);
}

export function handleCopies(layers: Layers, reportCopy: () => void): void {
  document.addEventListener("copy", (event) => {
    const stretches = isTyping(event) ? [] : selectedStretches(layers);
    if (!stretches.length) return;
    // The bare text serves until the host has laid it out, but never with pages missing.
    const isAllHere = stretches.every(({ page }) => layers.byPage.has(page));
    if (isAllHere) event.clipboardData?.setData("text/plain", String(getSelection()));
    event.preventDefault();
    setTimeout(reportCopy);
  });
}

export function handleSelecting(pages: HTMLElement): void {
  // Blank paper can't be selected, so the browser would let a click on it leave the selection.
  pages.addEventListener("mousedown", ({ button, shiftKey, target }) => {
    if (!button && !shiftKey && !(target as Element).closest(".line")) getSelection()?.removeAllRanges();
  });
  // Its own "Select all" would reach only the pages that have a layer.
  const selectAll = () => getSelection()?.selectAllChildren(pages);
  onShortcut(["a"], selectAll, { inFields: false });
  document.addEventListener("selectstart", (event) => {
    if (event.target !== document.body) return;
    event.preventDefault();
    selectAll();
  });
}
