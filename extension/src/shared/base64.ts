/** Messages are JSON, so bytes travel as text, in the alphabet that the host writes. */
const OPTIONS = { alphabet: "base64url" } as const;

export async function encode(bytes: Blob | Uint8Array): Promise<string> {
  return (bytes instanceof Blob ? new Uint8Array(await bytes.arrayBuffer()) : bytes).toBase64(OPTIONS);
}

export function decode(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.fromBase64(text, OPTIONS);
}
