/** What the extension's own pages may ask of the background. */
import { asFailure } from "../shared/refusal";
import { loadSettings } from "../shared/settings";
import { copyArea } from "./copy-area";
import { doubtsPage, openDoubts } from "./doubts";
import { readLastAgain } from "./fix-copy";
import { ask } from "./host";
import { lastCopy, restore } from "./last-copy";
import { areaPage } from "./mark-area";
import { redoUnfixedCopy } from "./noticed-copy";
import { noticeFor, notify } from "./notify";
import { readablePage } from "./readable";
import { setupPage } from "./setup";
import { pdfsIn } from "./shown-pdfs";

/** What the host has found so far in the tab's PDF; null if the tab has none. */
async function diagnose(tabId: number) {
  const [pdf] = pdfsIn(tabId);
  try {
    if (!pdf) return await ask({ type: "hello" }).then(() => null);
    const { pages } = await pdf.ask({ type: "diagnose" });
    return { pages, pageCount: (await pdf.open()).pages };
  } catch (error) {
    return { failure: asFailure(error) };
  }
}

function describeTab(tabId: number) {
  const last = lastCopy();
  const copy =
    last?.pdf.viewer.tabId === tabId
      ? {
          before: last.original?.text,
          after: last.copy,
          restored: last.restored,
          fromPicture: Boolean(last.how.ocr || last.screenshot),
        }
      : null;
  return { hasPdf: pdfsIn(tabId).length > 0, isReadable: pdfsIn(tabId).some((pdf) => pdf.viewer.stretches), copy };
}

async function unlock(tabId: number, password: string): Promise<void> {
  await pdfsIn(tabId)[0]?.unlock(password);
  notify(tabId, null);
  void redoUnfixedCopy(password);
}

export async function copyAreaOf(tabId: number): Promise<void> {
  const [pdf] = pdfsIn(tabId);
  if (pdf) void copyArea(pdf, (await loadSettings()).format);
}

export const pageService = {
  ...areaPage,
  ...doubtsPage,
  ...readablePage,
  ...setupPage,
  describeTab,
  noticeFor,
  diagnose,
  unlock,
  restore,
  readLastAgain,
  copyAreaOf,
  openDoubts,
  listCorrections: () => ask({ type: "list-corrections" }),
  removeCorrection: (shape: string) => ask({ type: "remove-correction", shape }),
};
