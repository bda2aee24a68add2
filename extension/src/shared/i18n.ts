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

export function charactersToCheck(doubts: readonly { start: number; end: number }[]): string {
  const count = countCharacters(doubts);
  return count === 1 ? say("checkOne") : say("checkMany", count);
}

export function countCharacters(doubts: readonly { start: number; end: number }[]): number {
  return doubts.reduce((sum, { start, end }) => sum + Math.max(end - start, 1), 0);
}
