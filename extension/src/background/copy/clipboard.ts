import { say } from "../../shared/i18n";
import { remote } from "../../shared/messaging/calls";
import { type Contents, type Outcome, pageClipboard } from "../../shared/page-clipboard";
import { Refusal } from "../../shared/refusal";

/** Milliseconds before each further try at a clipboard that another program holds. */
const PAUSES = [10, 30, 60, 150, 300];

let offscreenPage: Promise<void> | undefined;

async function openOffscreenPage(): Promise<void> {
  if (await chrome.offscreen.hasDocument()) return;
  const justification = "Reads and corrects a copy from a PDF";
  await chrome.offscreen.createDocument({ url: "offscreen.html", reasons: ["CLIPBOARD"], justification });
}

/** Firefox's background is a page itself. */
const page =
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

async function retryWhileBusy(write: () => Outcome | Promise<Outcome>): Promise<boolean> {
  let outcome = await write();
  for (const pause of PAUSES) {
    if (outcome !== "busy") break;
    await new Promise((resolve) => setTimeout(resolve, pause));
    outcome = await write();
  }
  if (outcome === "busy") throw new Refusal("clipboard-busy", say("clipboardBusy"));
  return outcome === "written";
}

/** A write tells whether the clipboard still held `expected`, and so was written. Null expects nothing. */
export const clipboard = {
  read: page.read,
  look: page.look,
  forget: page.forget,
  write(expected: string | null, contents: Contents): Promise<boolean> {
    const mark = crypto.randomUUID();
    return retryWhileBusy(() => page.write(expected, contents, mark));
  },
  async writePicture(expected: string, png: Blob): Promise<boolean> {
    const address = `data:image/png;base64,${(await png.bytes()).toBase64()}`;
    return retryWhileBusy(() => page.writePicture(expected, address));
  },
};
