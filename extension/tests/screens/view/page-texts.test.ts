import assert from "node:assert/strict";
import { test } from "node:test";
import { PageTexts } from "../../../src/screens/view/text/page-texts";
import { serve } from "../../../src/shared/messaging/calls";
import { Refusal } from "../../../src/shared/refusal";
import { letTimePass } from "../../fakes/browser";

/** A view of three pages, whose background answers as given. */
function viewAt(currentPageNumber, answers = {}) {
  serve("background", {
    openInHost() {},
    correctionsDigest: () => "none",
    readPage: () => ({ lines: [], warnings: [] }),
    ...answers,
  });
  return new PageTexts(1, { pagesCount: 3, currentPageNumber });
}

test("the page in view is read first, then those after it, then the rest", async () => {
  const texts = viewAt(2);
  await texts.run();
  assert.deepEqual([...texts.pages.keys()], [2, 3, 1]);
});

test("a page that can't be read says why, and the others are still read", async () => {
  const readPage = async (_, page) => (page === 1 ? Promise.reject(new Refusal("damaged", "Damaged.")) : { lines: [] });
  const texts = viewAt(1, { readPage });
  await texts.run();
  assert.deepEqual(texts.pages.get(1), { page: 1, lines: [], warnings: ["Damaged."], failed: true });
  assert.equal(texts.isComplete, true);
});

test("reading goes on by itself once a missing host is there", async () => {
  let isMissing = true;
  const texts = viewAt(1, { openInHost: async () => isMissing && Promise.reject(new Refusal("host-missing")) });
  void texts.run();
  await letTimePass(5000);
  assert.deepEqual([texts.fault.code, texts.pages.size], ["host-missing", 0]);
  isMissing = false;
  await letTimePass(3000);
  assert.deepEqual([texts.fault, texts.isComplete], [undefined, true]);
});

test("saving a PDF that the host refuses fails, rather than waiting for ever", async () => {
  const texts = viewAt(1, { openInHost: () => Promise.reject(new Refusal("too-large")) });
  void texts.run();
  await assert.rejects(texts.completion(), { code: "too-large" });
});

test("the pages are read again after a correction, and only then", async ({ mock }) => {
  let corrections = "none";
  const readPage = mock.fn(() => ({ lines: [] }));
  const texts = viewAt(1, { readPage, correctionsDigest: () => corrections });
  await texts.run();
  await texts.run();
  assert.equal(readPage.mock.callCount(), 3);
  corrections = "one";
  await texts.run();
  assert.equal(readPage.mock.callCount(), 6);
});
