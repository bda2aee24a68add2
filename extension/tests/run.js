// Bundles each test file with the stand-ins for a browser, and runs it in Node. Arguments choose files by a part of their path.
import { spawnSync } from "node:child_process";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";

const wanted = process.argv.slice(2);
const files = (await readdir("tests", { recursive: true }))
  .filter((file) => file.endsWith(".test.ts"))
  .filter((file) => !wanted.length || wanted.some((part) => file.includes(part)));
if (!files.length) throw new Error("No test file matches.");

const outdir = await mkdtemp(join(tmpdir(), "clearcopy-tests-"));
try {
  const { metafile } = await build({
    entryPoints: files.map((file) => join("tests", file)),
    inject: ["tests/fakes/browser.ts"],
    outdir,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    platform: "node",
    format: "esm",
    sourcemap: "inline",
    metafile: true,
  });
  const options = ["--enable-source-maps", "--no-warnings", "--test", "--test-reporter=spec"];
  const { status } = spawnSync(process.execPath, [...options, ...Object.keys(metafile.outputs)], { stdio: "inherit" });
  process.exitCode = status ?? 1;
} finally {
  await rm(outdir, { recursive: true });
}
