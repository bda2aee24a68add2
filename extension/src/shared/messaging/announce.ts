export type Announcement = "pdf" | "pdf-announcing-copies" | "readable";

/** Milliseconds before a lost port is opened again. */
const RETRY = 200;

/** Opens a port whose life tells the background that this frame shows a PDF. The returned function reports a copy. */
export function announce(name: Announcement, onHeard: () => void = () => {}): () => void {
  let port: chrome.runtime.Port | undefined;
  const connect = () => {
    port = chrome.runtime.connect({ name });
    port.onMessage.addListener(onHeard);
    port.onDisconnect.addListener(() => {
      port = undefined;
      // The background was stopped, and this starts it again, unless the extension itself is gone.
      setTimeout(() => chrome.runtime?.id && connect(), RETRY);
    });
  };
  connect();
  return () => port?.postMessage({});
}
