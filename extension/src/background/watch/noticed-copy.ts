/** Replaces a copy that the viewer has made with what the page shows, now or once whatever prevents it is mended. */

import { say } from "../../shared/i18n";
import type { Contents } from "../../shared/page-clipboard";
import { isRefusal, isSetupFault, Refusal } from "../../shared/refusal";
import { type Format, loadSettings } from "../../shared/settings";
import { clipboard } from "../copy/clipboard";
import { deliver } from "../copy/last-copy";
import { selectionReader } from "../copy/requested-copy";
import { whenHostIsBack } from "../host/client";
import { reportOutcome } from "../notices/report-outcome";
import { successNotice } from "../notices/wording";
import { findOrigin } from "./find-origin";
import type { CopyOrigin } from "./origin";

interface Noticed extends CopyOrigin {
  original: Contents;
}

/** The latest copy, while it is being fixed, and for as long as it stays as the browser made it. */
let unfixed: Noticed | undefined;
let isBeingFixed = false;
let turn = 0;

/** Null if no PDF holds the copy. Several may, as long as it reads the same in each. */
async function findCopy({ pdfs, original, certainty }: Noticed, format: Format) {
  const answers = await Promise.allSettled(
    pdfs.map(async (pdf) => {
      const read = selectionReader(pdf, original.text, format);
      return { pdf, read, copy: await read({}) };
    }),
  );
  const found = answers.filter((answer) => answer.status === "fulfilled").map(({ value }) => value);
  if (new Set(found.map(({ copy }) => copy.text)).size > 1) throw new Refusal("ambiguous-copy");
  if (found[0]) return found[0];
  const refusals = answers.filter((answer) => answer.status === "rejected").map(({ reason }) => reason);
  const refusal = refusals.find((each) => !isRefusal(each, "copy-not-found"));
  if (refusal || certainty === "certain") throw refusal ?? refusals[0];
  return null;
}

/** A copy whose characters were right is silent, unless it has a table. */
async function replace(noticed: Noticed, expected: string, isCurrent: () => boolean) {
  const { format, brokenOnly } = await loadSettings();
  const found = await findCopy(noticed, format);
  if (!isCurrent()) return null;
  // In Firefox nothing but its being this PDF's gibberish speaks for a copy that is only possible.
  const needsProof = BROWSER === "firefox" && noticed.certainty === "possible";
  if (!found || (needsProof && !found.copy.repaired)) {
    unfixed = undefined;
    return null;
  }
  const { copy } = found;
  const wanted = copy.text && !copy.kept && (copy.repaired || !brokenOnly);
  if (wanted) {
    const delivered = await deliver({ ...found, original: noticed.original, format, how: {} }, expected);
    if (unfixed === noticed) unfixed = undefined;
    if (!delivered) return null;
  }
  // A copy that stays as the browser made it has no cells to mend or to warn of.
  const told = wanted
    ? copy
    : { ...copy, grids: [], warnings: copy.warnings.filter((each) => !copy.grid_warnings?.includes(each)) };
  const offers = told.grids?.length || (wanted && copy.left_out?.length);
  const noteworthy = copy.repaired || copy.doubts.length || told.warnings.length || offers;
  return noteworthy ? successNotice(told, say(copy.repaired ? "fixed" : "copied")) : null;
}

/** The same text copied again changes nothing on the clipboard, so a failure must leave a way to another try. */
async function prepareAnotherTry(noticed: Noticed, error: unknown): Promise<void> {
  if (isSetupFault(error)) {
    void whenHostIsBack().then(() => (unfixed === noticed ? redoUnfixedCopy() : undefined));
  } else if (!isRefusal(error, "password")) {
    unfixed = undefined;
    if (noticed.certainty === "possible" || isRefusal(error, "clipboard-busy")) return;
    // The next copy will lack the mark that this adds. The first failure is the one to tell.
    await clipboard.write(noticed.original.text, noticed.original).catch(() => {});
  }
}

async function fix(noticed: Noticed, expected: string): Promise<void> {
  const tabId = noticed.pdfs[0]?.viewer.tabId ?? -1;
  const work = (isCurrent: () => boolean) =>
    replace(noticed, expected, isCurrent).catch(async (error) => {
      if (await noticed.isDenied) return null;
      if (isCurrent()) await prepareAnotherTry(noticed, error);
      if (noticed.certainty === "possible") return null;
      throw error;
    });
  unfixed = noticed;
  isBeingFixed = true;
  await reportOutcome(tabId, work, noticed.certainty !== "certain");
  if (unfixed === noticed) isBeingFixed = false;
}

/** After Ctrl+C in one of the tabs. A key that is held down repeats a copy faster than it can be fixed. */
export async function fixNoticedCopy(
  tabs: chrome.tabs.Tab[],
  { repeated, ...original }: Contents & { repeated: boolean },
  witnessed: boolean,
): Promise<void> {
  if (repeated && isBeingFixed && unfixed?.original.text === original.text) return;
  const mine = ++turn;
  const origin = await findOrigin(tabs, original, witnessed);
  if (mine === turn && origin.pdfs.length) await fix({ ...origin, original }, original.text);
}

/** If the clipboard still holds that copy, or else the `password` that was pasted to unlock its PDF. */
export async function redoUnfixedCopy(password?: string): Promise<void> {
  const noticed = unfixed;
  const held = noticed && (await clipboard.read());
  if (held && unfixed === noticed && [noticed.original.text, password].includes(held)) await fix({ ...noticed }, held);
}

export function forgetUnfixedCopy(tabId: number): void {
  if (unfixed?.pdfs.some((pdf) => pdf.viewer.tabId === tabId)) unfixed = undefined;
}
