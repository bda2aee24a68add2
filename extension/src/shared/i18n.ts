import type english from "../../static/_locales/en/messages.json";

export type Phrase = keyof typeof english;

const IS_MAC = navigator.userAgent.includes("Macintosh");

export function say(phrase: Phrase, ...values: (string | number)[]): string {
  const said = chrome.i18n.getMessage(phrase, values.map(String));
  // A value may be a PDF's own words.
  return IS_MAC && !values.length ? said.replaceAll("Ctrl+", "⌘") : said;
}

/** Of one of Tesseract's codes. */
export function languageName(code: string): string {
  return new Intl.DisplayNames(say("language"), { type: "language" }).of(code) ?? code;
}

export const isFormula = ({ source }: { source?: string }) => source === "formula";

/** A formula is checked as a whole, so its characters are not counted. */
export function charactersToCheck(doubts: readonly { start: number; end: number; source?: string }[]): string {
  const [count, formulas] = [
    countCharacters(doubts.filter((each) => !isFormula(each))),
    doubts.filter(isFormula).length,
  ];
  const characters = count === 1 ? say("checkOne") : say("checkMany", count);
  if (!formulas) return characters;
  const others = formulas === 1 ? say("checkFormula") : say("checkFormulas", formulas);
  return count ? `${characters} · ${others}` : others;
}

export function countCharacters(doubts: readonly { start: number; end: number }[]): number {
  return doubts.reduce((sum, { start, end }) => sum + Math.max(end - start, 1), 0);
}
