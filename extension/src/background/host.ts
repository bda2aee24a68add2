/** Owns the port to the native host, and matches replies to requests. */
import type { Answers, Failure, Frame, Protocol } from "../protocol";
import { decode, encode } from "../shared/base64";
import { say } from "../shared/i18n";
import { isRefusal, Refusal, SETUP_FAULTS } from "../shared/refusal";
import { type Link, openLink } from "./link";

export type Command = Protocol["command"];

const VERSION: Protocol["version"] = 1;
/** Bytes in a frame. Firefox slows down badly on frames of many megabytes. */
const CHUNK = 768 * 1024;
/** Milliseconds between greetings to a host that is at work, which answers them at once unless it hangs. */
const PULSE = 4000;
/** Enough for a first start under a virus scanner. Counted, since a clock runs on while the computer sleeps. */
const MISSED_PULSES = 5;
/** Milliseconds between tries of a host that is broken. After half a minute the browser would stop this script. */
const [FIRST_RETRY, LONGEST_RETRY] = [2000, 20_000];

const pending = new Map<number, PromiseWithResolvers<Frame[]> & { frames: Frame[] }>();
let port: Link | undefined;
let lastId = 0;
let pulse: ReturnType<typeof setInterval> | undefined;
let missedPulses = 0;
let comeback: Promise<void> | undefined;

function receive(frame: Frame): void {
  missedPulses = 0;
  const request = pending.get(frame.id);
  request?.frames.push(frame);
  if (!request || !frame.last) return;
  pending.delete(frame.id);
  request.resolve(request.frames);
}

function closed(code: string): void {
  const refusal = new Refusal(code);
  port = undefined;
  missedPulses = 0;
  for (const request of pending.values()) request.reject(refusal);
  pending.clear();
}

function feelPulse(): void {
  if (!pending.size) {
    clearInterval(pulse);
    pulse = undefined;
  } else if (++missedPulses < MISSED_PULSES) {
    ask({ type: "hello" }).catch(() => {});
  } else {
    port?.disconnect();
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
    port?.postMessage(frame);
  }
}

/** Sends a command, and gives its result with the file that came with it. */
export async function exchange<C extends Command>(command: C, attachment?: Blob) {
  const id = ++lastId;
  const request = { ...Promise.withResolvers<Frame[]>(), frames: [] };
  // A broken font can yield half a surrogate pair, which is not valid in the host's JSON.
  const wellFormed = (_: string, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value);
  const json = JSON.stringify({ ...command, language: say("language") }, wellFormed);
  port ??= openLink({ receive, closed });
  pending.set(id, request);
  pulse ??= setInterval(feelPulse, PULSE);
  const sending = send(id, new TextEncoder().encode(json), attachment);
  const [frames] = await Promise.all([request.promise, sending]).finally(() => pending.delete(id));
  const decoder = new TextDecoder();
  const body = frames.map((frame) => decoder.decode(decode(frame.body), { stream: true })).join("");
  const reply: { result: Answers[C["type"]]; error: Failure | null } = JSON.parse(body);
  if (reply.error) throw new Refusal(reply.error.code, reply.error.message, reply.error.missing_languages);
  return { result: reply.result, file: () => new Blob(frames.map((frame) => decode(frame.attachment))) };
}

export async function ask<C extends Command>(command: C, attachment?: Blob): Promise<Answers[C["type"]]> {
  return (await exchange(command, attachment)).result;
}

/** Settles once the host can read PDFs again. */
export function whenHostIsBack(): Promise<void> {
  const isBroken = (error: unknown) => isRefusal(error, ...SETUP_FAULTS);
  comeback ??= (async () => {
    let pause = FIRST_RETRY;
    do {
      await new Promise((resolve) => setTimeout(resolve, pause));
      pause = Math.min(pause * 1.25, LONGEST_RETRY);
      releaseHost();
    } while (await ask({ type: "self-test" }).then(() => false, isBroken));
    comeback = undefined;
  })();
  return comeback;
}

/** Ends the host, unless it is at work. The next command starts it again. */
export function releaseHost(): void {
  if (pending.size) return;
  port?.disconnect();
  port = undefined;
}
