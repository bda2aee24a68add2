/** Passes a file between the extension's parts, whose messages are JSON of a limited size. */
import { decode, encode } from "../base64";

/** Bytes in one message. */
const SLICE = 4 * 2 ** 20;

/** Empty after the last one. */
export function sliceOf(file: Blob | undefined, index: number): Promise<string> {
  return encode(file?.slice(index * SLICE, (index + 1) * SLICE) ?? new Blob());
}

export async function joinSlices(slice: (index: number) => Promise<string>): Promise<Blob> {
  const parts: Blob[] = [];
  for (;;) {
    const part = await slice(parts.length);
    if (!part) return new Blob(parts);
    parts.push(new Blob([decode(part)]));
  }
}
