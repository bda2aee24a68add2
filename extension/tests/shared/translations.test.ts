import assert from "node:assert/strict";
import { test } from "node:test";
import english from "../../static/_locales/en/messages.json";
import french from "../../static/_locales/fr/messages.json";

const placeholders = (phrases) =>
  Object.fromEntries(Object.entries(phrases).map(([name, { message }]) => [name, message.match(/\$\d?/g)?.sort()]));

test("every phrase is translated with the same placeholders", () => {
  assert.deepEqual(placeholders(french), placeholders(english));
});
