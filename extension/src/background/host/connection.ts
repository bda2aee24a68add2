/** The way to the host: native messaging or, in a browser that has been paired, the host's WebSocket. */
import type { Frame } from "../../protocol";
import { asFailure } from "../../shared/refusal";
import { loadPairing, type Pairing } from "./pairing";
import { openSocket } from "./websocket";

const HOST = "clearcopy";

export interface Connection {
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

function connectNatively({ receive, closed }: Listeners): Connection {
  const port: chrome.runtime.Port & { error?: Error } = chrome.runtime.connectNative(HOST);
  port.onMessage.addListener(receive);
  port.onDisconnect.addListener(() => closed(whyClosed((port.error ?? chrome.runtime.lastError)?.message)));
  return port;
}

async function connectBySocket({ port, secret }: Pairing, { receive, closed }: Listeners): Promise<Connection> {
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

/** Usable at once: frames wait, in order, until the connection is open. */
export function openConnection(listeners: Listeners): Connection {
  let isOpen = true;
  const closed = (code: string) => {
    if (isOpen) listeners.closed(code);
    isOpen = false;
  };
  const opening = loadPairing()
    .then((pairing) =>
      pairing ? connectBySocket(pairing, { ...listeners, closed }) : connectNatively({ ...listeners, closed }),
    )
    .catch((error) => closed(asFailure(error).code));
  return {
    postMessage: (frame) => void opening.then((connection) => isOpen && connection?.postMessage(frame)),
    disconnect() {
      isOpen = false;
      void opening.then((connection) => connection?.disconnect());
    },
  };
}
