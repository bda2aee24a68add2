/** Fetches each page's text from the host: the page in view first, then those after it, then the rest. */
import type { PageText } from "../../../protocol";
import { background } from "../../../shared/messaging/background-service";
import { asFailure, isRefusal, isSetupFault, Refusal } from "../../../shared/refusal";
import type { Viewer } from "../pdfjs-viewer";
import { timeToTryAgain } from "../retry";

export interface ReadPage extends PageText {
  page: number;
  failed?: boolean;
}

/** A background that was stopped answers nothing, and then knows neither the PDF nor its password. */
function mayPass(error: unknown): boolean {
  return isSetupFault(error) || isRefusal(error, "no-bytes", "password") || !(error instanceof Refusal);
}

/** Fires "change" when a page has been read or a fault comes, and "restart" when all pages are to be read again. */
export class PageTexts extends EventTarget {
  readonly pages = new Map<number, ReadPage>();
  /** Why no page is being read. */
  fault?: Error;
  #corrections?: string;
  #running = false;

  constructor(
    readonly tabId: number,
    readonly viewer: Viewer,
    readonly password?: string,
  ) {
    super();
  }

  get isComplete(): boolean {
    return this.pages.size === this.viewer.pagesCount;
  }

  /** Reads what is unread, and everything if the user's corrections have changed. It waits out a missing host. */
  async run(): Promise<void> {
    if (this.#running) return;
    this.#running = true;
    for (;;) {
      try {
        await this.#readUnread();
        break;
      } catch (error) {
        this.#tell(error as Error);
        if (!mayPass(error)) break;
        await timeToTryAgain();
      }
    }
    this.#running = false;
  }

  async completion(): Promise<void> {
    while (!this.isComplete) {
      if (this.fault && !mayPass(this.fault)) throw this.fault;
      await this.#change();
    }
  }

  /** Each page once: those that are read, from the one in view on, and then the others as they come. */
  async *eachPage(): AsyncGenerator<ReadPage> {
    const waiting = new Set(this.#fromPageInView());
    while (waiting.size) {
      const ready = [...waiting].flatMap((page) => this.pages.get(page) ?? []);
      for (const { page } of ready) waiting.delete(page);
      if (ready.length) yield* ready;
      else await this.#change();
    }
  }

  async #readUnread(): Promise<void> {
    await background.openInHost(this.tabId, { password: this.password, afterFault: Boolean(this.fault) });
    const corrections = await background.correctionsDigest();
    if (corrections !== (this.#corrections ?? corrections)) {
      this.pages.clear();
      this.dispatchEvent(new Event("restart"));
    }
    this.#corrections = corrections;
    for (;;) {
      this.#tell();
      const page = this.#fromPageInView().find((each) => !this.pages.has(each));
      if (!page) return;
      this.pages.set(page, await this.#read(page));
    }
  }

  async #read(page: number): Promise<ReadPage> {
    try {
      return { page, ...(await background.readPage(this.tabId, page)) };
    } catch (error) {
      if (mayPass(error)) throw error;
      return { page, lines: [], warnings: [asFailure(error).message], failed: true };
    }
  }

  #fromPageInView(): number[] {
    const { pagesCount: length, currentPageNumber } = this.viewer;
    return Array.from({ length }, (_, index) => ((currentPageNumber - 1 + index) % length) + 1);
  }

  #tell(fault?: Error): void {
    this.fault = fault;
    this.dispatchEvent(new Event("change"));
  }

  #change(): Promise<unknown> {
    return new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
  }
}
