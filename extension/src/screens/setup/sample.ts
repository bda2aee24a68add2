/** A broken PDF in the browser's own viewer. This page stands in for the script that runs beside any other PDF. */

import { decode } from "../../shared/base64";
import { say } from "../../shared/i18n";
import { announce } from "../../shared/messaging/announce";
import { background } from "../../shared/messaging/background-service";
import { type Served, serve } from "../../shared/messaging/calls";
import { sliceOf } from "../../shared/messaging/file-slices";
import type { ContentService } from "../../shared/messaging/frame-service";
import { element, fill } from "../../shared/ui/dom";
import { faint } from "../../shared/ui/page";
import { showToast } from "../../shared/ui/toast";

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
    selection: () => null,
    slice: (index: number) => sliceOf(file, index),
    hasFocus: () => document.hasFocus(),
    webPageHasFocus: () => false,
  } satisfies Served<ContentService>);
  announce("pdf");
}
