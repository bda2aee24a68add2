import assert from "node:assert/strict";
import { test } from "node:test";
import { HitList } from "../../../src/screens/view/search/hit-list";

/** Of pages, each with its number of hits, in the order that they were searched. */
function listOf(...pages) {
  const list = new HitList();
  for (const [page, count] of pages) list.add({ source: { page }, starts: Array(count).fill(0) });
  return list;
}

function steps(list, by, length) {
  return Array.from({ length }, () => {
    list.step(by);
    return list.summary(3);
  });
}

test("a search starts at the page in view, and counts from the first page", () => {
  assert.equal(listOf([3, 1], [1, 2], [2, 0]).summary(3), "Match 3 of 3");
});

test("“Next match” goes through the pages in order, and round to the first", () => {
  assert.deepEqual(steps(listOf([3, 1], [1, 2], [2, 0]), 1, 3), ["Match 1 of 3", "Match 2 of 3", "Match 3 of 3"]);
});

test("“Previous match” goes round to the last", () => {
  assert.deepEqual(steps(listOf([1, 1], [2, 0], [3, 2]), -1, 3), ["Match 3 of 3", "Match 2 of 3", "Match 1 of 3"]);
});

test("a count is not called final while pages are unread", () => {
  assert.equal(listOf([1, 2]).summary(2), "Match 1 of 2 so far");
  assert.equal(listOf([1, 0]).summary(2), "Still searching…");
  assert.deepEqual(steps(listOf([1, 0], [2, 0], [3, 0]), 1, 1), ["No match"]);
});
