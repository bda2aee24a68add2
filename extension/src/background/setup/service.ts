/** Opens the set-up page after installation, and answers its questions. */

import { encode } from "../../shared/base64";
import type { SetupService } from "../../shared/messaging/background-service";
import type { Served } from "../../shared/messaging/calls";
import { ask, exchange, releaseHost, whenHostIsBack } from "../host/client";
import { loadPairing, pair, unpair } from "../host/pairing";
import { pdfsIn } from "../pdfs/registry";

export const setupService: Served<SetupService> = {
  /** With a new host, since the user may just have upgraded or paired it. */
  greetHost() {
    releaseHost();
    return ask({ type: "hello" });
  },
  selfTest: () => ask({ type: "self-test" }),
  whenHostIsBack,
  addLanguage: (code) => ask({ type: "add-language", code }),
  languageProgress: (code) => ask({ type: "language-progress", code }),
  listLanguages: () => ask({ type: "list-languages" }),
  sample: async () => encode((await exchange({ type: "sample" })).file()),
  isPaired: async () => (await loadPairing()) !== null,
  pair,
  unpair,
};

async function welcome({ reason }: chrome.runtime.InstalledDetails): Promise<void> {
  if (reason !== "install" || chrome.extension.inIncognitoContext) return;
  const greeting = await ask({ type: "hello" }).catch(() => null);
  if (greeting?.trial) return;
  const [front] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  await chrome.tabs.create({ url: "setup.html", active: !pdfsIn(front?.id).length });
}

export function welcomeNewUsers(): void {
  chrome.runtime.onInstalled.addListener(welcome);
}
