/** The way to the host: native messaging or, in a browser that has been paired, the host's WebSocket. */
import type { Frame } from "../protocol";
import { asFailure } from "../shared/refusal";
import { loadPairing, type Pairing } from "./pairing";
import { openSocket } from "./socket";

const HOST = "clearcopy";

export interface Link {
  postMessage(frame: Frame): void;
  disconnect(): void;
}

interface Listeners {
  receive(frame: Frame): void;
  /** With a refusal's code. Not called after `disconnect`. */
  closed(code: string): void;
}

function whyClosed(reason = ""): string {
  if (/not found|no such native application/i.test(reason)) return "host-missing";
  return /forbidden|permission/i.test(reason) ? "host-forbidden" : "host-lost";
}

function nativeLink({ receive, closed }: Listeners): Link {
  const port: chrome.runtime.Port & { error?: Error } = chrome.runtime.connectNative(HOST);
  port.onMessage.addListener(receive);
  port.onDisconnect.addListener(() => closed(whyClosed((port.error ?? chrome.runtime.lastError)?.message)));
  return port;
}

async function socketLink({ port, secret }: Pairing, { receive, closed }: Listeners): Promise<Link> {
  const { socket } = await openSocket(port, secret);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => closed("host-lost");
  return {
    postMessage: (frame) => socket.send(JSON.stringify(frame)),
    disconnect() {
      socket.onclose = null;
      socket.close();
    },
  };
}

/** Usable at once: frames wait, in order, until the link is open. */
export function openLink(listeners: Listeners): Link {
  let isOpen = true;
  const closed = (code: string) => {
    if (isOpen) listeners.closed(code);
    isOpen = false;
  };
  const opening = loadPairing()
    .then((pairing) => (pairing ? socketLink(pairing, { ...listeners, closed }) : nativeLink({ ...listeners, closed })))
    .catch((error) => closed(asFailure(error).code));
  return {
    postMessage: (frame) => void opening.then((link) => isOpen && link?.postMessage(frame)),
    disconnect() {
      isOpen = false;
      void opening.then((link) => link?.disconnect());
    },
  };
}
