import type { Failure } from "../protocol";
import { button, element } from "../shared/dom";
import { whenMended } from "../shared/fault";
import { say } from "../shared/i18n";
import type { Notice } from "../shared/notice";
import { background, openSetup } from "../shared/page";
import { passwordForm } from "../shared/password";
import { SETUP_FAULTS } from "../shared/refusal";

/** Why the PDF can't be read, with the way out. */
export function failureView({ code, message }: Failure, tabId: number, mended: () => void): HTMLElement {
  const isSetupFault = SETUP_FAULTS.includes(code);
  if (isSetupFault) whenMended(mended);
  return element(
    "div",
    { className: "stack" },
    element("h2", { className: "verdict failed" }, say(isSetupFault ? "hostMissingTitle" : "cannotRead")),
    element("p", {}, message),
    isSetupFault && button(say("openSetup"), () => openSetup().then(window.close), "primary"),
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
