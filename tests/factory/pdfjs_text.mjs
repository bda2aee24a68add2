// Prints what pdf.js, Firefox's viewer, copies from the first page of a PDF. Arguments: its pdf.mjs, and the PDF.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

// Only drawing needs these, but the library looks for them as it loads.
globalThis.DOMMatrix ??= class {};
globalThis.Path2D ??= class {};
const [library, file] = process.argv.slice(2);
const { getDocument } = await import(pathToFileURL(library).href);
const document = await getDocument({ data: new Uint8Array(readFileSync(file)), verbosity: 0 }).promise;
const { items } = await (await document.getPage(1)).getTextContent();
console.log(JSON.stringify(items.map((item) => item.str + (item.hasEOL ? "\n" : "")).join("")));
