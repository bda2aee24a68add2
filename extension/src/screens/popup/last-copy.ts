import type { LeftOut } from "../../protocol";
import { charactersToCheck, say } from "../../shared/i18n";
import { leftOutSummary } from "../../shared/left-out";
import { background } from "../../shared/messaging/background-service";
import { button, element, fill } from "../../shared/ui/dom";
import { faint, markedText } from "../../shared/ui/page";

/** Characters shown of each version: enough to recognise the copy by. */
const PREVIEW = 600;

function leftOutView(leftOut: LeftOut[]): HTMLElement {
  const text = leftOut.map((each) => each.text).join("\n");
  const summary = element("summary", {}, leftOutSummary(leftOut));
  return element("details", {}, summary, markedText({ text, doubts: [] }, PREVIEW));
}

export async function showLastCopy(section: HTMLElement, tabId: number): Promise<void> {
  const { copy } = await background.describeTab(tabId);
  if (!copy) return;
  const { before, after, restored, fromPicture } = copy;
  const visible = before?.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
  const original = visible ? [faint(say("before")), markedText({ text: visible, doubts: [] }, PREVIEW)] : [];
  const redo = (change: () => Promise<void>) => () => {
    section.querySelector(".buttons")?.replaceChildren(faint(say("fixing")));
    return change().then(() => showLastCopy(section, tabId));
  };
  const restore = redo(() => background.restore(restored ? "fixed" : "original"));
  const reread = redo(() => background.readLastAgain({ ocr: "always" }));
  const putBack = redo(() => background.readLastAgain({ whole: true }));
  const leftOut = restored ? [] : (after.left_out ?? []);
  const check = () => background.openDoubts(tabId).then(window.close);
  const mend = () => background.openMending(tabId).then(window.close);
  const grids = after.grids ?? [];
  fill(
    section,
    element("h2", {}, say("lastCopy")),
    element("div", { className: "copy" }, ...original, faint(say("after")), markedText(after, PREVIEW)),
    ...after.warnings.map(faint),
    leftOut.length > 0 && leftOutView(leftOut),
    restored && faint(say("restored")),
    element(
      "div",
      { className: "row buttons", role: "status" },
      after.doubts.length > 0 && button(charactersToCheck(after.doubts), check, "primary"),
      grids.length > 0 && button(say("mendTable"), mend, grids.some((grid) => grid.is_doubtful) ? "primary" : ""),
      leftOut.length > 0 && button(say("putBack"), putBack),
      before && button(say(restored ? "restoreFixed" : "restore"), restore),
      !fromPicture && button(say("readPicture"), reread),
    ),
  );
}
