import type * as Pdfjs from "pdfjs-dist";
import type * as Components from "pdfjs-dist/legacy/web/pdf_viewer.mjs";
import { Refusal } from "./refusal";

const address = (path: string) => chrome.runtime.getURL(`pdfjs/${path}`);

const library = (): Promise<typeof Pdfjs> => import(address("legacy/build/pdf.min.mjs"));

/** The parts of pdf.js's own viewer, which look for the library as they load. */
export async function viewerComponents(): Promise<typeof Pdfjs & typeof Components> {
  return { ...(await library()), ...(await import(address("legacy/web/pdf_viewer.mjs"))) };
}

/** The library is loaded only when a PDF needs it. It uses no `eval`, and its sandbox for a PDF's scripts is not shipped. */
export async function openWithPdfjs(file: Blob, password?: string): Promise<Pdfjs.PDFDocumentProxy> {
  const pdfjs = await library();
  pdfjs.GlobalWorkerOptions.workerSrc = address("legacy/build/pdf.worker.min.mjs");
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
