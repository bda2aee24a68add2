import type english from "../../static/_locales/en/messages.json";

export type Phrase = keyof typeof english;

export function say(phrase: Phrase, ...values: (string | number)[]): string {
  return chrome.i18n.getMessage(phrase, values.map(String));
}

export function charactersToCheck(doubts: readonly { start: number; end: number }[]): string {
  const count = countCharacters(doubts);
  return count === 1 ? say("checkOne") : say("checkMany", count);
}

export function countCharacters(doubts: readonly { start: number; end: number }[]): number {
  return doubts.reduce((sum, { start, end }) => sum + Math.max(end - start, 1), 0);
}
