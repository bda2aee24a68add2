import assert from "node:assert/strict";
import { test } from "node:test";
import { changeSettings, LOCAL_FILES, loadSettings, siteOf, switchSite } from "../../src/shared/settings";
import { browser } from "../fakes/browser";

const DEFAULTS = { version: 1, format: "paragraphs", brokenOnly: false, offSites: [] };

test("corrupt settings give way to the defaults", async () => {
  for (const settings of [
    undefined,
    "junk",
    null,
    7,
    { version: 1, format: "pictures", offSites: "all", brokenOnly: 1 },
  ]) {
    browser.stored = { settings };
    assert.deepEqual(await loadSettings(), DEFAULTS);
  }
});

test("settings of version 1 are read", async () => {
  const settings = { version: 1, format: "markdown", brokenOnly: true, offSites: ["example.org"] };
  browser.stored = { settings };
  assert.deepEqual(await loadSettings(), settings);
});

test("changing one option keeps the others", async () => {
  await changeSettings({ format: "lines" });
  await changeSettings({ brokenOnly: true });
  assert.deepEqual(browser.stored.settings, { ...DEFAULTS, format: "lines", brokenOnly: true });
});

test("a site that is switched off twice is listed once, and goes when it is switched on", async () => {
  for (const site of ["a.example", "b.example", "a.example"]) await switchSite(site, false);
  assert.deepEqual((await loadSettings()).offSites, ["b.example", "a.example"]);
  await switchSite("a.example", true);
  assert.deepEqual((await loadSettings()).offSites, ["b.example"]);
});

test("a blob belongs to the site that made it, and all local files count as one site", () => {
  assert.equal(siteOf("https://example.org:8443/a.pdf#page=2"), "example.org");
  assert.equal(siteOf("blob:https://example.org/1234"), "example.org");
  assert.equal(siteOf("file:///papers/a.pdf"), LOCAL_FILES);
  assert.equal(siteOf("no address"), "");
});
