/** What the background may ask of a frame: of its content script, or of a screen that stands in for one. */
import type { Stretch } from "../../protocol";
import type { Notice, Offer } from "../notice";

interface FrameService {
  /** Tells which of the notice's offers the user took up, if any. */
  showToast(notice: Notice | null): Offer | null;
  hasFocus(): boolean;
  /** Of the PDF that the frame shows, or of a blob that it made. */
  slice(index: number, blob?: string): string;
}

export interface ContentService extends FrameService {
  /** What is selected in the browser's viewer, or null if that won't say. */
  selection(): string | null;
  webPageHasFocus(): boolean;
}

export interface ViewService extends FrameService {
  /** What is selected in the readable view. */
  stretches(): Stretch[];
}
