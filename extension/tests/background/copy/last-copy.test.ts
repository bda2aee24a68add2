import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { forgetLastCopy, lastCopy, restore } from "../../../src/background/copy/last-copy";
import { fixSelection, readLastAgain } from "../../../src/background/copy/requested-copy";
import { noticeFor } from "../../../src/background/notices/notify";
import { removePdfs } from "../../../src/background/pdfs/registry";
import type { ShownPdf } from "../../../src/background/pdfs/shown-pdf";
import { popupService } from "../../../src/background/popup/service";
import { say } from "../../../src/shared/i18n";
import { browser } from "../../fakes/browser";
import { copyOf, showPdf, TAB } from "../../fakes/factory";
import { nativeHost } from "../../fakes/native-host";
import { systemClipboard } from "../../fakes/system-clipboard";

let pdf: ShownPdf;

beforeEach(() => {
  globalThis.BROWSER = "chromium";
  forgetLastCopy();
  pdf = showPdf();
  nativeHost.answers.fix = ({ ocr }) =>
    copyOf(ocr ? "From the picture" : "Title", { html: "<h1>Title</h1>", markdown: "# Title" });
});

test("a copy pastes with its styles in a word processor", async () => {
  await fixSelection(pdf, "7lwoh", "paragraphs");
  assert.deepEqual([systemClipboard.text, systemClipboard.data["text/html"]], ["Title", "<h1>Title</h1>"]);
});

test("a copy as Markdown pastes as plain text everywhere", async () => {
  await fixSelection(pdf, "7lwoh", "markdown");
  assert.deepEqual([systemClipboard.text, systemClipboard.data["text/html"]], ["# Title", undefined]);
});

test("the original can be restored, and then the fixed copy again", async () => {
  await fixSelection(pdf, "7lwoh", "paragraphs");
  await restore("original");
  assert.deepEqual([systemClipboard.text, lastCopy().restored, browser.badges.get(TAB.id)], ["7lwoh", true, ""]);
  await restore("fixed");
  assert.deepEqual([systemClipboard.text, lastCopy().restored, browser.badges.get(TAB.id)], ["Title", false, "✓"]);
});

test("the last copy can be read again from the picture, and keeps its original", async () => {
  await fixSelection(pdf, "7lwoh", "paragraphs");
  await readLastAgain({ ocr: "always" });
  assert.deepEqual([systemClipboard.text, lastCopy().original.text], ["From the picture", "7lwoh"]);
});

test("the popup shows the last copy only in the tab that it was made in", async () => {
  await fixSelection(pdf, "7lwoh", "paragraphs");
  const { before, after } = popupService.describeTab(TAB.id).copy;
  assert.deepEqual([before, after.text], ["7lwoh", "Title"]);
  assert.equal(popupService.describeTab(TAB.id + 1).copy, null);
});

test("a copy whose tab closes meanwhile is finished, but not remembered", async () => {
  nativeHost.answers.fix = () => {
    removePdfs(TAB.id);
    return copyOf("Title");
  };
  await fixSelection(pdf, "7lwoh", "paragraphs");
  assert.deepEqual([systemClipboard.text, lastCopy()], ["Title", undefined]);
});

test("a copy with no text leaves the clipboard alone, and says so", async () => {
  systemClipboard.copy("earlier");
  nativeHost.answers.fix = () => copyOf(" \n");
  await fixSelection(pdf, "7lwoh", "paragraphs");
  assert.deepEqual([systemClipboard.text, noticeFor(TAB.id).detail], ["earlier", say("noText")]);
});
