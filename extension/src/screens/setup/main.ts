/** The first page that a user sees: what works, what to mend, and a broken PDF to try. */

import { say } from "../../shared/i18n";
import { button, element, fill } from "../../shared/ui/dom";
import { whenMended } from "../../shared/ui/fault";
import { faint, heading, showPage } from "../../shared/ui/page";
import { type Check, checkFiles, checkHost, checkPin, checkReading, checkSites } from "./checks";
import { showLanguages } from "./languages";
import { showPairing } from "./pairing";
import { showSample } from "./sample";

const MARKS = { good: "✓", note: "!", broken: "✕" };

const verdict = element("h2", { className: "grow", ariaLive: "polite" });
const list = element("ul", { className: "stack card" });
const pairing = element("details");
const languages = element("section");
const sample = element("section");
const again = button(say("checkAgain"), check);
let checksBegun = 0;

function row({ state, title, cure = [] }: Check): HTMLElement {
  const mark = element("span", { className: `mark ${state}`, ariaHidden: "true" }, MARKS[state]);
  const steps = cure.map((step) => (typeof step === "string" ? faint(step) : step));
  const words = element("div", { className: "stack grow" }, element(cure.length ? "strong" : "p", {}, title), ...steps);
  return element("li", { className: "row" }, mark, words);
}

/** What had the keyboard is about to be replaced. */
function changed(): void {
  again.focus();
  void check();
}

async function check(): Promise<void> {
  const mine = ++checksBegun;
  verdict.textContent = say("checking");
  const [host, ...others] = await Promise.all([checkHost(), checkSites(changed), checkFiles(), checkPin()]);
  if (mine !== checksBegun) return;
  fill(list, ...[host, ...others].map(row));
  await showPairing(pairing, host.pairingMayHelp === true, changed);
  const all = [host, ...others];
  if (host.state === "good") {
    // What makes these fail makes the reading fail too, which names it.
    void Promise.allSettled([showSample(sample), showLanguages(languages, takeWantedLanguage())]);
    all.push(await checkReading());
    if (mine !== checksBegun) return;
    list.append(...all.slice(-1).map(row));
  }
  verdict.textContent = say(all.some(({ state }) => state === "broken") ? "notReady" : "ready");
  if (all.some(({ isHostFault }) => isHostFault)) whenMended(() => mine === checksBegun && check());
}

/** A notice's button names one. Only once, so that reloading the page downloads nothing. */
function takeWantedLanguage(): string | undefined {
  const code = new URLSearchParams(location.search).get("language") ?? undefined;
  history.replaceState(null, "", location.pathname);
  return code;
}

const checks = element("section", {}, element("div", { className: "row" }, verdict, again), list, pairing);
const column = new URLSearchParams(location.search).has("language") ? [languages, checks] : [checks, languages];
showPage(say("setupTitle"), heading(say("setupTitle")), element("div", { className: "column" }, ...column), sample);
void check();
