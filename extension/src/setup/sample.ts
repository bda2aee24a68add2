/** A broken PDF in the browser's own viewer. This page stands in for the script that runs beside any other PDF. */
import { showToast } from "../content/toast";
import { announce } from "../shared/announce";
import { decode } from "../shared/base64";
import { element, fill } from "../shared/dom";
import { say } from "../shared/i18n";
import { serve } from "../shared/messages";
import { background, faint } from "../shared/page";
import { markRectangle } from "../shared/rectangle";
import { sliceOf } from "../shared/slices";

/** Chromium's viewer reads the first three, and Firefox's the others. */
const VIEW = "#toolbar=0&navpanes=0&view=FitH&pagemode=none&zoom=page-width";

export async function showSample(section: HTMLElement): Promise<void> {
  const file = new Blob([decode(await background.sample())], { type: "application/pdf" });
  if (section.hasChildNodes()) return;
  fill(
    section,
    element("h2", {}, say("tryIt")),
    faint(say("tryItHint")),
    element("iframe", { src: URL.createObjectURL(file) + VIEW, title: say("brokenSample") }),
    element("textarea", { placeholder: say("pasteHere"), ariaLabel: say("pasteHere"), rows: 5, spellcheck: false }),
  );
  serve("content", {
    showToast,
    markRectangle,
    selection: () => null,
    slice: (index: number) => sliceOf(file, index),
    hasFocus: () => document.hasFocus(),
    webPageHasFocus: () => false,
  });
  announce("pdf");
}
