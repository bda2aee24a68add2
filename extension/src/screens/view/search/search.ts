/** One query on the screen: it highlights the hits, and brings the current one into view. */

import { goToPage } from "../pdfjs-viewer";
import type { Layers } from "../text/layers";
import { rangesIn } from "../text/text-layer";
import { HitList } from "./hit-list";
import { findHits, type Hits } from "./matching";

/** CSS pixels. A hit that is nearer than this to the window's edge is brought to the middle. */
const MARGIN = 60;

export class Search {
  readonly #ended = new AbortController();
  readonly #hits = new HitList();
  #isToBeShown = false;

  /** Unless `moves`, the view stays where it is. */
  constructor(
    query: string,
    readonly layers: Layers,
    readonly tell: (summary: string) => void,
    readonly moves: boolean,
  ) {
    const { signal } = this.#ended;
    layers.addEventListener("change", () => this.#highlight(), { signal });
    void findHits(query, layers.texts, signal, (hits) => this.#add(hits));
    this.#count();
  }

  end(): void {
    this.#ended.abort();
    CSS.highlights.clear();
  }

  step(by: 1 | -1): void {
    this.#hits.step(by);
    this.#goToCurrent();
    this.#count();
  }

  #add(hits: Hits): void {
    const isFirst = !this.#hits.current;
    this.#hits.add(hits);
    if (isFirst && this.moves) this.#goToCurrent();
    if (hits.starts.length && this.layers.byPage.has(hits.source.page)) this.#highlight();
    this.#count();
  }

  #count(): void {
    this.tell(this.#hits.summary(this.layers.viewer.pagesCount));
  }

  #goToCurrent(): void {
    if (!this.#hits.current) return;
    const { page } = this.#hits.current;
    this.#isToBeShown = true;
    // Drawing the page gives it a layer, in which the hit can then be shown.
    if (!this.layers.byPage.has(page)) goToPage(this.layers.viewer, page);
    this.#highlight();
  }

  #highlight(): void {
    const [all, current] = [new Highlight(), new Highlight()];
    for (const [page, { source, text }] of this.layers.byPage) {
      const hits = this.#hits.byPage.get(page);
      if (hits?.source !== source) continue;
      for (const [index, bounds] of rangesIn(text, hits.starts, hits.lengths).entries()) {
        const isCurrent = page === this.#hits.current?.page && index === this.#hits.current.index;
        (isCurrent ? current : all).add(bounds);
        if (isCurrent && this.#isToBeShown) this.#show(bounds);
      }
    }
    CSS.highlights.set("hit", all).set("current-hit", current);
  }

  #show({ startContainer }: StaticRange): void {
    const word = startContainer.parentElement as HTMLElement;
    const [box, frame] = [word.getBoundingClientRect(), this.layers.viewer.container.getBoundingClientRect()];
    const room = Math.min(
      box.top - frame.top,
      frame.bottom - box.bottom,
      box.left - frame.left,
      frame.right - box.right,
    );
    if (room < MARGIN) word.scrollIntoView({ block: "center", inline: "center" });
    this.#isToBeShown = false;
  }
}
