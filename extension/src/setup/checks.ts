/** Follows the chain from this browser to the host, and names each broken link and its cure. */
import { button, element } from "../shared/dom";
import { type Phrase, say } from "../shared/i18n";
import { background } from "../shared/page";
import { asFailure } from "../shared/refusal";

export interface Check {
  state: "good" | "note" | "broken";
  title: string;
  cure?: (Node | string)[];
  pairingMayHelp?: boolean;
}

const ALL_SITES = { origins: ["<all_urls>"] };
const INSTALLER = navigator.userAgent.includes("Windows")
  ? "powershell -ExecutionPolicy Bypass -File installers\\install.ps1"
  : "sh installers/install.sh";
/** By the refusal's code: the link, its cure and the command. */
const HOST_FAULTS: Record<string, [Phrase, Phrase, string]> = {
  "host-missing": ["noManifest", "noManifestCure", INSTALLER],
  "host-forbidden": ["wrongId", "wrongIdCure", "clearcopy install"],
  "host-lost": ["hostMoved", "hostMovedCure", INSTALLER],
  "server-off": ["serverOffTitle", "serverOffCure", "clearcopy serve --at-login"],
  "not-paired": ["notPairedTitle", "notPairedCure", "clearcopy serve --at-login"],
};

export function command(text: string): HTMLElement {
  return element("code", { translate: false }, text);
}

function mismatch(detail: string): Check {
  const reload = button(say("reloadExtension"), () => chrome.runtime.reload());
  return { state: "broken", title: say("versionsDiffer"), cure: [detail, command("clearcopy install"), reload] };
}

export async function checkHost(): Promise<Check> {
  const ours = chrome.runtime.getManifest().version;
  try {
    const { version } = await background.greetHost();
    if (version !== ours) return mismatch(say("versionsDifferCure", version, ours));
    return { state: "good", title: say("hostAnswers", version) };
  } catch (error) {
    const { code, message } = asFailure(error);
    if (code === "version") return mismatch(message);
    const fault = HOST_FAULTS[code];
    if (!fault) return { state: "broken", title: message, cure: [command("clearcopy doctor")] };
    // Firefox gives one error for both.
    const cure = BROWSER === "firefox" && code === "host-missing" ? "noManifestOrIdCure" : fault[1];
    const pairingMayHelp = code !== "host-forbidden";
    return { state: "broken", title: say(fault[0]), cure: [say(cure), command(fault[2])], pairingMayHelp };
  }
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

export async function checkLanguages(): Promise<Check> {
  try {
    const { languages, install_tesseract: install } = await background.listLanguages();
    if (install) return { state: "note", title: say("noLanguages"), cure: [say("noTesseractCure"), command(install)] };
    if (languages.length) return { state: "good", title: say("languagesRead", languageNames(languages)) };
    return { state: "note", title: say("noLanguages"), cure: [say("noLanguagesCure"), command("clearcopy languages")] };
  } catch (error) {
    return { state: "broken", title: asFailure(error).message, cure: [command("clearcopy doctor")] };
  }
}

function languageNames(codes: string[]): string {
  const names = new Intl.DisplayNames(say("language"), { type: "language" });
  return new Intl.ListFormat(say("language")).format(codes.map((code) => names.of(code) ?? code));
}
