/** The PDF's own table of contents, in a panel beside the pages. */

import { say } from "../../shared/i18n";
import { button, element } from "../../shared/ui/dom";
import type { Viewer } from "./pdfjs-viewer";
import { toolButton } from "./toolbar";

interface Entry {
  title: string;
  dest: string | unknown[] | null;
  items: Entry[];
}

function entryView({ title, dest, items }: Entry, viewer: Viewer): HTMLElement {
  const link = button(title.trim() || "…", () => dest && viewer.linkService.goToDestination(dest), "link");
  link.dir = "auto";
  if (!items.length) return element("li", {}, link);
  const branch = element("details", {}, element("summary", { ariaLabel: title }));
  // A code of law has tens of thousands of entries.
  branch.addEventListener("toggle", () => branch.append(listOf(items, viewer)), { once: true });
  return element("li", {}, link, branch);
}

function listOf(entries: Entry[], viewer: Viewer): HTMLElement {
  return element("ul", {}, ...entries.map((entry) => entryView(entry, viewer)));
}

/** The button that shows and hides `panel`. It works once the PDF is known to have an outline. */
export function outlineTool(viewer: Viewer, panel: HTMLElement): HTMLElement {
  const show = (shown: boolean) => {
    panel.hidden = !shown;
    toggle.ariaExpanded = String(shown);
  };
  const toggle = toolButton("outline", () => show(Boolean(panel.hidden)));
  Object.assign(toggle, { disabled: true, title: say("noOutline") });
  show(false);
  void viewer.pdfDocument?.getOutline().then((entries) => {
    if (!entries?.length) return;
    panel.append(listOf(entries, viewer));
    Object.assign(toggle, { disabled: false, title: say("outline") });
  });
  return toggle;
}
