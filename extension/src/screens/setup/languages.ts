/** The languages that scans are read in, and adding one. */

import { languageName, say } from "../../shared/i18n";
import { background } from "../../shared/messaging/background-service";
import { asFailure } from "../../shared/refusal";
import { button, element, fill } from "../../shared/ui/dom";
import { faint } from "../../shared/ui/page";
import { command } from "./checks";

/** Milliseconds between looks at a download. */
const REFRESH = 150;

/** What came of it. */
async function download(section: HTMLElement, code: string): Promise<HTMLElement> {
  const bar = element("progress", { className: "grow" });
  const label = element("label", { className: "card row" }, say("addingLanguage", languageName(code)), bar);
  fill(section, element("h2", {}, say("languagesTitle")), label);
  section.scrollIntoView({ block: "nearest" });
  const follow = async () => {
    const progress = await background.languageProgress(code).catch(() => null);
    if (progress?.received) bar.value = progress.received / progress.size;
  };
  const timer = setInterval(follow, REFRESH);
  try {
    await background.addLanguage(code);
    return element("strong", { className: "good", role: "status" }, say("languageAdded", languageName(code)));
  } catch (error) {
    return element("p", { className: "error", role: "alert" }, asFailure(error).message);
  } finally {
    clearInterval(timer);
  }
}

function picker(codes: string[], chosen: string | undefined, add: (code: string) => unknown): HTMLElement {
  const options = codes.map((code) =>
    element("option", { value: code, selected: code === chosen }, languageName(code)),
  );
  options.sort((one, other) => one.text.localeCompare(other.text));
  const prompt = element("option", { value: "" }, say("languageToAdd"));
  const list = element("select", { className: "grow", ariaLabel: say("languageToAdd") }, prompt, ...options);
  return element(
    "div",
    { className: "row" },
    list,
    button(say("downloadLanguage"), () => list.value && add(list.value)),
  );
}

/** `wanted` is downloaded first: the user has asked for it by name. */
export async function showLanguages(section: HTMLElement, wanted?: string): Promise<void> {
  let listed = await background.listLanguages();
  let outcome: HTMLElement | undefined;
  if (wanted && !listed.install_tesseract && listed.addable?.includes(wanted)) {
    outcome = await download(section, wanted);
    listed = await background.listLanguages();
  }
  const { languages, addable = [], install_tesseract: install } = listed;
  const names = new Intl.ListFormat(say("language")).format(languages.map(languageName));
  const adding = [picker(addable, wanted, (code) => showLanguages(section, code)), faint(say("downloadHint"))];
  fill(
    section,
    element("h2", {}, say("languagesTitle")),
    outcome,
    element("p", {}, install ? say("noTesseractCure") : names ? say("languagesRead", names) : say("builtInLanguages")),
    ...(install ? [command(install)] : adding),
  );
}
