/** Calls between the extension's parts. Each part serves an object of functions, and its type is the contract. */
import type { Failure } from "../protocol";
import { asFailure, Refusal } from "./refusal";

type Service = Record<string, (...args: never[]) => unknown>;
type Remote<S extends Service> = {
  [Name in keyof S]: (...args: Parameters<S[Name]>) => Promise<Awaited<ReturnType<S[Name]>>>;
};
type Part = "background" | "content" | "offscreen";
type Call = { part: Part; name: string; args: never[] };
type Outcome = { value?: unknown; failure?: Failure };

/** A function that returns this leaves the answer to another frame. */
export const PASS = Symbol("pass") as never;

export function serve(part: Part, service: Service): void {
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

export function remote<S extends Service>(
  part: Part,
  send: (call: Call) => Promise<Outcome | undefined> = (call) => chrome.runtime.sendMessage(call),
): Remote<S> {
  const method =
    (name: string) =>
    async (...args: never[]) => {
      const outcome = await send({ part, name, args });
      if (!outcome) throw new Error(`Nothing answered ${name}.`);
      const { failure } = outcome;
      if (failure) throw new Refusal(failure.code, failure.message, failure.missing_languages);
      return outcome.value;
    };
  return new Proxy({}, { get: (_, name: string) => method(name) }) as Remote<S>;
}
