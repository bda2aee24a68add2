import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { beforeEach, test } from "node:test";
import { ask } from "../../../src/background/host/client";
import { loadPairing, pair, unpair } from "../../../src/background/host/pairing";
import { browser } from "../../fakes/browser";

const CODE = "8765-ABCD-2345-EFGH-6789";
const NOT_PAIRED = 4401;

/** `kind` is the host's server, another program that poses as it, or nothing at all. */
let server: { kind: "host" | "impostor" | "off"; opened: string[]; heard: string[] };

/** Plays the server's half of the handshake in memory. */
globalThis.WebSocket = class {
  static CLOSED = 3;

  constructor(address) {
    server.opened.push(address);
    setImmediate(() => (server.kind === "off" ? this.onclose({ code: 1006 }) : this.#say({ clearcopy: "challenge" })));
  }

  send(message) {
    server.heard.push(message);
    const { nonce, proof } = JSON.parse(message);
    const signed = (role) => createHmac("sha256", CODE).update(`${role} 8765 challenge ${nonce}`).digest("hex");
    server.secret = signed("secret");
    setImmediate(() => {
      if (server.kind === "impostor") this.#say({ proof });
      else if (proof === signed("extension")) this.#say({ proof: signed("host") });
      else this.onclose({ code: NOT_PAIRED });
    });
  }

  close() {}

  #say(message) {
    this.onmessage({ data: JSON.stringify(message) });
  }
};

beforeEach(() => {
  server = { kind: "host", opened: [], heard: [] };
});

test("the right code pairs the browser, in whatever case and spacing it is typed", async () => {
  await pair(` ${CODE.toLowerCase().replaceAll("-", " - ")}\n`);
  assert.deepEqual(browser.stored.pairing, { version: 1, port: 8765, secret: server.secret });
  assert.deepEqual(server.opened, ["ws://127.0.0.1:8765"]);
});

test("neither the code nor the secret is ever sent", async () => {
  await pair(CODE);
  assert.equal(server.heard.length, 1);
  assert.doesNotMatch(server.heard[0], new RegExp(`ABCD|${server.secret}`));
});

test("what can't be a code is refused without opening a socket", async () => {
  for (const typed of ["", "8765", CODE.slice(0, -1), CODE.replace("8765", "99999")]) {
    await assert.rejects(pair(typed), { code: "wrong-code" });
  }
  assert.deepEqual(server.opened, []);
});

test("a code that the server doesn't know is called wrong", async () => {
  await assert.rejects(pair(CODE.replace("ABCD", "DCBA")), { code: "wrong-code" });
  assert.equal(await loadPairing(), null);
});

test("the server is called off if nothing answers, or something that can't prove to be it", async () => {
  for (const kind of ["off", "impostor"]) {
    server.kind = kind;
    await assert.rejects(pair(CODE), { code: "server-off" });
  }
  assert.equal(await loadPairing(), null);
});

test("a corrupt pairing counts as none", async () => {
  for (const pairing of ["junk", null, { version: 2, port: 1, secret: "s" }, { version: 1, port: "1", secret: "s" }]) {
    browser.stored = { pairing };
    assert.equal(await loadPairing(), null);
  }
});

test("a pairing that the server has forgotten is reported, and without it the native host is used", async () => {
  browser.stored = { pairing: { version: 1, port: 8765, secret: "forgotten" } };
  await assert.rejects(ask({ type: "hello" }), { code: "not-paired" });
  await unpair();
  assert.equal((await ask({ type: "hello" })).version, "1.0");
  assert.equal(server.opened.length, 1);
});
