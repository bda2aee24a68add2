/** What each screen may ask of the background. */

import type {
  Answers,
  Box,
  CopiedGrid,
  Copy,
  Doubt,
  Failure,
  Fix,
  Mend,
  PageDiagnosis,
  PageText,
  Save,
  Saved,
} from "../../protocol";
import type { Notice } from "../notice";
import { remote } from "./calls";
import { joinSlices } from "./file-slices";

/** How the user asked for a copy to be read. `whole` keeps what a selection only passes over. */
export type ReadOptions = Pick<Fix, "ocr" | "whole" | "mends">;

export interface PopupService {
  describeTab(tabId: number): {
    hasPdf: boolean;
    isReadable: boolean;
    /** The last copy, if it was made in this tab. */
    copy: { before?: string; after: Copy; restored?: boolean; fromPicture: boolean } | null;
  };
  noticeFor(tabId: number): Notice | null;
  /** What the host has found so far in the tab's PDF; null if the tab has none. */
  diagnose(tabId: number): { pages: PageDiagnosis[]; pageCount: number; failure?: never } | { failure: Failure } | null;
  unlock(tabId: number, password: string): void;
  restore(version: "original" | "fixed"): void;
  readLastAgain(change: ReadOptions): void;
  copyAreaOf(tabId: number): void;
  openDoubts(tabId: number): void;
  openMending(tabId: number): void;
}

export interface AreaService {
  /** The screenshot's data: address, while a rectangle is awaited. */
  areaPicture(): string | undefined;
  /** In fractions of the screenshot; null if the user gave up. */
  areaMarked(box: Box | null): void;
}

/** `name` stands in the screen's address, and tells which copy it is about. */
export interface DoubtsService {
  /** `doubts` are those to show now, in their order, each with its picture. */
  listDoubts(
    name: string,
  ): { copy: Copy; doubts: Doubt[]; pictures: string[]; stores: boolean; inLatex: boolean } | null;
  correct(name: string, doubt: Doubt, text: string): void;
  listCorrections(): Answers["list-corrections"];
  removeCorrection(shape: string): Answers["remove-correction"];
}

/** `name` tells which copy, as for the doubts. */
export interface MendingService {
  tablesToMend(name: string): { grids: CopiedGrid[]; mends: Mend[] } | null;
  /** A JPEG in base64, the box that it covers, and the copy as it now reads. */
  drawPage(name: string, page: number, angle: number): { picture: string; box: Box; copy: Copy };
  /** The copy that is now on the clipboard; null if a later change overtook this one. */
  mend(name: string, mends: Mend[]): Copy | null;
}

/** A `parcel` names a file that waits to be fetched with `parcelSlice`. */
export interface ReadableService {
  openReadable(tabId: number, save?: Save["format"]): void;
  parcelSlice(parcel: string, index: number): string;
  borrowPdf(tabId: number): { parcel: string; address: string; password?: string };
  pageInView(tabId: number): number | undefined;
  keepPdf(tabId: number, about: { name: string; password?: string }): void;
  keptPdf(tabId: number): { parcel: string; name: string; password?: string } | undefined;
  openInHost(tabId: number, how: { password?: string; afterFault: boolean }): void;
  /** Changes whenever the user's corrections do. */
  correctionsDigest(): string;
  readPage(tabId: number, page: number): PageText;
  save(tabId: number, format: Save["format"], title: string): Saved & { parcel: string };
}

export interface SetupService {
  greetHost(): Answers["hello"];
  selfTest(): Answers["self-test"];
  whenHostIsBack(): void;
  addLanguage(code: string): Answers["add-language"];
  languageProgress(code: string): Answers["language-progress"];
  listLanguages(): Answers["list-languages"];
  /** A broken PDF, in base64. */
  sample(): string;
  isPaired(): boolean;
  pair(typed: string): void;
  unpair(): void;
}

export type BackgroundService = PopupService &
  AreaService &
  DoubtsService &
  MendingService &
  ReadableService &
  SetupService;

export const background = remote<BackgroundService>("background");

export const fetchParcel = (parcel: string) => joinSlices((index) => background.parcelSlice(parcel, index));
