import assert from "node:assert/strict";
import { test } from "node:test";
import { fixSelection } from "../../src/background/copy/requested-copy";
import { settled } from "../../src/background/copy/settle";
import { doubtsService, openDoubts } from "../../src/background/doubts/service";
import { mendingService, openMending } from "../../src/background/mending/service";
import { noticeFor } from "../../src/background/notices/notify";
import { successNotice } from "../../src/background/notices/wording";
import { fixNoticedCopy } from "../../src/background/watch/noticed-copy";
import { say } from "../../src/shared/i18n";
import { changeSettings } from "../../src/shared/settings";
import { browser } from "../fakes/browser";
import { copyOf, doubtAt, showPdf, TAB } from "../fakes/factory";
import { nativeHost } from "../fakes/native-host";
import { systemClipboard } from "../fakes/system-clipboard";

const linesAt = (x) => ({ page: 1, columns: [0, x, 100], rows: [0, 10], angle: 0 });
const mendAt = (x) => [{ found: [0, 0, 100, 10], lines: linesAt(x) }];
const gridOf = (is_doubtful) => ({ lines: linesAt(50), cells: [], is_doubtful });
const openedName = () => browser.openedUrls.at(-1).split("#")[1];

/** The host's text tells which line it was read with. */
async function copyTable(rest = {}) {
  globalThis.BROWSER = "chromium";
  nativeHost.answers.fix = ({ mends }) =>
    copyOf(`l\t${mends?.[0]?.lines.columns[1]}`, { grids: [gridOf(false)], ...rest });
  await fixSelection(showPdf(), "gibberish", "paragraphs");
  await openMending(TAB.id);
  return openedName();
}

test("a doubtful table is said to be so, and its mending is offered first", () => {
  const told = (is_doubtful) => {
    const copy = copyOf("text", { grids: [gridOf(is_doubtful)], doubts: [doubtAt(0, 1)] });
    const { title, offer, otherOffer } = successNotice(copy, "Copied");
    return [title, offer.label, otherOffer.label];
  };
  assert.deepEqual(told(true), ["Copied · check the table · 1 character to check", "Adjust the table", "Check"]);
  assert.deepEqual(told(false), ["Copied · 1 character to check", "Check", "Adjust the table"]);
});

test("a healthy table can be mended too, unless the copy is left as the browser made it", async () => {
  globalThis.BROWSER = "chromium";
  await showPdf().open();
  const warnings = ["Two amounts."];
  nativeHost.answers.fix = () =>
    copyOf("1\t2", { repaired: false, grids: [gridOf(true)], warnings, grid_warnings: warnings });
  const pressCtrlC = async () => {
    systemClipboard.copy("1 2", "1 2");
    await fixNoticedCopy([TAB], { text: "1 2", html: "1 2", repeated: false }, true);
    return [systemClipboard.text, noticeFor(TAB.id)?.offer.action];
  };
  assert.deepEqual(await pressCtrlC(), ["1\t2", "mending"]);
  await changeSettings({ brokenOnly: true });
  assert.deepEqual(await pressCtrlC(), ["1 2", undefined]);
});

test("of many quick changes, the last one reaches the clipboard and the others are not read", async () => {
  const name = await copyTable();
  await Promise.all([10, 20, 30].map((x) => mendingService.mend(name, mendAt(x))));
  assert.deepEqual([systemClipboard.text, nativeHost.commands("fix").length], ["l\t30", 2]);
});

test("a mend and a correction of the same copy keep each other", async () => {
  const doubt = doubtAt(0, 1);
  const name = await copyTable({ doubts: [doubt] });
  await openDoubts(TAB.id);
  await mendingService.mend(name, mendAt(10));
  await doubtsService.correct(openedName(), doubt, "1");
  assert.equal(systemClipboard.text, "1\t10");
  await mendingService.mend(name, mendAt(20));
  assert.equal(systemClipboard.text, "1\t20");
});

test("lines around no text leave the clipboard alone", async () => {
  const name = await copyTable();
  await mendingService.mend(name, mendAt(10));
  nativeHost.answers.fix = () => copyOf("");
  await assert.rejects(mendingService.mend(name, mendAt(20)), { message: say("noTextInLines") });
  assert.equal(systemClipboard.text, "l\t10");
});

test("the warning about a sum goes once its digit is settled", () => {
  const copy = copyOf("8", { doubts: [{ ...doubtAt(0, 1), note: "No sum." }], warnings: ["Damaged.", "No sum."] });
  assert.deepEqual(settled(copy, copy.doubts[0], "3").warnings, ["Damaged."]);
});
