/** One query's hits so far, in the pages' order, and the one that the user is at. */
import { say } from "../../../shared/i18n";
import type { Hits } from "./matching";

export class HitList {
  /** For the pages that have any. */
  readonly byPage = new Map<number, Hits>();
  current?: { page: number; index: number };
  #searched = 0;

  /** Pages come in any order. The first hit to come is the current one. */
  add(hits: Hits): void {
    const { page } = hits.source;
    this.#searched++;
    if (!hits.starts.length) return;
    this.byPage.set(page, hits);
    this.current ??= { page, index: 0 };
  }

  /** It goes round at both ends. */
  step(by: 1 | -1): void {
    if (!this.current) return;
    const { page, index } = this.current;
    if (index + by >= 0 && index + by < this.#countOn(page)) this.current = { page, index: index + by };
    else {
      const pages = [...this.byPage.keys()].sort((one, other) => one - other);
      const next = pages.at((pages.indexOf(page) + by) % pages.length) ?? page;
      this.current = { page: next, index: by > 0 ? 0 : this.#countOn(next) - 1 };
    }
  }

  summary(pageCount: number): string {
    const { page: here = 0, index = 0 } = this.current ?? {};
    let [before, total] = [0, 0];
    for (const [page, { starts }] of this.byPage) {
      total += starts.length;
      if (page < here) before += starts.length;
    }
    const isDone = this.#searched === pageCount;
    if (!total) return say(isDone ? "noHits" : "noHitsSoFar");
    return say(isDone ? "hitCount" : "hitCountSoFar", before + index + 1, total);
  }

  #countOn(page: number): number {
    return this.byPage.get(page)?.starts.length ?? 0;
  }
}
