import type { Failure } from "../protocol";
import { element } from "../shared/dom";
import { say } from "../shared/i18n";
import type { Notice } from "../shared/notice";
import { background } from "../shared/page";
import { passwordForm } from "../shared/password";

function installSteps(): HTMLElement {
  const command = (text: string) => element("code", { className: "card" }, text);
  const steps = [say("installFrom"), command("pipx install ."), say("installRegister"), command("clearcopy install")];
  return element("div", { className: "stack" }, ...steps);
}

/** Why the PDF can't be read, with the way out. */
export function failureView({ code, message }: Failure, tabId: number, mended: () => void): HTMLElement {
  const missing = code === "host-missing";
  return element(
    "div",
    { className: "stack" },
    element("h2", { className: "verdict failed" }, say(missing ? "hostMissingTitle" : "cannotRead")),
    missing ? installSteps() : element("p", {}, message),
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
