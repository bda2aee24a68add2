import { element } from "./dom";
import { say } from "./i18n";

export function passwordForm(unlock: (password: string) => Promise<unknown>): HTMLElement {
  const input = element("input", { type: "password", className: "grow", ariaLabel: say("password"), required: true });
  const verdict = element("p", { className: "error", role: "alert" });
  const submit = element("button", { className: "primary" }, say("unlock"));
  const onsubmit = (event: Event) => {
    event.preventDefault();
    unlock(input.value).catch(({ code, message }) => {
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
