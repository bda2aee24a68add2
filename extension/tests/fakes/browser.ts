/**
 * Stands in for the browser in every test file. The extension loads as in Firefox on Windows, and a test may then set
 * `BROWSER`. Timers stand still until a test lets time pass.
 */
import "./polyfills";
import { beforeEach, mock } from "node:test";
import { pathToFileURL } from "node:url";
import english from "../../static/_locales/en/messages.json";
import { nativeHost } from "./native-host";
import { systemClipboard } from "./system-clipboard";

const blank = () => ({
  stored: {},
  /** The text of each tab's badge. */
  badges: new Map(),
  /** The toast in each tab. */
  toasts: new Map(),
  /** What each tab's content script answers, besides showing toasts. */
  contentScript: { hasFocus: true, webPageHasFocus: false },
  messageListeners: [],
  isPrivate: false,
  openedUrls: [],
});

export const browser = blank();

export const EXTENSION_URL = "moz-extension://clearcopy/";

/** Delivers a message as JSON, like the browser. */
export function sendMessage(message, sender = { url: `${EXTENSION_URL}popup.html` }) {
  const asJson = (value) => JSON.parse(JSON.stringify(value));
  return new Promise((resolve) => {
    const respond = (answer) => resolve(asJson(answer));
    if (!browser.messageListeners.some((listener) => listener(asJson(message), sender, respond))) resolve(undefined);
  });
}

globalThis.chrome = {
  i18n: {
    getMessage: (name, values = []) => english[name].message.replace(/\$(\d)/g, (_, place) => values[place - 1]),
  },
  storage: {
    local: {
      get: async (key) => ({ [key]: structuredClone(browser.stored[key]) }),
      set: async (values) => void Object.assign(browser.stored, structuredClone(values)),
      remove: async (key) => void delete browser.stored[key],
    },
  },
  runtime: {
    connectNative: nativeHost.connect,
    sendMessage,
    onMessage: { addListener: (listener) => browser.messageListeners.push(listener) },
    getURL: (path) =>
      path.startsWith("pdfjs/")
        ? pathToFileURL(path.replace("pdfjs", "node_modules/pdfjs-dist")).href
        : EXTENSION_URL + path,
  },
  action: {
    setBadgeText: ({ tabId, text }) => browser.badges.set(tabId, text),
    setBadgeBackgroundColor() {},
    setBadgeTextColor() {},
    setTitle() {},
  },
  tabs: {
    get: async (id) => ({ id, windowId: 1, index: 0, incognito: browser.isPrivate }),
    create: async ({ url }) => browser.openedUrls.push(url),
    async sendMessage(tabId, { name, args }) {
      if (name === "showToast") browser.toasts.set(tabId, args[0]);
      return { value: browser.contentScript[name] };
    },
  },
};
globalThis.BROWSER = "firefox";
globalThis.document = systemClipboard.document;
globalThis.requestAnimationFrame = (callback) => setTimeout(callback);
Object.defineProperty(globalThis, "navigator", {
  value: { userAgent: "Mozilla/5.0 (Windows NT 10.0)", platform: "Win32", language: "en" },
});

mock.timers.enable({ apis: ["setTimeout", "setInterval"] });

/** Lets all that is ready run, and then moves the clock on in small steps. */
export async function letTimePass(milliseconds = 0) {
  const STEP = 10;
  await new Promise(setImmediate);
  for (let passed = 0; passed < milliseconds; passed += STEP) {
    mock.timers.tick(STEP);
    await new Promise(setImmediate);
  }
}

beforeEach(async () => {
  nativeHost.reset();
  await letTimePass(1000);
  Object.assign(browser, blank());
  nativeHost.reset();
  systemClipboard.reset();
});
