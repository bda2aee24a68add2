import assert from "node:assert/strict";
import { test } from "node:test";
import { PASS, remote, serve } from "../../src/shared/messaging/calls";
import { joinSlices, sliceOf } from "../../src/shared/messaging/file-slices";
import { Refusal } from "../../src/shared/refusal";
import { sendMessage } from "../fakes/browser";

test("a refusal reaches a screen with its code, its words and the missing languages", async () => {
  serve("background", { read: () => Promise.reject(new Refusal("language", "Thai is missing.", ["tha"])) });
  const expected = { code: "language", message: "Thai is missing.", missingLanguages: ["tha"] };
  await assert.rejects(remote("background").read(), expected);
});

test("a web page's process can't ask anything of the background", async () => {
  serve("background", { secret: () => "the last copy" });
  const fromWebPage = remote("background", (call) => sendMessage(call, { url: "https://example.org/" }));
  await assert.rejects(fromWebPage.secret(), /Nothing answered/);
  assert.equal(await remote("background").secret(), "the last copy");
});

test("a frame that passes leaves the answer to another", async () => {
  serve("offscreen", { who: () => "another part" });
  serve("content", { who: () => PASS });
  serve("content", { who: () => "the second frame" });
  assert.equal(await remote("content").who(), "the second frame");
});

test("a PDF that is too large for one message arrives whole", async () => {
  const bytes = Buffer.alloc(5 * 2 ** 20, "%PDF-é");
  const arrived = await joinSlices((index) => sliceOf(new Blob([bytes]), index));
  assert.ok(bytes.equals(Buffer.from(await arrived.arrayBuffer())));
});
