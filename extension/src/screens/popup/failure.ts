import type { Failure } from "../../protocol";
import { say } from "../../shared/i18n";
import { background } from "../../shared/messaging/background-service";
import type { Notice } from "../../shared/notice";
import { asRefusal, isSetupFault } from "../../shared/refusal";
import { button, element } from "../../shared/ui/dom";
import { whenMended } from "../../shared/ui/fault";
import { openSetup } from "../../shared/ui/page";
import { passwordForm } from "../../shared/ui/password-form";

/** Why the PDF can't be read, with the way out. */
export function failureView(failure: Failure, tabId: number, mended: () => void): HTMLElement {
  const { code, message } = failure;
  const needsSetup = isSetupFault(asRefusal(failure));
  if (needsSetup) whenMended(mended);
  return element(
    "div",
    { className: "stack" },
    element("h2", { className: "verdict failed" }, say(needsSetup ? "hostMissingTitle" : "cannotRead")),
    element("p", {}, message),
    needsSetup && button(say("openSetup"), () => openSetup().then(window.close), "primary"),
    code === "password" && passwordForm((password) => background.unlock(tabId, password).then(mended)),
  );
}

export function failedCopyView({ title, detail }: Notice): HTMLElement {
  return element(
    "div",
    { role: "alert" },
    element("h2", { className: "verdict failed" }, title),
    element("p", {}, detail),
  );
}
