/** Stands in for the viewer: its screenshot, on which the user marks a rectangle. */
import { element } from "../shared/dom";
import { say } from "../shared/i18n";
import { background, showPage } from "../shared/page";
import { markRectangle } from "../shared/rectangle";

async function mark(): Promise<void> {
  const src = await background.areaPicture();
  if (!src) return window.close();
  showPage(say("copyArea"), element("img", { src, alt: "" }));
  await background.areaMarked(await markRectangle());
}

void mark();
