/** Stands in for the viewer: its screenshot, on which the user marks a rectangle. */

import { say } from "../../shared/i18n";
import { background } from "../../shared/messaging/background-service";
import { element } from "../../shared/ui/dom";
import { showPage } from "../../shared/ui/page";
import { markRectangle } from "./mark-rectangle";

async function mark(): Promise<void> {
  const src = await background.areaPicture();
  if (!src) return window.close();
  showPage(say("copyArea"), element("img", { src, alt: "" }));
  await background.areaMarked(await markRectangle());
}

void mark();
