/** The secret by which this browser reaches `clearcopy serve`. Without one, no socket is ever opened. */
import { isRefusal, Refusal } from "../../shared/refusal";
import { openSocket } from "./websocket";

export interface Pairing {
  version: 1;
  port: number;
  secret: string;
}

/** The port, then sixteen signs. */
const CODE = /^(\d{4,5})(-[2-9A-Z]{4}){4}$/;
const LAST_PORT = 65535;

/** One that is corrupt counts as none. */
export async function loadPairing(): Promise<Pairing | null> {
  const { pairing } = await chrome.storage.local.get<{ pairing?: Partial<Pairing> }>("pairing");
  const { version, port, secret } = pairing ?? {};
  return version === 1 && typeof port === "number" && typeof secret === "string" ? { version, port, secret } : null;
}

export async function pair(typed: string): Promise<void> {
  const code = typed.replace(/\s/g, "").toUpperCase();
  const port = Number(CODE.exec(code)?.[1]);
  if (!(port <= LAST_PORT)) throw new Refusal("wrong-code");
  const { socket, secret } = await openSocket(port, code).catch((error) => {
    throw isRefusal(error, "not-paired") ? new Refusal("wrong-code") : error;
  });
  socket.close();
  await chrome.storage.local.set({ pairing: { version: 1, port, secret } satisfies Pairing });
}

export async function unpair(): Promise<void> {
  await chrome.storage.local.remove("pairing");
}
