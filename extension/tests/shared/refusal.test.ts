import assert from "node:assert/strict";
import { test } from "node:test";
import { asFailure, isSetupFault, Refusal } from "../../src/shared/refusal";

test("a refusal that the extension has words for is told in them", () => {
  assert.equal(new Refusal("no-text", "the host's words").message, "There is no text in that rectangle.");
});

test("any other refusal keeps the host's message", () => {
  assert.equal(new Refusal("damaged", "Page 3 is damaged.").message, "Page 3 is damaged.");
});

test("an unforeseen error is told with its own message", () => {
  assert.deepEqual(asFailure(new TypeError("odd")), { code: "failed", message: "odd", missing_languages: null });
  assert.equal(asFailure("thrown text").message, "thrown text");
});

test("only a fault of the installation leads to the set-up page", () => {
  const errors = [new Refusal("host-missing"), new Refusal("version"), new Refusal("password"), new Error("host-lost")];
  assert.deepEqual(errors.map(isSetupFault), [true, true, false, false]);
});
