/** Calls between the extension's parts. Each part serves an object of functions, whose interface is the contract. */

import type { Failure } from "../../protocol";
import { asFailure, asRefusal } from "../refusal";

type Service<S> = Record<keyof S, (...args: never[]) => unknown>;
/** A service as its callers see it. */
type Remote<S extends Service<S>> = {
  [Name in keyof S]: (...args: Parameters<S[Name]>) => Promise<Awaited<ReturnType<S[Name]>>>;
};
/** A service as its part provides it: each function may answer at once or later. */
export type Served<S extends Service<S>> = {
  [Name in keyof S]: (...args: Parameters<S[Name]>) => ReturnType<S[Name]> | Promise<ReturnType<S[Name]>>;
};
type Part = "background" | "content" | "offscreen";
type Call = { part: Part; name: string; args: never[] };
type Outcome = { value?: unknown; failure?: Failure };

/** A function that returns this leaves the answer to another frame. */
export const PASS = Symbol("pass") as never;

export function serve(part: Part, service: Record<string, (...args: never[]) => unknown>): void {
  chrome.runtime.onMessage.addListener((call: Call, sender, respond: (outcome: Outcome) => void) => {
    // Content scripts live in web pages' processes, so they may answer calls but not make them.
    const fromWebPage = sender.url !== undefined && !sender.url.startsWith(chrome.runtime.getURL(""));
    if (call.part !== part || fromWebPage) return false;
    const result = service[call.name]?.(...call.args);
    if (result === PASS) return false;
    Promise.resolve(result).then(
      (value) => respond({ value }),
      (error) => respond({ failure: asFailure(error) }),
    );
    return true;
  });
}

export function remote<S extends Service<S>>(
  part: Part,
  send: (call: Call) => Promise<Outcome | undefined> = (call) => chrome.runtime.sendMessage(call),
): Remote<S> {
  const method =
    (name: string) =>
    async (...args: never[]) => {
      const outcome = await send({ part, name, args });
      if (!outcome) throw new Error(`Nothing answered ${name}.`);
      if (outcome.failure) throw asRefusal(outcome.failure);
      return outcome.value;
    };
  return new Proxy({}, { get: (_, name: string) => method(name) }) as Remote<S>;
}
