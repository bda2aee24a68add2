/** Hands the background a PDF that only this frame can fetch: the one that it shows, or a blob that it made. */
import { download } from "../shared/download";
import { sliceOf } from "../shared/messaging/file-slices";

let fetched: { address: string; file: Blob } | undefined;

/** In base64, empty after the last. The browser's cache comes first: a link may work only once. */
export async function slice(index: number, blob?: string): Promise<string> {
  if (!fetched || (blob && blob !== fetched.address)) {
    const address = blob ?? location.href;
    fetched = { address, file: await download(address, { cache: "force-cache", mode: "same-origin" }) };
  }
  return sliceOf(fetched.file, index);
}
