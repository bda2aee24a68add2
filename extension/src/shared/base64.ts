/** Messages are JSON, so bytes travel as text, in the alphabet that the host writes. */
const OPTIONS = { alphabet: "base64url" } as const;

export async function encode(bytes: Blob | Uint8Array): Promise<string> {
  // In a Firefox content script a blob's bytes belong to the web page, which may not see our options.
  return (bytes instanceof Blob ? structuredClone(await bytes.bytes()) : bytes).toBase64(OPTIONS);
}

export function decode(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.fromBase64(text, OPTIONS);
}
