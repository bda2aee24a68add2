import { Refusal } from "./refusal";

/** Fetches a PDF that the browser is showing. A one-time link or a POST result now answers with something else. */
export async function download(address: string, options: RequestInit): Promise<Blob> {
  try {
    const response = await fetch(address, { credentials: "include", ...options });
    const body = await response.blob();
    const claimsPdf = body.type.includes("pdf") || (await body.slice(0, 1024).text()).includes("%PDF-");
    if (response.ok && claimsPdf) return body;
  } catch {
    // A network error has the same way out.
  }
  throw new Refusal("no-bytes");
}
