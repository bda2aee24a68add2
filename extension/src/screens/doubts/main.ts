/** Each doubtful character of the last copy, beside its picture from the page. */
import type { Doubt } from "../../protocol";
import { charactersToCheck, isFormula, say } from "../../shared/i18n";
import { background } from "../../shared/messaging/background-service";
import { button, element } from "../../shared/ui/dom";
import { faultView } from "../../shared/ui/fault";
import { faint, heading, markedText, picture, showPage } from "../../shared/ui/page";
import { comparison } from "./formula";

/** Characters of the copy that are shown: some pages. */
const PREVIEW = 20_000;

const copyName = location.hash.slice(1);

function doubtForm(doubt: Doubt, guess: string, png: string, everywhere: boolean, index: number): HTMLElement {
  const input = element("input", { type: "text", value: guess, ariaLabel: say("readsAs"), spellcheck: false });
  const problem = element("p", { className: "error", role: "alert" });
  input.onfocus = () => input.select();
  const onsubmit = (event: Event) => {
    event.preventDefault();
    background.correct(copyName, doubt, input.value).then(
      () => show(index),
      (error) => problem.replaceChildren(error.message),
    );
  };
  const reach = faint(`${say("page", doubt.page)} · ${say(everywhere ? "appliesEverywhere" : "appliesHere")}`);
  return element(
    "form",
    { className: isFormula(doubt) ? "card row formula" : "card row", onsubmit },
    isFormula(doubt) ? comparison(png, doubt.mathml) : picture(png, say("onThePage")),
    input,
    element("button", { className: "primary" }, say("confirm")),
    element(
      "div",
      { className: "grow" },
      doubt.note && element("p", { className: "note" }, doubt.note),
      reach,
      problem,
    ),
  );
}

async function show(focus: number): Promise<void> {
  const found = await background.listDoubts(copyName);
  if (!found) return showPage("Clearcopy", heading(say("nothingToCheck")), faint(say("copyGone")));
  const { copy, doubts, pictures, stores, inLatex } = found;
  const characters = [...copy.text];
  const forms = doubts.slice(0, pictures.length).map((doubt, index) => {
    const guess = (inLatex && doubt.latex) || characters.slice(doubt.start, doubt.end).join("");
    return doubtForm(doubt, guess, pictures[index] ?? "", stores && doubt.shape !== "", index);
  });
  const title = forms.length ? charactersToCheck(copy.doubts) : say("nothingToCheck");
  const hint = !forms.length ? "allChecked" : copy.doubts.every(isFormula) ? "checkFormulaHint" : "checkHint";
  const back = button(say("backToPdf"), window.close.bind(window), forms.length ? "" : "primary");
  showPage(
    title,
    heading(title, back),
    element("section", {}, faint(say(hint)), ...forms),
    element("section", {}, element("h2", {}, say("yourCopy")), markedText(copy, PREVIEW)),
  );
  ((forms[focus] ?? forms[0])?.querySelector("input") ?? back).focus();
}

function start(): void {
  show(0).catch((error) => showPage("Clearcopy", heading(say("cannotRead")), faultView(error, start)));
}

start();
