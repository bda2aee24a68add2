/** Owns the connection to the native host, and matches replies to requests. */

import type { Answers, Failure, Frame, Protocol } from "../../protocol";
import { decode, encode } from "../../shared/base64";
import { say } from "../../shared/i18n";
import { asRefusal, isSetupFault, Refusal } from "../../shared/refusal";
import { type Connection, openConnection } from "./connection";

export type Command = Protocol["command"];

const VERSION: Protocol["version"] = 1;
/** Bytes in a frame. Firefox slows down badly on frames of many megabytes. */
const CHUNK = 768 * 1024;
/** Milliseconds between greetings to a host that is at work, which answers them at once unless it hangs. */
const PING_INTERVAL = 4000;
/** Enough for a first start under a virus scanner. Counted, since a clock runs on while the computer sleeps. */
const MOST_MISSED_PINGS = 5;
/** Milliseconds between tries of a host that is broken. After half a minute the browser would stop this script. */
const [FIRST_RETRY, LONGEST_RETRY] = [2000, 20_000];

const pending = new Map<number, PromiseWithResolvers<Frame[]> & { frames: Frame[] }>();
let connection: Connection | undefined;
let lastId = 0;
let pingTimer: ReturnType<typeof setInterval> | undefined;
let missedPings = 0;
let recovery: Promise<void> | undefined;

function receive(frame: Frame): void {
  missedPings = 0;
  const request = pending.get(frame.id);
  request?.frames.push(frame);
  if (!request || !frame.last) return;
  pending.delete(frame.id);
  request.resolve(request.frames);
}

function closed(code: string): void {
  const refusal = new Refusal(code);
  connection = undefined;
  missedPings = 0;
  for (const request of pending.values()) request.reject(refusal);
  pending.clear();
}

function ping(): void {
  if (!pending.size) {
    clearInterval(pingTimer);
    pingTimer = undefined;
  } else if (++missedPings < MOST_MISSED_PINGS) {
    ask({ type: "hello" }).catch(() => {});
  } else {
    connection?.disconnect();
    closed("host-hung");
  }
}

/** Only a file is a Blob: in Chromium each use of one is a trip to another process, which a copy would wait for. */
async function send(id: number, body: Uint8Array, attachment?: Blob): Promise<void> {
  const size = Math.max(body.length, attachment?.size ?? 0);
  for (let start = 0; start < size; start += CHUNK) {
    const part = (whole?: Blob | Uint8Array) => (whole ? encode(whole.slice(start, start + CHUNK)) : "");
    const last = start + CHUNK >= size;
    const frame: Frame = { version: VERSION, id, body: await part(body), attachment: await part(attachment), last };
    if (!pending.has(id)) return;
    connection?.postMessage(frame);
  }
}

/** Sends a command, and gives its result with the file that came with it. */
export async function exchange<C extends Command>(command: C, attachment?: Blob) {
  const id = ++lastId;
  const request = { ...Promise.withResolvers<Frame[]>(), frames: [] };
  // A broken font can yield half a surrogate pair, which is not valid in the host's JSON.
  const wellFormed = (_: string, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value);
  const json = JSON.stringify({ ...command, language: say("language") }, wellFormed);
  connection ??= openConnection({ receive, closed });
  pending.set(id, request);
  pingTimer ??= setInterval(ping, PING_INTERVAL);
  const sending = send(id, new TextEncoder().encode(json), attachment);
  const [frames] = await Promise.all([request.promise, sending]).finally(() => pending.delete(id));
  const decoder = new TextDecoder();
  const body = frames.map((frame) => decoder.decode(decode(frame.body), { stream: true })).join("");
  const reply: { result: Answers[C["type"]]; error: Failure | null } = JSON.parse(body);
  if (reply.error) throw asRefusal(reply.error);
  return { result: reply.result, file: () => new Blob(frames.map((frame) => decode(frame.attachment))) };
}

export async function ask<C extends Command>(command: C, attachment?: Blob): Promise<Answers[C["type"]]> {
  return (await exchange(command, attachment)).result;
}

/** Settles once the host can read PDFs again. */
export function whenHostIsBack(): Promise<void> {
  recovery ??= (async () => {
    let pause = FIRST_RETRY;
    do {
      await new Promise((resolve) => setTimeout(resolve, pause));
      pause = Math.min(pause * 1.25, LONGEST_RETRY);
      releaseHost();
    } while (await ask({ type: "self-test" }).then(() => false, isSetupFault));
    recovery = undefined;
  })();
  return recovery;
}

/** Ends the host, unless it is at work. The next command starts it again. */
export function releaseHost(): void {
  if (pending.size) return;
  connection?.disconnect();
  connection = undefined;
}
