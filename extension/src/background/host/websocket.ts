/** Opens the host's WebSocket. Nothing is sent or believed until each side has proved that it has the key. */
import { Refusal } from "../../shared/refusal";

/** The host's close code for a key that it doesn't know. */
const NOT_PAIRED = 4401;
/** Milliseconds for the whole handshake. */
const TIMEOUT = 10_000;

async function signed(key: string, words: string): Promise<string> {
  const encoder = new TextEncoder();
  const hmac = await crypto.subtle.importKey("raw", encoder.encode(key), { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
  ]);
  return new Uint8Array(await crypto.subtle.sign("HMAC", hmac, encoder.encode(words))).toHex();
}

function nextMessage(socket: WebSocket): Promise<string> {
  return new Promise((resolve, reject) => {
    socket.onmessage = ({ data }) => resolve(data);
    socket.onclose = ({ code }) => reject(new Refusal(code === NOT_PAIRED ? "not-paired" : "server-off"));
    if (socket.readyState === WebSocket.CLOSED) reject(new Refusal("server-off"));
  });
}

/** The host's half is in host/clearcopy/server/handshake.py. Gives the secret that a pairing code is traded for. */
async function handshake(socket: WebSocket, port: number, key: string): Promise<string> {
  const challenge = JSON.parse(await nextMessage(socket)).clearcopy;
  const nonce = crypto.randomUUID();
  const signedAs = (role: string) => signed(key, `${role} ${port} ${challenge} ${nonce}`);
  const [proof, expected, secret] = await Promise.all([signedAs("extension"), signedAs("host"), signedAs("secret")]);
  socket.send(JSON.stringify({ nonce, proof }));
  if (JSON.parse(await nextMessage(socket)).proof !== expected) throw new Refusal("server-off");
  return secret;
}

export async function openSocket(port: number, key: string) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}`);
  const timer = setTimeout(() => socket.close(), TIMEOUT);
  try {
    return { socket, secret: await handshake(socket, port, key) };
  } catch (error) {
    socket.close();
    // Whatever else answers on that port, it is not the host.
    throw error instanceof Refusal ? error : new Refusal("server-off");
  } finally {
    clearTimeout(timer);
  }
}
