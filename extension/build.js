// Builds the extension for each browser into the Python package, which ships it.
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { manifests } from "./manifest.js";

const OUTPUT = "../host/clearcopy/browsers/built";
const SCREENS = ["area", "doubts", "mending", "options", "popup", "setup", "view"];
const SCRIPTS = ["background", "content", ...SCREENS];
// The legacy build, since the other needs newer browsers than the manifest admits.
const PDFJS_FILES = [
  "legacy/build/pdf.min.mjs",
  "legacy/build/pdf.worker.min.mjs",
  "legacy/web/pdf_viewer.mjs",
  "legacy/web/pdf_viewer.css",
  "legacy/web/images",
  "cmaps",
  "wasm",
  "standard_fonts",
  "LICENSE",
];
const entryPoint = (name) => `src/${SCREENS.includes(name) ? "screens/" : ""}${name}/main.ts`;
// QuickJS would run a PDF's own scripts.
const isWanted = (path) => !/quickjs[^/\\]*$/i.test(path);

const [, version] = (await readFile("../pyproject.toml", "utf8")).match(/^version = "(.+)"/m);
const template = await readFile("src/page.html", "utf8");

for (const [browser, manifest] of Object.entries(manifests)) {
  const folder = `${OUTPUT}/${browser}`;
  const scripts = browser === "chromium" ? [...SCRIPTS, "offscreen"] : SCRIPTS;
  await rm(folder, { recursive: true, force: true });
  await cp("static", folder, { recursive: true });
  await cp("../LICENSE", `${folder}/LICENSE`);
  await writeFile(`${folder}/manifest.json`, JSON.stringify({ ...manifest, version }, null, 2));
  await build({
    entryPoints: scripts.map((name) => ({ in: entryPoint(name), out: name })),
    outdir: folder,
    bundle: true,
    minifySyntax: true,
    define: { BROWSER: JSON.stringify(browser) },
    loader: { ".css": "text" },
  });
  for (const name of SCREENS) await writeFile(`${folder}/${name}.html`, template.replaceAll("{page}", name));
  if (browser === "firefox") await rm(`${folder}/offscreen.html`);
  for (const file of PDFJS_FILES) {
    await cp(`node_modules/pdfjs-dist/${file}`, `${folder}/pdfjs/${file}`, { recursive: true, filter: isWanted });
  }
}
