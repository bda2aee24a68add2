import type { PageDiagnosis, Verdict } from "../../protocol";
import { say } from "../../shared/i18n";

/** The pages that share a verdict. */
export interface Finding {
  verdict: Verdict;
  where: string;
  /** That of the first of them. */
  reason: string;
}

/** "1–3, 7" */
function ranges(numbers: number[]): string {
  const starts = numbers.filter((number) => !numbers.includes(number - 1));
  const ends = numbers.filter((number) => !numbers.includes(number + 1));
  return starts.map((start, index) => (start === ends[index] ? start : `${start}–${ends[index]}`)).join(", ");
}

/** The worst first. */
export function findingsOf(pages: PageDiagnosis[]): Finding[] {
  return (["broken", "scanned", "healthy"] as const).flatMap((verdict) => {
    const alike = pages.filter((page) => page.verdict === verdict);
    const where = say(alike.length === 1 ? "page" : "pages", ranges(alike.map(({ page }) => page)));
    return alike[0] ? [{ verdict, where, reason: alike[0].reason }] : [];
  });
}
