import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { clipboard } from "../../../src/background/copy/clipboard";
import { letTimePass } from "../../fakes/browser";
import { systemClipboard } from "../../fakes/system-clipboard";

const [RAW, FIXED] = ["raw\r\ntext", "one\r\ntwo\r\n3"];

/** Whether the fix was written, or the code of its refusal. */
async function fix(milliseconds = 1000) {
  const outcome = clipboard.write("raw\ntext", { text: "one\ntwo\r\n3", html: "" }).catch((error) => error.code);
  await letTimePass(milliseconds);
  return outcome;
}

beforeEach(() => {
  clipboard.forget();
  systemClipboard.copy(RAW);
});

test("lines end in CRLF on Windows' clipboard, and are compared without it", async () => {
  assert.equal(await fix(), true);
  assert.equal(systemClipboard.text, FIXED);
  assert.equal(clipboard.read(), "one\ntwo\n3");
});

for (const command of ["copy", "paste"]) {
  test(`a fix gets through a clipboard that refuses to ${command} for a moment`, async () => {
    systemClipboard.refusals[command] = 3;
    assert.deepEqual([await fix(), systemClipboard.text], [true, FIXED]);
  });

  test(`a clipboard that goes on refusing to ${command} is reported, and keeps the copy`, async () => {
    systemClipboard.refusals[command] = 99;
    assert.deepEqual([await fix(), systemClipboard.text], ["clipboard-busy", RAW]);
  });
}

test("another try never overwrites a later copy", async () => {
  systemClipboard.refusals.copy = 1;
  const fixing = fix();
  systemClipboard.copy("later");
  assert.deepEqual([await fixing, systemClipboard.text], [false, "later"]);
});

test("a copy is noticed once", () => {
  assert.deepEqual(clipboard.look(), { text: "raw\ntext", html: "", repeated: false });
  assert.equal(clipboard.look(), null);
  assert.equal(clipboard.look(true).repeated, true);
});

test("a fixed copy is not fixed again, but the same selection copied again is", async () => {
  clipboard.look();
  await fix();
  assert.equal(clipboard.look(true), null);
  systemClipboard.copy(RAW);
  assert.equal(clipboard.look().text, "raw\ntext");
});

test("a fixed copy that a clipboard manager puts back without its mark is no new copy", async () => {
  clipboard.look();
  await fix(0);
  systemClipboard.copy(FIXED);
  assert.equal(clipboard.look(), null);
});

test("a picture that was copied meanwhile is left alone", async () => {
  systemClipboard.data = { "image/png": "a picture" };
  assert.equal(clipboard.look(), null);
  assert.deepEqual([await fix(), systemClipboard.data], [false, { "image/png": "a picture" }]);
});
