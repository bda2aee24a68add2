/** The first page that a user sees: what works, what to mend, and a broken PDF to try. */
import { button, element, fill } from "../shared/dom";
import { say } from "../shared/i18n";
import { faint, heading, showPage } from "../shared/page";
import { type Check, checkFiles, checkHost, checkLanguages, checkSites } from "./checks";
import { showPairing } from "./pairing";
import { showSample } from "./sample";

const MARKS = { good: "✓", note: "!", broken: "✕" };

const verdict = element("h2", { className: "grow", ariaLive: "polite" });
const list = element("ul", { className: "stack card" });
const pairing = element("details");
const sample = element("section");
const again = button(say("checkAgain"), check);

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
  verdict.textContent = say("checking");
  const checks = await Promise.all([checkHost(), checkSites(changed), checkFiles()]);
  const hostAnswers = checks[0].state === "good";
  const all = hostAnswers ? [...checks, await checkLanguages()] : checks;
  fill(list, ...all.map(row));
  await showPairing(pairing, checks[0].pairingMayHelp === true, changed);
  verdict.textContent = say(all.some(({ state }) => state === "broken") ? "notReady" : "ready");
  if (hostAnswers) await showSample(sample);
}

const status = element("section", {}, element("div", { className: "row" }, verdict, again), list, pairing);
showPage(say("setupTitle"), heading(say("setupTitle")), status, sample);
void check();
