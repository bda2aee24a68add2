import assert from "node:assert/strict";
import { test } from "node:test";
import { MendHistory } from "../../src/screens/mending/history";
import { added, covering, halved, moved, removed } from "../../src/screens/mending/lines";

const PAGE = [0, 0, 600, 800];
const LINES = { page: 1, columns: [50, 200, 300, 400], rows: [100, 120, 140], angle: 0 };
const column = (index) => ({ axis: "columns", index });
const outcome = (change) => change && [change.lines.columns, change.choice.index];

test("a line stops short of its neighbours", () => {
  assert.deepEqual(outcome(moved(LINES, column(1), 350, PAGE)), [[50, 299, 300, 400], 1]);
  assert.deepEqual(outcome(moved(LINES, column(1), -5, PAGE)), [[50, 51, 300, 400], 1]);
});

test("an edge sweeps away the lines that it passes, and stays on the page and on its own side", () => {
  assert.deepEqual(outcome(moved(LINES, column(3), 250, PAGE)), [[50, 200, 250], 2]);
  assert.deepEqual(outcome(moved(LINES, column(3), 900, PAGE)), [[50, 200, 300, 600], 3]);
  assert.deepEqual(outcome(moved(LINES, column(0), 900, PAGE)), [[399, 400], 0]);
});

test("a line that is added outside the table is its new edge, and none is added on another", () => {
  assert.deepEqual(outcome(added(LINES, "columns", 450)), [[50, 200, 300, 400, 450], 4]);
  assert.equal(added(LINES, "columns", 200.4), null);
});

test("the keyboard halves the column after the chosen line, or else the widest", () => {
  assert.deepEqual(outcome(halved(LINES, "columns", column(1))), [[50, 200, 250, 300, 400], 2]);
  assert.deepEqual(outcome(halved(LINES, "columns", { axis: "rows", index: 1 })), [[50, 125, 200, 300, 400], 1]);
});

test("an edge can't be removed", () => {
  assert.deepEqual(outcome(removed(LINES, column(2))), [[50, 200, 400], 2]);
  assert.equal(removed(LINES, column(3)), null);
});

test("a table is known by its page and its place", () => {
  const [here, elsewhere] = [{ lines: LINES }, { lines: { ...LINES, page: 2 } }];
  assert.equal(covering([elsewhere, here], 1, [60, 90, 300, 130]), here);
  assert.equal(covering([here], 1, [60, 200, 300, 230]), undefined);
});

test("the steps of one move are undone together, and other tables keep their lines", () => {
  const other = { found: [0, 0, 9, 9], lines: { ...LINES, page: 2 } };
  const history = new MendHistory([other], { page: 1, found: [50, 100, 400, 140] });
  history.set(moved(LINES, column(1), 203, PAGE).lines);
  history.set(moved(LINES, column(1), 206, PAGE).lines, true);
  assert.deepEqual([history.mends.length, history.lines.columns[1]], [2, 206]);
  history.undo();
  assert.deepEqual([history.mends, history.lines, history.canUndo], [[other], undefined, false]);
});
