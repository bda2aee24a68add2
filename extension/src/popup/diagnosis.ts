import type { PageDiagnosis, Verdict } from "../protocol";
import { element } from "../shared/dom";
import { say } from "../shared/i18n";
import { faint } from "../shared/page";

/** "1–3, 7" */
function ranges(numbers: number[]): string {
  const starts = numbers.filter((number) => !numbers.includes(number - 1));
  const ends = numbers.filter((number) => !numbers.includes(number + 1));
  return starts.map((start, index) => (start === ends[index] ? start : `${start}–${ends[index]}`)).join(", ");
}

function finding(verdict: Verdict, pages: PageDiagnosis[]): HTMLElement {
  const numbers = ranges(pages.map(({ page }) => page));
  const where = say(pages.length === 1 ? "page" : "pages", numbers);
  const title = element(
    "h2",
    { className: `verdict ${verdict}` },
    say(verdict),
    element("span", { className: "faint" }, ` · ${where}`),
  );
  return element(
    "div",
    {},
    title,
    verdict !== "healthy" && faint(pages[0]?.reason ?? ""),
    element("p", {}, say(`${verdict}Advice`)),
  );
}

/** What is wrong with the pages analysed so far, the worst first. */
export function diagnosisView(pages: PageDiagnosis[], pageCount: number): HTMLElement {
  const findings = (["broken", "scanned", "healthy"] as const)
    .map((verdict) => ({ verdict, alike: pages.filter((page) => page.verdict === verdict) }))
    .filter(({ alike }) => alike.length)
    .map(({ verdict, alike }) => finding(verdict, alike));
  const progress = pages.length < pageCount && faint(say("analysed", pages.length, pageCount));
  return element("div", { className: "stack findings" }, ...findings, progress);
}
