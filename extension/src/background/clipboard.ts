import { pageClipboard } from "../shared/clipboard";
import { remote } from "../shared/messages";

let offscreenPage: Promise<void> | undefined;

async function openOffscreenPage(): Promise<void> {
  if (await chrome.offscreen.hasDocument()) return;
  const justification = "Reads and corrects a copy from a PDF";
  await chrome.offscreen.createDocument({ url: "offscreen.html", reasons: ["CLIPBOARD"], justification });
}

/** Firefox's background is a page itself. */
export const clipboard =
  BROWSER === "firefox"
    ? pageClipboard
    : remote<typeof pageClipboard>("offscreen", async (call) => {
        offscreenPage ??= openOffscreenPage();
        await offscreenPage;
        return chrome.runtime.sendMessage(call).catch((error) => {
          offscreenPage = undefined;
          throw error;
        });
      });
