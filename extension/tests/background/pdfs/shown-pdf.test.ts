import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { isAt, pdfsIn } from "../../../src/background/pdfs/registry";
import { letTimePass } from "../../fakes/browser";
import { showPdf, TAB } from "../../fakes/factory";
import { nativeHost, refuse } from "../../fakes/native-host";

const DIAGNOSE = { type: "diagnose" };

beforeEach(() => {
  globalThis.BROWSER = "chromium";
  nativeHost.answers.diagnose = ({ document }) => ({ document });
});

test("a PDF is sent to the host once, however much is asked about it", async () => {
  const pdf = showPdf();
  await Promise.all([pdf.ask(DIAGNOSE), pdf.ask(DIAGNOSE)]);
  assert.deepEqual(
    nativeHost.commands("open").map(({ attachment }) => String(attachment)),
    ["%PDF-"],
  );
});

test("a PDF that the host has lost is opened again unnoticed", async () => {
  nativeHost.answers.diagnose = ({ document }) => (document === 1 ? refuse("document-closed")() : { document });
  assert.deepEqual(await showPdf().ask(DIAGNOSE), { document: 2 });
});

test("a PDF that is too large is refused with the limit, and not sent", async () => {
  const pdf = showPdf({ bytes: async () => new Blob([new Uint8Array(2 ** 20 + 1)]) });
  await assert.rejects(pdf.open(), { code: "too-large", message: /over 1 MB/ });
  assert.deepEqual(nativeHost.commands("open"), []);
});

test("a locked PDF opens once its password is given", async () => {
  const { open } = nativeHost.answers;
  nativeHost.answers.open = ({ password }) => (password === "sesame" ? open() : refuse("password")());
  const pdf = showPdf();
  await assert.rejects(pdf.ask(DIAGNOSE), { code: "password" });
  await pdf.unlock("sesame");
  assert.deepEqual(await pdf.ask(DIAGNOSE), { document: 2 });
});

test("a local file is read by the host, or by the browser if the host may not", async () => {
  const { open } = nativeHost.answers;
  nativeHost.answers.open = ({ address }) => (address ? refuse("unreadable-file")() : open());
  await showPdf({ address: "file:///papers/a.pdf" }).open();
  const sent = nativeHost.commands("open").map(({ address, attachment }) => address ?? String(attachment));
  assert.deepEqual(sent, ["file:///papers/a.pdf", "%PDF-"]);
});

test("the host forgets a PDF when its frame shows another", async () => {
  await showPdf().open();
  const next = showPdf();
  await letTimePass();
  assert.deepEqual(pdfsIn(TAB.id), [next]);
  assert.equal(nativeHost.commands("close").at(-1).document, 1);
});

test("moving to another page of a PDF doesn't make it another PDF", () => {
  assert.equal(isAt(showPdf(), `${TAB.url}#page=3`), true);
  assert.equal(isAt(showPdf(), `${TAB.url}?edition=2`), false);
});
