/** Follows the chain from this browser to the host, and names each broken link and its cure. */

import { type Phrase, say } from "../../shared/i18n";
import { background } from "../../shared/messaging/background-service";
import { asFailure } from "../../shared/refusal";
import { button, element } from "../../shared/ui/dom";

export interface Check {
  state: "good" | "note" | "broken";
  title: string;
  cure?: (Node | string)[];
  pairingMayHelp?: boolean;
  isHostFault?: boolean;
}

const ALL_SITES = { origins: ["<all_urls>"] };
const SERVE = "clearcopy serve --at-login";
/** By the refusal's code: the link, what is wrong with it, and the command that mends it, if the installer doesn't. */
const HOST_FAULTS: Record<string, [Phrase, Phrase, string?]> = {
  // Firefox gives one error for a missing manifest and for a wrong id.
  "host-missing": ["noManifest", BROWSER === "firefox" ? "noManifestOrId" : "noManifestCure"],
  "host-forbidden": ["wrongId", "wrongIdCure"],
  "host-lost": ["hostMoved", "hostMovedCure"],
  "host-hung": ["hostHungTitle", "hostHungCure"],
  "server-off": ["serverOffTitle", "serverOffCure", SERVE],
  "not-paired": ["notPairedTitle", "notPairedCure", SERVE],
};

export function command(text: string): HTMLElement {
  return element("code", { translate: false }, text);
}

function installing(): (Node | string)[] {
  if (navigator.userAgent.includes("Windows")) return [say("runSetup")];
  return [say("runInstaller"), command("sh installers/install.sh")];
}

function mismatch(detail: string): Check {
  const reload = button(say("reloadExtension"), () => chrome.runtime.reload());
  return { state: "broken", title: say("versionsDiffer"), cure: [detail, reload] };
}

function hostFault(error: unknown): Check {
  const { code, message } = asFailure(error);
  if (code === "version") return mismatch(message);
  const fault = HOST_FAULTS[code];
  if (!fault)
    return { state: "broken", title: say("sampleNotRead"), cure: [message, ...installing()], isHostFault: true };
  const cure = [say(fault[1]), ...(fault[2] ? [command(fault[2])] : installing())];
  const pairingMayHelp = code !== "host-forbidden" && code !== "host-hung";
  return { state: "broken", title: say(fault[0]), cure, pairingMayHelp, isHostFault: true };
}

export async function checkHost(): Promise<Check> {
  const ours = chrome.runtime.getManifest().version;
  try {
    const { version } = await background.greetHost();
    if (version !== ours) return mismatch(say("versionsDifferCure", version, ours));
    return { state: "good", title: say("hostAnswers", version) };
  } catch (error) {
    return hostFault(error);
  }
}

export function checkReading(): Promise<Check> {
  return background.selfTest().then(() => ({ state: "good", title: say("sampleRead") }), hostFault);
}

export async function checkPin(): Promise<Check> {
  if ((await chrome.action.getUserSettings()).isOnToolbar) return { state: "good", title: say("isPinned") };
  return { state: "note", title: say("pinIcon"), cure: [say("pinIconCure")] };
}

export async function checkSites(mended: () => void): Promise<Check> {
  if (await chrome.permissions.contains(ALL_SITES)) return { state: "good", title: say("sitesAllowed") };
  const allow = button(say("allowSites"), () => chrome.permissions.request(ALL_SITES).then(mended));
  return { state: "broken", title: say("sitesWithheld"), cure: [allow] };
}

/** In Firefox the host reads local files, and needs no leave. */
export async function checkFiles(): Promise<Check> {
  if (BROWSER === "firefox" || (await chrome.extension.isAllowedFileSchemeAccess())) {
    return { state: "good", title: say("filesAllowed") };
  }
  const url = `chrome://extensions/?id=${chrome.runtime.id}`;
  const details = button(say("openDetails"), () => chrome.tabs.create({ url }));
  return { state: "note", title: say("filesWithheld"), cure: [say("filesWithheldCure"), details] };
}
