import type { Failure } from "../protocol";
import { type Phrase, say } from "./i18n";

const PHRASES: Record<string, Phrase> = {
  "host-missing": "hostMissing",
  "host-forbidden": "hostForbidden",
  "host-lost": "hostLost",
  "host-hung": "hostHung",
  "server-off": "serverOff",
  "not-paired": "notPaired",
  "wrong-code": "wrongCode",
  "no-bytes": "noBytes",
  "no-screenshot": "noScreenshot",
  "no-text": "noText",
  "copy-not-found": "copyNotFound",
  "ambiguous-copy": "ambiguousCopy",
  signature: "signed",
  password: "needsPassword",
};

/** The refusals whose cure is on the set-up page. */
const SETUP_FAULTS = [
  "host-missing",
  "host-forbidden",
  "host-lost",
  "host-hung",
  "installation",
  "server-off",
  "not-paired",
  "version",
];

/** A reason not to act. Codes that the extension has no words for keep the host's message, which names the cause. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message = "",
    readonly missingLanguages?: string[] | null,
  ) {
    const phrase = PHRASES[code];
    super(phrase ? say(phrase) : message);
  }
}

export function asFailure(error: unknown): Failure {
  return {
    code: error instanceof Refusal ? error.code : "failed",
    message: error instanceof Error ? error.message : String(error),
    missing_languages: error instanceof Refusal ? error.missingLanguages : null,
  };
}

export function asRefusal({ code, message, missing_languages }: Failure): Refusal {
  return new Refusal(code, message, missing_languages);
}

export function isRefusal(error: unknown, ...codes: string[]): boolean {
  return error instanceof Refusal && codes.includes(error.code);
}

export function isSetupFault(error: unknown): boolean {
  return isRefusal(error, ...SETUP_FAULTS);
}
