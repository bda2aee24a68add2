import type * as Pdfjs from "pdfjs-dist";

const address = (path: string) => chrome.runtime.getURL(`pdfjs/${path}`);

/** The library is loaded only when a PDF needs it. Its sandbox for a PDF's scripts is not shipped. */
export async function openWithPdfjs(file: Blob, password?: string): Promise<Pdfjs.PDFDocumentProxy> {
  const pdfjs: typeof Pdfjs = await import(address("build/pdf.min.mjs"));
  pdfjs.GlobalWorkerOptions.workerSrc = address("build/pdf.worker.min.mjs");
  return pdfjs.getDocument({
    data: await file.arrayBuffer(),
    password,
    cMapUrl: address("cmaps/"),
    standardFontDataUrl: address("standard_fonts/"),
    verbosity: pdfjs.VerbosityLevel.ERRORS,
  }).promise;
}
