import assert from "node:assert/strict";
import { test } from "node:test";
import { inPixels } from "../../src/background/pdfs/screenshot";
import { boxBetween, clamp, inFractions, isClick } from "../../src/screens/area/geometry";

test("a drag in any direction marks the same rectangle", () => {
  assert.deepEqual(boxBetween([30, 40], [10, 20]), [10, 20, 30, 40]);
  assert.deepEqual(boxBetween([10, 40], [30, 20]), [10, 20, 30, 40]);
});

test("a drag out of the window ends at its edge", () => {
  assert.deepEqual(clamp([-5, 700], [800, 600]), [0, 600]);
  assert.deepEqual(clamp([900, -5], [800, 600]), [800, 0]);
});

test("a click or a thin slip of the pointer marks nothing", () => {
  assert.equal(isClick([10, 10, 300, 14]), true);
  assert.equal(isClick([10, 10, 15, 15]), false);
});

test("on a dense screen the rectangle covers the same part of the screenshot", () => {
  assert.deepEqual(inPixels(inFractions([200, 150, 400, 450], [800, 600]), 1600, 1200), [400, 300, 800, 900]);
});
