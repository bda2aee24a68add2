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
  { doubts, warnings, kept, left_out = [], grids = [], missing_languages }: Copy,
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
  const isGridDoubtful = grids.some((grid) => grid.is_doubtful);
  const mend: Offer[] = grids.length ? [{ label: say("mendTable"), action: "mending" }] : [];
  const others: Offer[] = [];
  if (doubts.length) others.push({ label: say("check"), action: "doubts" });
  else if (left_out.length) others.push({ label: say("putBack"), action: "whole" });
  // A notification has only the first.
  const [offer, otherOffer] = isGridDoubtful ? [...mend, ...others] : [...others, ...mend];
  const toCheck = [isGridDoubtful && say("checkTable"), doubts.length > 0 && charactersToCheck(doubts)].filter(Boolean);
  const state = toCheck.length || warnings.length ? "doubtful" : "fixed";
  return { state, title: [title, ...toCheck].join(" · "), detail, offer, ...(otherOffer && { otherOffer }) };
}
