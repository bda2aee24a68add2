import assert from "node:assert/strict";
import { test } from "node:test";
import { download } from "../../src/shared/download";

const ADDRESS = "https://example.org/report.pdf";

test("a PDF is fetched even if its server calls it something else", async ({ mock }) => {
  mock.method(globalThis, "fetch", async () => new Response("%PDF-1.7"));
  assert.equal(await (await download(ADDRESS, {})).text(), "%PDF-1.7");
});

test("a link that now gives a log-in page, an error or nothing can't be fetched a second time", async ({ mock }) => {
  const fetch = mock.method(globalThis, "fetch");
  for (const answer of [
    async () => new Response("<html>Log in</html>"),
    async () => new Response("%PDF-1.7", { status: 410 }),
    () => Promise.reject(new TypeError("offline")),
  ]) {
    fetch.mock.mockImplementation(answer);
    await assert.rejects(download(ADDRESS, {}), { code: "no-bytes" });
  }
});
