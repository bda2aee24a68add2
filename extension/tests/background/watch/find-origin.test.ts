import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { removePdfs } from "../../../src/background/pdfs/registry";
import { findOrigin } from "../../../src/background/watch/find-origin";
import { browser } from "../../fakes/browser";
import { showPdf, TAB } from "../../fakes/factory";

const plain = (text) => ({ text, html: "" });
const fromChromiumsViewer = (text) => ({ text, html: text });
const selecting = (text, focused = true) => ({ selection: async () => text, hasFocus: async () => focused });

/** How sure it is that the copy is a PDF's. */
async function verdict(browserName, copy, { witnessed = true } = {}) {
  globalThis.BROWSER = browserName;
  const { pdfs, certainty } = await findOrigin([TAB], copy, witnessed);
  return pdfs.length ? certainty : "not the PDF's";
}

beforeEach(() => removePdfs(TAB.id));

test("in Chromium the viewer's copy is known by its HTML, also as Windows wraps that", async () => {
  showPdf();
  const html = "<html><body><!--StartFragment-->some text<!--EndFragment--></body></html>";
  assert.equal(await verdict("chromium", { text: "some text", html }), "certain");
});

test("in Chromium a copy is the PDF's if it is what the viewer has selected, but for spaces and controls", async () => {
  showPdf(selecting("\u0002ﬁrst\r\nline"));
  assert.equal(await verdict("chromium", plain("first line")), "certain");
  assert.equal(await verdict("chromium", plain("other words")), "not the PDF's");
});

test("in Chromium a copy is left alone if the keyboard is not in the viewer", async () => {
  showPdf(selecting("some text", false));
  assert.equal(await verdict("chromium", plain("some text")), "not the PDF's");
});

test("in Chromium a copy from another tab's viewer is denied by this one", async () => {
  globalThis.BROWSER = "chromium";
  showPdf(selecting("what is selected here"));
  assert.equal(await (await findOrigin([TAB], fromChromiumsViewer("from elsewhere"), true)).isDenied, true);
});

test("in Chromium, of two PDFs in a page, the copy is from the one where it is selected", async () => {
  globalThis.BROWSER = "chromium";
  showPdf({ frameId: 1, ...selecting("left", false) });
  const right = showPdf({ frameId: 2, ...selecting("right") });
  const { pdfs } = await findOrigin([TAB], fromChromiumsViewer("right"), true);
  assert.deepEqual(
    pdfs.map(({ viewer }) => viewer),
    [right.viewer],
  );
});

test("in Chromium plain text that was copied in another program is left alone", async () => {
  showPdf();
  assert.equal(await verdict("chromium", plain("from an editor"), { witnessed: false }), "not the PDF's");
});

test("in Firefox gibberish is certainly the PDF's, and ordinary text likely", async () => {
  showPdf();
  assert.equal(await verdict("firefox", plain("\u0003\ue001")), "certain");
  assert.equal(await verdict("firefox", plain("two\tplain\nlines")), "likely");
});

test("in Firefox a copy with styles is a web page's", async () => {
  showPdf();
  assert.equal(await verdict("firefox", { text: "bold", html: "<b>bold</b>" }), "not the PDF's");
});

test("in Firefox a copy that nobody saw being made is considered only if it is long or gibberish", async () => {
  showPdf();
  const unseen = (text) => verdict("firefox", plain(text), { witnessed: false });
  assert.equal(await unseen("short"), "not the PDF's");
  assert.equal(await unseen("\ue001"), "possible");
  assert.equal(await unseen("long enough not to be there by chance"), "possible");
});

for (const name of ["chromium", "firefox"]) {
  test(`a copy from ${name}'s address bar is left alone`, async () => {
    showPdf();
    assert.equal(await verdict(name, plain("example.org/report.pdf")), "not the PDF's");
  });

  test(`a copy from the web page round an embedded PDF is left alone in ${name}`, async () => {
    showPdf({ frameId: 4 });
    assert.equal(await verdict(name, plain("some text")), "likely");
    browser.contentScript.webPageHasFocus = true;
    assert.equal(await verdict(name, plain("some text")), "not the PDF's");
  });
}

test("a copy in the readable view is not fixed a second time", async () => {
  showPdf({ stretches: async () => [] });
  assert.equal(await verdict("firefox", plain("some text")), "not the PDF's");
});
