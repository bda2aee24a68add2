import assert from "node:assert/strict";
import { test } from "node:test";
import { failureNotice, successNotice } from "../../../src/background/notices/wording";
import { say } from "../../../src/shared/i18n";
import { Refusal } from "../../../src/shared/refusal";
import { copyOf, doubtAt } from "../../fakes/factory";

const told = (rest) => successNotice(copyOf("text", rest), "Copy fixed");
const gist = ({ state, title, offer }) => [state, title, offer?.label];

test("a clean copy is told in two words", () => {
  assert.deepEqual(told({}), { state: "fixed", title: "Copy fixed", detail: undefined, offer: undefined });
});

test("doubts are counted in characters, and one that is missing counts too", () => {
  assert.deepEqual(gist(told({ doubts: [doubtAt(0, 1)] })), ["doubtful", "Copy fixed · 1 character to check", "Check"]);
  assert.equal(told({ doubts: [doubtAt(0, 2), doubtAt(3, 3)] }).title, "Copy fixed · 3 characters to check");
});

test("what was left out is named by its kind, without its text, and can be put back", () => {
  const left_out = ["footnote", "table", "footnote"].map((kind) => ({ kind, text: "private" }));
  const { detail, offer } = told({ left_out });
  assert.deepEqual([detail, offer.label], ["Left out: footnotes and a table", "Put it back"]);
});

test("a copy with a warning is never shown as simply fixed", () => {
  const { state, detail } = told({ warnings: ["Page 2 is damaged."] });
  assert.deepEqual([state, detail], ["doubtful", "Page 2 is damaged."]);
});

test("a missing language is offered by name, where that is known", () => {
  assert.deepEqual(gist(told({ kept: true, missing_languages: ["tha"] })), ["doubtful", say("notFixed"), "Add Thai"]);
  assert.equal(failureNotice(new Refusal("language", "", [])).offer.label, "Add a language");
});

test("each failure offers its own way out, if it has one", () => {
  const offers = ["no-bytes", "password", "host-missing", "damaged"].map(
    (code) => failureNotice(new Refusal(code)).offer?.label,
  );
  assert.deepEqual(offers, ["Copy an area", "Enter password", "Check the set-up", undefined]);
});
