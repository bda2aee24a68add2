/** What the user is told about a finished copy or a failure, and which way on is offered. */

import type { Copy } from "../../protocol";
import { charactersToCheck, languageName, say } from "../../shared/i18n";
import { leftOutSummary } from "../../shared/left-out";
import type { Notice, Offer } from "../../shared/notice";
import { asFailure, isSetupFault } from "../../shared/refusal";

function languageOffer([language]: string[]): Offer {
  const label = language ? say("addLanguage", languageName(language)) : say("addSomeLanguage");
  return { label, action: "language", language };
}

export function failureNotice(error: unknown): Notice {
  const { code, message, missing_languages } = asFailure(error);
  const notice: Notice = { state: "failed", title: say("notFixed"), detail: message };
  if (missing_languages) {
    notice.offer = languageOffer(missing_languages);
  } else if (["no-bytes", "copy-not-found", "ambiguous-copy"].includes(code)) {
    notice.offer = { label: say("copyArea"), action: "rectangle" };
  } else if (code === "password") {
    notice.offer = { label: say("enterPassword"), action: "popup" };
  } else if (isSetupFault(error)) {
    notice.offer = { label: say("openSetup"), action: "setup" };
  }
  return notice;
}

export function successNotice(
  { doubts, warnings, kept, left_out = [], missing_languages }: Copy,
  title: string,
): Notice {
  const detail = [...warnings, leftOutSummary(left_out)].filter(Boolean).join("\n") || undefined;
  if (missing_languages) {
    return {
      state: "doubtful",
      title: kept ? say("notFixed") : title,
      detail,
      offer: languageOffer(missing_languages),
    };
  }
  if (kept) return { state: "doubtful", title: say("notFixed"), detail };
  if (doubts.length) {
    const offer = { label: say("check"), action: "doubts" } as const;
    return { state: "doubtful", title: `${title} · ${charactersToCheck(doubts)}`, detail, offer };
  }
  const offer = left_out.length ? ({ label: say("putBack"), action: "whole" } as const) : undefined;
  return { state: warnings.length ? "doubtful" : "fixed", title, detail, offer };
}
