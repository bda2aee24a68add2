import type { Save } from "../../protocol";
import { charactersToCheck, say } from "../../shared/i18n";
import { background, fetchParcel } from "../../shared/messaging/background-service";
import { asFailure } from "../../shared/refusal";
import { SAVE_ENDINGS } from "../../shared/save-formats";
import { element } from "../../shared/ui/dom";
import { showToast } from "../../shared/ui/toast";
import type { PageTexts } from "./text/page-texts";

/** Downloads the whole document, once `texts` has shown the progress of its slow part. */
export async function save(texts: PageTexts, format: Save["format"], name: string): Promise<void> {
  const title = name.replace(/\.pdf$/i, "");
  const download = title + SAVE_ENDINGS[format];
  void showToast({ state: "working", title: say("saving") });
  try {
    await texts.completion();
    const { parcel, doubtful_characters: end, warnings } = await background.save(texts.tabId, format, title);
    const file = await fetchParcel(parcel);
    element("a", {
      href: URL.createObjectURL(new Blob([file], { type: "application/octet-stream" })),
      download,
    }).click();
    const detail = [...(end ? [charactersToCheck([{ start: 0, end }])] : []), ...warnings].join("\n");
    // The browser may yet ask where to put it, and tells only extensions that may see all downloads how that ends.
    void showToast({ state: detail ? "doubtful" : "hint", title: say("handedOver", download), detail });
  } catch (error) {
    void showToast({ state: "failed", title: say("notSaved"), detail: asFailure(error).message });
  }
}
