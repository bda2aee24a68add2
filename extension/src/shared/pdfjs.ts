import type * as Pdfjs from "pdfjs-dist";
import { Refusal } from "./refusal";

const address = (path: string) => chrome.runtime.getURL(`pdfjs/${path}`);

/** The library is loaded only when a PDF needs it. Its sandbox for a PDF's scripts is not shipped. */
export async function openWithPdfjs(file: Blob, password?: string): Promise<Pdfjs.PDFDocumentProxy> {
  const pdfjs: typeof Pdfjs = await import(address("build/pdf.min.mjs"));
  pdfjs.GlobalWorkerOptions.workerSrc = address("build/pdf.worker.min.mjs");
  const loading = pdfjs.getDocument({
    data: await file.arrayBuffer(),
    password,
    cMapUrl: address("cmaps/"),
    standardFontDataUrl: address("standard_fonts/"),
    wasmUrl: address("wasm/"),
    verbosity: pdfjs.VerbosityLevel.ERRORS,
  });
  return loading.promise.catch(async (error) => {
    await loading.destroy();
    throw error.name === "PasswordException" ? new Refusal("password") : error;
  });
}
