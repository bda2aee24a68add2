import type { PageDiagnosis } from "../../protocol";
import { say } from "../../shared/i18n";
import { element } from "../../shared/ui/dom";
import { faint } from "../../shared/ui/page";
import { type Finding, findingsOf } from "./findings";

function findingView({ verdict, where, reason }: Finding): HTMLElement {
  const title = element(
    "h2",
    { className: `verdict ${verdict}` },
    say(verdict),
    element("span", { className: "faint" }, ` · ${where}`),
  );
  return element("div", {}, title, verdict !== "healthy" && faint(reason), element("p", {}, say(`${verdict}Advice`)));
}

/** What is wrong with the pages analysed so far. */
export function diagnosisView(pages: PageDiagnosis[], pageCount: number): HTMLElement {
  const progress = pages.length < pageCount && faint(say("analysed", pages.length, pageCount));
  return element("div", { className: "stack findings" }, ...findingsOf(pages).map(findingView), progress);
}
