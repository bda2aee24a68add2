import { say } from "../i18n";
import { element } from "./dom";

export function passwordForm(unlock: (password: string) => Promise<unknown>): HTMLElement {
  const input = element("input", { type: "password", className: "grow", ariaLabel: say("password") });
  const verdict = element("p", { className: "error", role: "alert" });
  // Enter clicks the button too. A form that is submitted, or goes while it is filled, has Firefox offer to store it.
  const onclick = (event: Event) => {
    event.preventDefault();
    unlock(input.value).catch(({ code, message }) => {
      verdict.textContent = code === "password" ? say("wrongPassword") : message;
      input.focus();
    });
    input.value = "";
  };
  const submit = element("button", { className: "primary", onclick }, say("unlock"));
  setTimeout(() => input.focus());
  return element("form", { className: "stack" }, element("div", { className: "row" }, input, submit), verdict);
}
