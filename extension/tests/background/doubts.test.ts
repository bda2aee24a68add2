import assert from "node:assert/strict";
import { test } from "node:test";
import { fixSelection } from "../../src/background/copy/requested-copy";
import { settled, settledInLatex } from "../../src/background/copy/settle";
import { doubtsService, openDoubts } from "../../src/background/doubts/service";
import { removePdfs } from "../../src/background/pdfs/registry";
import { say } from "../../src/shared/i18n";
import { browser } from "../fakes/browser";
import { copyOf, doubtAt, showPdf, TAB } from "../fakes/factory";
import { nativeHost } from "../fakes/native-host";
import { systemClipboard } from "../fakes/system-clipboard";

const doubtful = ({ text, doubts }) => doubts.map(({ start, end }) => [...text].slice(start, end).join(""));

/** Copies, and opens the page for checking. Gives the name by which that page knows the copy. */
async function check(copy) {
  globalThis.BROWSER = "chromium";
  nativeHost.answers.fix = () => copy;
  nativeHost.answers.correct = () => ({});
  nativeHost.answers["show-doubts"] = ({ doubts }) => ({ pictures: doubts.map(() => "") });
  await fixSelection(showPdf(), "gibberish", "paragraphs");
  await openDoubts(TAB.id);
  return browser.openedUrls.at(-1).split("#")[1];
}

test("after a correction of another length, the other doubts still mark their characters", () => {
  const copy = copyOf("0 𝛼 rn 5", { doubts: [doubtAt(0, 1), doubtAt(4, 6), doubtAt(7, 8)] });
  const corrected = settled(copy, copy.doubts[1], "𝑚");
  assert.deepEqual([corrected.text, doubtful(corrected)], ["0 𝛼 𝑚 5", ["0", "5"]]);
});

test("doubts in numbers are shown before those in words", async () => {
  const doubts = [doubtAt(0, 1), doubtAt(7, 8), doubtAt(12, 13), doubtAt(17, 18)];
  const shown = await doubtsService.listDoubts(await check(copyOf("Total 4,210 for B7", { doubts })));
  assert.deepEqual(doubtful({ text: shown.copy.text, doubts: shown.doubts }), [",", "7", "T", "f"]);
});

test("a confirmed guess keeps the copy's styles, and a changed one drops them with the old text", () => {
  const copy = copyOf("l0", { html: "<b>l0</b>", doubts: [doubtAt(0, 1)] });
  assert.deepEqual(settled(copy, copy.doubts[0], "l"), { ...copy, doubts: [] });
  assert.deepEqual(settled(copy, copy.doubts[0], "1"), copyOf("10"));
});

test("a correction of a glyph is stored, and the copy is read again with it", async () => {
  const doubt = doubtAt(0, 1, "shape");
  const name = await check(copyOf("l0 l1", { doubts: [doubt] }));
  nativeHost.answers.fix = () => copyOf("10 11");
  await doubtsService.correct(name, doubt, "1");
  assert.deepEqual(
    nativeHost.commands("correct").map(({ shape, text }) => [shape, text]),
    [["shape", "1"]],
  );
  assert.equal(systemClipboard.text, "10 11");
});

test("in a private window a correction reaches the clipboard, but is not stored", async () => {
  browser.isPrivate = true;
  const doubt = doubtAt(0, 1, "shape");
  await doubtsService.correct(await check(copyOf("l0", { doubts: [doubt] })), doubt, "1");
  assert.deepEqual([systemClipboard.text, nativeHost.commands("correct")], ["10", []]);
});

test("a correction for this copy alone outlasts a stored one that follows", async () => {
  const [scanned, glyph] = [doubtAt(0, 1), doubtAt(2, 3, "shape")];
  const name = await check(copyOf("O l", { doubts: [scanned, glyph] }));
  await doubtsService.correct(name, scanned, "0");
  nativeHost.answers.fix = () => copyOf("O 1", { doubts: [scanned] });
  await doubtsService.correct(name, glyph, "1");
  assert.equal(systemClipboard.text, "0 1");
});

test("a copy can't be checked once its PDF is closed", async () => {
  const doubt = doubtAt(0, 1);
  const name = await check(copyOf("l0", { doubts: [doubt] }));
  assert.equal((await doubtsService.listDoubts(name)).pictures.length, 1);
  removePdfs(TAB.id);
  assert.equal(await doubtsService.listDoubts(name), null);
  await assert.rejects(doubtsService.correct(name, doubt, "1"), { message: say("copyGone") });
});

test("a formula that is mended in LaTeX changes wherever it stands as a formula, and nowhere else", () => {
  const doubt = { ...doubtAt(0, 1), source: "formula", latex: "x" };
  const copy = copyOf("x max", { latex: "$x$ max\n\\[ x \\]", markdown: "$$x$$ max", doubts: [doubt] });
  const { latex, markdown, doubts } = settledInLatex(copy, doubt, "x'$&");
  assert.deepEqual([latex, markdown, doubts], ["$x'$&$ max\n\\[ x'$& \\]", "$$x'$&$$ max", []]);
});
