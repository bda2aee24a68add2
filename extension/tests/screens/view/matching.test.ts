import assert from "node:assert/strict";
import { test } from "node:test";
import { findHits } from "../../../src/screens/view/search/matching";
import { letTimePass } from "../../fakes/browser";

// pdf.js itself does the matching. It looks for these as it loads.
const document = { documentElement: {}, createElement: () => ({ style: {} }) };
Object.assign(globalThis, { window: globalThis, DOMMatrix: class {}, document });

/** For each page, which is a list of lines, the text of each hit. */
async function find(query, ...pages) {
  const texts = {
    viewer: { pagesCount: pages.length },
    async *eachPage() {
      for (const [index, lines] of pages.entries()) {
        yield { page: index + 1, lines: lines.map((text) => ({ words: [{ text }] })) };
      }
    },
  };
  const found = [];
  await findHits(query, texts, new AbortController().signal, ({ source, starts, lengths }) => {
    const text = pages[source.page - 1].join("");
    found.push(starts.map((start, index) => text.slice(start, start + lengths[index])));
  });
  await letTimePass(1000);
  return found;
}

test("a search sees past case, accents and ligatures, and reports pages without a hit too", async () => {
  assert.deepEqual(await find("cafe fin", ["Un Café ﬁn."], ["Rien."], ["CAFE FIN"]), [["Café ﬁn"], [], ["CAFE FIN"]]);
});

test("a phrase is found across the end of a line", async () => {
  assert.deepEqual(await find("last ferry", ["the last", "ferry left"]), [["lastferry"]]);
});

test("a word is found although a hyphen or a soft hyphen breaks it", async () => {
  const found = await find("lighthouse", ["a light-", "house"], ["a light\u00ad", "house"]);
  assert.deepEqual(found, [["light-house"], ["light\u00adhouse"]]);
});

test("a compound is found also where the line ends at its own hyphen", async () => {
  assert.deepEqual(await find("well-known", ["well-known and well-", "known"]), [["well-known", "well-known"]]);
});

test("the end of a line is no space in Thai", async () => {
  assert.deepEqual(await find("ภาษาไทย", ["ภาษา", "ไทย"]), [["ภาษาไทย"]]);
});
