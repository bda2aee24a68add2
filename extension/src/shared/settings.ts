export const FORMATS = ["paragraphs", "lines", "markdown", "latex"] as const;
export type Format = (typeof FORMATS)[number];

/** These paste as plain text everywhere, and have their formulas in LaTeX. */
export const isMarkup = (format: Format) => format === "markdown" || format === "latex";

export interface Settings {
  version: 1;
  /** What Ctrl+C gives. */
  format: Format;
  /** Leave a copy alone unless its characters are wrong. */
  brokenOnly: boolean;
  offSites: string[];
}

/** Each stored value that is missing or corrupt gives way to its default. */
export async function loadSettings(): Promise<Settings> {
  const { settings } = await chrome.storage.local.get<{ settings?: Partial<Settings> }>("settings");
  const sites = settings?.offSites;
  return {
    version: 1,
    format: FORMATS.find((format) => format === settings?.format) ?? "paragraphs",
    brokenOnly: settings?.brokenOnly === true,
    offSites: Array.isArray(sites) ? sites.filter((site) => typeof site === "string") : [],
  };
}

export async function changeSettings(change: Partial<Settings>): Promise<void> {
  await chrome.storage.local.set({ settings: { ...(await loadSettings()), ...change } });
}

export async function switchSite(site: string, on: boolean): Promise<void> {
  const others = (await loadSettings()).offSites.filter((other) => other !== site);
  await changeSettings({ offSites: on ? others : [...others, site] });
}

export const LOCAL_FILES = "file:";

/** The site of a tab's address. A blob belongs to the site that made it. */
export function siteOf(address: string): string {
  const url = URL.parse(address.replace(/^blob:/, ""));
  return url?.hostname || url?.protocol || "";
}
