import { say } from "../../shared/i18n";
import { background } from "../../shared/messaging/background-service";
import { button, element, fill } from "../../shared/ui/dom";
import { command } from "./checks";

function form(paired: () => void): HTMLElement {
  const input = element("input", { type: "text", className: "grow", required: true, autocomplete: "off" });
  input.spellcheck = false;
  const verdict = element("p", { className: "error", role: "alert" });
  const onsubmit = (event: Event) => {
    event.preventDefault();
    verdict.textContent = "";
    background.pair(input.value).then(paired, ({ message }) => {
      verdict.textContent = message;
      input.select();
    });
  };
  const label = element("label", { className: "row grow" }, say("pairingCode"), input);
  const row = element("div", { className: "row" }, label, element("button", { className: "primary" }, say("pair")));
  return element("form", { className: "stack", onsubmit }, row, verdict);
}

/** Folded away unless it may be the cure, since most browsers never need it. */
export async function showPairing(section: HTMLDetailsElement, mayHelp: boolean, changed: () => void) {
  const isPaired = await background.isPaired();
  const forget = button(say("unpair"), () => background.unpair().then(changed));
  const steps = [element("p", {}, say("pairingHint")), command("clearcopy serve --at-login"), form(changed)];
  // Only Linux has such browsers.
  section.hidden = !isPaired && !navigator.userAgent.includes("Linux");
  section.open = mayHelp;
  fill(
    section,
    element("summary", {}, say(isPaired ? "isPaired" : "pairingTitle")),
    element("div", { className: "stack" }, ...(isPaired && !mayHelp ? [] : steps), isPaired && forget),
  );
}
