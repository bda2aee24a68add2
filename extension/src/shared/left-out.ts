import type { LeftOut } from "../protocol";
import { type Phrase, say } from "./i18n";

const NAMES: Record<LeftOut["kind"], Phrase> = {
  footnote: "leftFootnotes",
  "running-head": "leftRunningHeads",
  figure: "leftFigures",
  table: "leftTables",
};

/** Names the kinds of thing that a copy passed over, without any of their text. */
export function leftOutSummary(leftOut: LeftOut[]): string {
  const names = new Set(leftOut.map(({ kind }) => say(NAMES[kind])));
  return names.size ? say("leftOut", new Intl.ListFormat(say("language")).format(names)) : "";
}
