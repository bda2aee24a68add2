import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { ask, releaseHost, whenHostIsBack } from "../../../src/background/host/client";
import { letTimePass } from "../../fakes/browser";
import { nativeHost, neverAnswer, refuse } from "../../fakes/native-host";

const HELLO = { type: "hello" };
const fix = (copied) => ask({ type: "fix", document: 1, copied });
const codeOf = (reply) => reply.catch((error) => error.code);

beforeEach(() => {
  nativeHost.answers.fix = ({ copied }) => ({ text: copied });
});

test("each copy gets its own answer, also when a later one is answered first", async () => {
  const slow = Promise.withResolvers();
  nativeHost.answers.fix = ({ copied }) => (copied === "slow" ? slow.promise : { text: copied });
  const first = fix("slow");
  assert.deepEqual(await fix("quick"), { text: "quick" });
  slow.resolve({ text: "at last" });
  assert.deepEqual(await first, { text: "at last" });
  assert.equal(nativeHost.starts, 1);
});

test("characters that are cut between two frames arrive whole", async () => {
  const text = "é日本語𝛼".repeat(9);
  assert.deepEqual(await fix(text), { text });
});

test("half a surrogate pair from a broken font doesn't spoil the request", async () => {
  assert.deepEqual(await fix("a\ud800b"), { text: "a\ufffdb" });
});

test("a PDF of several frames reaches the host whole", async () => {
  const bytes = Buffer.alloc(2 * 2 ** 20, "%PDF-é");
  await ask({ type: "open", viewer: "pdfium" }, new Blob([bytes]));
  assert.ok(nativeHost.commands("open")[0].attachment.equals(bytes));
});

test("the host's refusal is told in its words, with the languages that it lacks", async () => {
  nativeHost.answers.fix = refuse("language", "Thai is missing.", ["tha"]);
  await assert.rejects(fix("x"), { code: "language", message: "Thai is missing.", missingLanguages: ["tha"] });
});

test("when the host stops no copy is left waiting, and the next one starts it again", async () => {
  nativeHost.answers.fix = neverAnswer;
  const waiting = [fix("one"), fix("two")].map(codeOf);
  await letTimePass();
  nativeHost.crash();
  assert.deepEqual(await Promise.all(waiting), ["host-lost", "host-lost"]);
  assert.equal((await ask(HELLO)).version, "1.0");
});

for (const [error, code] of [
  ["Specified native messaging host not found.", "host-missing"],
  ["No such native application clearcopy", "host-missing"],
  ["Access to the specified native messaging host is forbidden.", "host-forbidden"],
  ["Native host has exited.", "host-lost"],
]) {
  test(`the browser's "${error}" is told as ${code}`, async () => {
    nativeHost.startError = error;
    await assert.rejects(ask(HELLO), { code });
  });
}

test("a host that gives no sign of life is reported as hung", async () => {
  Object.assign(nativeHost.answers, { fix: neverAnswer, hello: neverAnswer });
  const waiting = codeOf(fix("x"));
  await letTimePass(25_000);
  assert.equal(await waiting, "host-hung");
});

test("a long job is waited for, as long as the host answers greetings", async () => {
  const slow = Promise.withResolvers();
  nativeHost.answers.fix = () => slow.promise;
  const waiting = codeOf(fix("x"));
  await letTimePass(60_000);
  slow.resolve({ text: "done" });
  assert.deepEqual(await waiting, { text: "done" });
});

test("a host is let go only when it is not at work", async () => {
  const waiting = fix("x");
  releaseHost();
  assert.deepEqual(await waiting, { text: "x" });
  releaseHost();
  await ask(HELLO);
  assert.equal(nativeHost.starts, 2);
});

test("a host that is installed later is noticed without a restart", async () => {
  nativeHost.startError = "No such native application clearcopy";
  let isBack = false;
  void whenHostIsBack().then(() => {
    isBack = true;
  });
  await letTimePass(10_000);
  assert.equal(isBack, false);
  nativeHost.startError = undefined;
  await letTimePass(20_000);
  assert.equal(isBack, true);
});
