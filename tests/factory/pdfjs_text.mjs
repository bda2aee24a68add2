// Prints what pdf.js, Firefox's viewer, copies from the first page of a PDF. Arguments: its pdf.mjs, and the PDF.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

// Only drawing needs these, but the library looks for them as it loads.
globalThis.DOMMatrix ??= class {};
globalThis.Path2D ??= class {};
// Node 20 lacks these two, which even the library's legacy build counts on.
Promise.withResolvers ??= () => {
  const settlers = {};
  const promise = new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject }));
  return { promise, ...settlers };
};
ArrayBuffer.prototype.transferToFixedLength ??= function (length = this.byteLength) {
  const copy = new Uint8Array(length);
  copy.set(new Uint8Array(this).subarray(0, length));
  return copy.buffer;
};
const [library, file] = process.argv.slice(2);
const { getDocument } = await import(pathToFileURL(library).href);
const document = await getDocument({ data: new Uint8Array(readFileSync(file)), verbosity: 0 }).promise;
const { items } = await (await document.getPage(1)).getTextContent();
console.log(JSON.stringify(items.map((item) => item.str + (item.hasEOL ? "\n" : "")).join("")));
