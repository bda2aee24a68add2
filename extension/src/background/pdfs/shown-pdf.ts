import type { Answers, Opened, Stretch } from "../../protocol";
import { say } from "../../shared/i18n";
import { isRefusal, Refusal } from "../../shared/refusal";
import { ask, type Command, exchange } from "../host/client";
import { PAGES_PER_BATCH, teachPdfjsText } from "./firefox/teach-pdfjs-text";

type WithoutDocument<C> = C extends { document: number } ? Omit<C, "document"> : never;
export type DocumentCommand = WithoutDocument<Command>;

/** Where a PDF is shown, and what that browser's viewer lets us know about it. */
export interface Viewer {
  tabId: number;
  frameId: number;
  /** Always as the browser reports it, never as a page does: the host opens file: addresses. */
  address: string;
  /** It reports each change of the clipboard, which then needs no watching. */
  announcesCopies?: boolean;
  /** The same every time, even if the address gives another file by then. */
  bytes(): Promise<Blob>;
  /** The selected text, or null if the viewer won't say. */
  selection?(): Promise<string | null>;
  /** Only in the readable view: what is selected of the text that the host gave it. */
  stretches?(): Promise<Stretch[]>;
  hasFocus?(): Promise<boolean>;
}

/** A PDF in a viewer, and its twin in the host, which is opened again whenever the host has lost it. */
export class ShownPdf {
  /** Kept in memory, for as long as the PDF is shown. */
  password?: string;
  #opening?: Promise<Opened>;
  #asked: Promise<unknown> = Promise.resolve();
  #stamp?: string | null;
  /** While the host is still learning pdf.js's text of a long PDF. */
  #teaching?: Promise<void>;
  #earlyFix: Promise<unknown> = Promise.resolve();

  constructor(readonly viewer: Viewer) {}

  /** A failure is not remembered, since the user may mend its cause. */
  open(): Promise<Opened> {
    this.#opening ??= this.#open().catch((error) => {
      this.#opening = undefined;
      throw error;
    });
    return this.#opening;
  }

  async unlock(password: string): Promise<void> {
    await this.close();
    this.password = password;
    await this.open();
  }

  async exchange<C extends DocumentCommand>(command: C, attachment?: Blob) {
    const attempt = async () =>
      this.#send({ ...command, document: (await this.open()).document } as Command, attachment);
    const opening = this.open();
    const reply = attempt().catch((error) => {
      if (!isRefusal(error, "document-closed", "host-lost")) throw error;
      if (this.#opening === opening) this.#opening = undefined;
      return attempt();
    });
    this.#asked = Promise.allSettled([this.#asked, reply]).then(() => {});
    return (await reply) as { result: Answers[C["type"]]; file(): Blob };
  }

  async ask<C extends DocumentCommand>(command: C, attachment?: Blob): Promise<Answers[C["type"]]> {
    return (await this.exchange(command, attachment)).result;
  }

  /** A copy made just before its tab closed is still finished. */
  async close(): Promise<void> {
    await this.#asked;
    const opening = this.#opening;
    this.#opening = undefined;
    // If it never opened, or the host is gone, there is nothing to close.
    await opening?.then(({ document }) => ask({ type: "close", document })).catch(() => {});
  }

  /** Most copies are the same in both engines, and those need not wait until all of pdf.js's text is taught. */
  async #send(command: Command, attachment?: Blob) {
    const teaching = this.#teaching;
    if (command.type !== "fix" || !teaching) return exchange(command, attachment);
    const early = exchange({ ...command, early: true });
    this.#earlyFix = early.catch(() => {});
    return early.catch(() => teaching.then(() => exchange(command)));
  }

  async #open(): Promise<Opened> {
    // First, so that nothing is fetched for a host that isn't there.
    const { max_file_bytes } = await ask({ type: "hello" });
    const { address } = this.viewer;
    if (!address.startsWith("file:")) return this.#openWith(await this.viewer.bytes(), max_file_bytes);
    // macOS may let the browser read a folder, but not the host.
    return this.#openWith(undefined, max_file_bytes).catch(async (error) => {
      const bytes = isRefusal(error, "unreadable-file") && (await this.viewer.bytes().catch(() => null));
      if (!bytes) throw error;
      return this.#openWith(bytes, max_file_bytes);
    });
  }

  async #openWith(bytes: Blob | undefined, largest: number): Promise<Opened> {
    const { password } = this;
    if (bytes && bytes.size > largest) throw new Refusal("too-large", say("tooLarge", largest / 2 ** 20));
    const engine = BROWSER === "firefox" ? "pdfjs" : "pdfium";
    const viewer = this.viewer.stretches ? "readable" : engine;
    const local = bytes ? {} : { address: this.viewer.address, stamp: this.#stamp };
    const opened = await ask({ type: "open", viewer, password, ...local }, bytes);
    this.#stamp = opened.stamp;
    if (BROWSER === "firefox" && viewer === "pdfjs") {
      const file = bytes ?? (await exchange({ type: "read-file", document: opened.document })).file();
      const teaching = teachPdfjsText(opened.document, file, () => this.#earlyFix, password);
      if (opened.pages > PAGES_PER_BATCH) this.#follow(teaching);
      else await teaching;
    }
    return opened;
  }

  /** A teaching that failed stays, and gives its error to the copy that needs it. */
  #follow(teaching: Promise<void>): void {
    this.#teaching = teaching;
    const end = () => {
      if (this.#teaching === teaching) this.#teaching = undefined;
    };
    teaching.then(end, () => {});
  }
}
