import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { noticeFor } from "../../../src/background/notices/notify";
import { removePdfs } from "../../../src/background/pdfs/registry";
import { fixNoticedCopy, redoUnfixedCopy } from "../../../src/background/watch/noticed-copy";
import { say } from "../../../src/shared/i18n";
import { changeSettings } from "../../../src/shared/settings";
import { browser, letTimePass } from "../../fakes/browser";
import { copyOf, showPdf, TAB } from "../../fakes/factory";
import { nativeHost, refuse } from "../../fakes/native-host";
import { systemClipboard } from "../../fakes/system-clipboard";

/** Ctrl+C in Chromium's viewer. */
function pressCtrlC(text) {
  systemClipboard.copy(text, text);
  return fixNoticedCopy([TAB], { text, html: text, repeated: false }, true);
}

const pasteAndBadge = () => [systemClipboard.text, browser.badges.get(TAB.id)];

beforeEach(async () => {
  globalThis.BROWSER = "chromium";
  nativeHost.answers.fix = () => copyOf("Hello");
  await showPdf().open();
});

test("gibberish is replaced by what the page shows, and a toast says so", async () => {
  await pressCtrlC("+hoor");
  await letTimePass();
  assert.deepEqual(pasteAndBadge(), ["Hello", "✓"]);
  assert.equal(browser.toasts.get(TAB.id).title, "Copy fixed");
});

test("a healthy copy has its lines joined in silence", async () => {
  nativeHost.answers.fix = () => copyOf("one line", { repaired: false });
  await pressCtrlC("one\nline");
  assert.deepEqual(pasteAndBadge(), ["one line", ""]);
});

test("with “Broken text only” a healthy copy stays as the browser made it", async () => {
  await changeSettings({ brokenOnly: true });
  nativeHost.answers.fix = () => copyOf("one line", { repaired: false });
  await pressCtrlC("one\nline");
  assert.deepEqual(pasteAndBadge(), ["one\nline", ""]);
});

test("text that nothing could read stays on the clipboard, with a warning", async () => {
  nativeHost.answers.fix = () => copyOf("?", { repaired: false, kept: true, warnings: ["Unreadable."] });
  await pressCtrlC("+hoor");
  assert.deepEqual(pasteAndBadge(), ["+hoor", "?"]);
});

test("what the user copies elsewhere during a fix is not overwritten", async () => {
  nativeHost.answers.fix = () => {
    systemClipboard.copy("from an editor");
    return copyOf("Hello");
  };
  await pressCtrlC("+hoor");
  assert.deepEqual(pasteAndBadge(), ["from an editor", ""]);
});

test("a slow fix shows that it is at work, and gives way to a later copy", async () => {
  const slow = Promise.withResolvers();
  nativeHost.answers.fix = ({ copied }) => (copied === "slow" ? slow.promise : copyOf("Later"));
  const first = pressCtrlC("slow");
  await letTimePass(300);
  assert.deepEqual(pasteAndBadge(), ["slow", "…"]);
  await pressCtrlC("quick");
  slow.resolve(copyOf("Earlier"));
  await first;
  assert.deepEqual(pasteAndBadge(), ["Later", "✓"]);
});

test("a copy that is not found in the PDF stays, and copying an area is offered", async () => {
  nativeHost.answers.fix = refuse("copy-not-found");
  await pressCtrlC("+hoor");
  assert.deepEqual(pasteAndBadge(), ["+hoor", "!"]);
  assert.equal(noticeFor(TAB.id).offer.label, "Copy an area");
});

test("a copy that two PDFs in a page read differently is refused", async () => {
  await showPdf({ frameId: 2 }).open();
  nativeHost.answers.fix = ({ document }) => copyOf(`Reading ${document}`);
  await pressCtrlC("+hoor");
  assert.deepEqual([systemClipboard.text, noticeFor(TAB.id).detail], ["+hoor", say("ambiguousCopy")]);
  removePdfs(TAB.id);
});

test("a copy made while the host is broken is fixed once that is mended", async () => {
  nativeHost.answers.fix = refuse("installation", "A model is missing.");
  await pressCtrlC("+hoor");
  assert.deepEqual(pasteAndBadge(), ["+hoor", "!"]);
  nativeHost.answers.fix = () => copyOf("Hello");
  await letTimePass(3000);
  assert.deepEqual(pasteAndBadge(), ["Hello", "✓"]);
});

test("a copy from a locked PDF is fixed after unlocking, even if the password was pasted", async () => {
  nativeHost.answers.fix = refuse("password");
  await pressCtrlC("+hoor");
  nativeHost.answers.fix = () => copyOf("Hello");
  systemClipboard.copy("sesame");
  await redoUnfixedCopy("sesame");
  assert.deepEqual(pasteAndBadge(), ["Hello", "✓"]);
});
