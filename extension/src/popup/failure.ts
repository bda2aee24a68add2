import type { Failure } from "../protocol";
import { element } from "../shared/dom";
import { say } from "../shared/i18n";
import type { Notice } from "../shared/notice";
import { background } from "../shared/page";

function passwordForm(tabId: number, unlocked: () => void): HTMLElement {
  const input = element("input", { type: "password", className: "grow", ariaLabel: say("password"), required: true });
  const verdict = element("p", { className: "error", role: "alert" });
  const submit = element("button", { className: "primary" }, say("unlock"));
  const onsubmit = (event: Event) => {
    event.preventDefault();
    background.unlock(tabId, input.value).then(unlocked, ({ code, message }) => {
      verdict.textContent = code === "password" ? say("wrongPassword") : message;
      input.select();
    });
  };
  setTimeout(() => input.focus());
  return element(
    "form",
    { className: "stack", onsubmit },
    element("div", { className: "row" }, input, submit),
    verdict,
  );
}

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
    code === "password" && passwordForm(tabId, mended),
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
