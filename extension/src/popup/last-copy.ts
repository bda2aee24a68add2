import { button, element, fill } from "../shared/dom";
import { charactersToCheck, say } from "../shared/i18n";
import { background, faint, markedText } from "../shared/page";

/** Characters shown of each version: enough to recognise the copy by. */
const PREVIEW = 600;

export async function showLastCopy(section: HTMLElement, tabId: number): Promise<void> {
  const { copy } = await background.describeTab(tabId);
  if (!copy) return;
  const { before, after, restored, fromPicture } = copy;
  const visible = before?.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
  const original = visible ? [faint(say("before")), markedText({ text: visible, doubts: [] }, PREVIEW)] : [];
  const restore = () => background.restoreOriginal().then(() => showLastCopy(section, tabId));
  const reread = () => {
    section.querySelector(".buttons")?.replaceChildren(faint(say("fixing")));
    return background.readLastFromPicture().then(() => showLastCopy(section, tabId));
  };
  const check = () => background.openDoubts(tabId).then(window.close);
  fill(
    section,
    element("h2", {}, say("lastCopy")),
    element("div", { className: "copy" }, ...original, faint(say("after")), markedText(after, PREVIEW)),
    ...after.warnings.map(faint),
    element(
      "div",
      { className: "row buttons", role: "status" },
      after.doubts.length > 0 && button(charactersToCheck(after.doubts), check, "primary"),
      restored ? faint(say("restored")) : before && button(say("restore"), restore),
      !fromPicture && button(say("readPicture"), reread),
    ),
  );
}
