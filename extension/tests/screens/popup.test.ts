import assert from "node:assert/strict";
import { test } from "node:test";
import { popupService } from "../../src/background/popup/service";
import { findingsOf } from "../../src/screens/popup/findings";
import { showPdf, TAB } from "../fakes/factory";
import { nativeHost } from "../fakes/native-host";

const pagesOf = (...verdicts) =>
  verdicts.map((verdict, index) => ({ page: index + 1, verdict, reason: `Reason ${index + 1}` }));

test("the worst pages are told first, as ranges, with the first one's reason", () => {
  assert.deepEqual(findingsOf(pagesOf("healthy", "broken", "broken", "broken", "scanned", "broken", "healthy")), [
    { verdict: "broken", where: "pages 2–4, 6", reason: "Reason 2" },
    { verdict: "scanned", where: "page 5", reason: "Reason 5" },
    { verdict: "healthy", where: "pages 1, 7", reason: "Reason 1" },
  ]);
});

test("a verdict that no page has is not mentioned", () => {
  assert.deepEqual(
    findingsOf(pagesOf("healthy")).map(({ verdict }) => verdict),
    ["healthy"],
  );
  assert.deepEqual(findingsOf([]), []);
});

test("a tab without a PDF has no diagnosis, but a missing host is told there too", async () => {
  nativeHost.startError = "No such native application clearcopy";
  assert.equal((await popupService.diagnose(TAB.id + 1)).failure.code, "host-missing");
  nativeHost.startError = undefined;
  assert.equal(await popupService.diagnose(TAB.id + 1), null);
});

test("the popup learns how many pages are yet to be analysed", async () => {
  globalThis.BROWSER = "chromium";
  const pages = pagesOf("scanned");
  nativeHost.answers.open = () => ({ document: 1, pages: 9, stamp: null });
  nativeHost.answers.diagnose = () => ({ pages });
  showPdf();
  assert.deepEqual(await popupService.diagnose(TAB.id), { pages, pageCount: 9 });
});
