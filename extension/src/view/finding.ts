/** One query's hits: it highlights them, steps through them in the pages' order, and brings each into view. */
import { say } from "../shared/i18n";
import type { Layers } from "./layers";
import { type Hits, search } from "./matching";
import { rangesIn } from "./text-layer";
import { goToPage } from "./viewer";

/** CSS pixels. A hit that is nearer than this to the window's edge is brought to the middle. */
const MARGIN = 60;

export class Finding {
  readonly #ended = new AbortController();
  /** By page, for the pages that have any. */
  readonly #hits = new Map<number, Hits>();
  #searched = 0;
  #current?: { page: number; index: number };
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
    void search(query, layers.reading, signal, (hits) => this.#add(hits));
    this.#count();
  }

  end(): void {
    this.#ended.abort();
    CSS.highlights.clear();
  }

  step(by: 1 | -1): void {
    if (!this.#current) return;
    const { page, index } = this.#current;
    if (index + by >= 0 && index + by < this.#hitsOn(page)) this.#goTo(page, index + by);
    else {
      const pages = [...this.#hits.keys()].sort((one, other) => one - other);
      const next = pages.at((pages.indexOf(page) + by) % pages.length) ?? page;
      this.#goTo(next, by > 0 ? 0 : this.#hitsOn(next) - 1);
    }
    this.#count();
  }

  #add(hits: Hits): void {
    const { page } = hits.source;
    this.#searched++;
    if (hits.starts.length) {
      this.#hits.set(page, hits);
      if (!this.#current && this.moves) this.#goTo(page, 0);
      this.#current ??= { page, index: 0 };
      if (this.layers.byPage.has(page)) this.#highlight();
    }
    this.#count();
  }

  #hitsOn(page: number): number {
    return this.#hits.get(page)?.starts.length ?? 0;
  }

  #count(): void {
    const { page: here = 0, index = 0 } = this.#current ?? {};
    let [before, total] = [0, 0];
    for (const [page, { starts }] of this.#hits) {
      total += starts.length;
      if (page < here) before += starts.length;
    }
    const isDone = this.#searched === this.layers.viewer.pagesCount;
    if (total) this.tell(say(isDone ? "hitCount" : "hitCountSoFar", before + index + 1, total));
    else this.tell(say(isDone ? "noHits" : "noHitsSoFar"));
  }

  #goTo(page: number, index: number): void {
    this.#current = { page, index };
    this.#isToBeShown = true;
    // Drawing the page gives it a layer, in which the hit can then be shown.
    if (!this.layers.byPage.has(page)) goToPage(this.layers.viewer, page);
    this.#highlight();
  }

  #highlight(): void {
    const [all, chosen] = [new Highlight(), new Highlight()];
    for (const [page, { source, text }] of this.layers.byPage) {
      const hits = this.#hits.get(page);
      if (hits?.source !== source) continue;
      for (const [index, bounds] of rangesIn(text, hits.starts, hits.lengths).entries()) {
        const isCurrent = page === this.#current?.page && index === this.#current.index;
        (isCurrent ? chosen : all).add(bounds);
        if (isCurrent && this.#isToBeShown) this.#show(bounds);
      }
    }
    CSS.highlights.set("hit", all).set("current-hit", chosen);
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
