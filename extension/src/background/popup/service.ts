/** Answers the popup's questions about a tab, and does what its buttons ask. */

import type { PopupService } from "../../shared/messaging/background-service";
import type { Served } from "../../shared/messaging/calls";
import { asFailure } from "../../shared/refusal";
import { copyAreaOf } from "../area/copy-area";
import { lastCopy, restore } from "../copy/last-copy";
import { readLastAgain } from "../copy/requested-copy";
import { openDoubts } from "../doubts/service";
import { ask } from "../host/client";
import { openMending } from "../mending/service";
import { noticeFor, notify } from "../notices/notify";
import { pdfsIn } from "../pdfs/registry";
import { redoUnfixedCopy } from "../watch/noticed-copy";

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

export const popupService: Served<PopupService> = {
  describeTab,
  noticeFor,
  diagnose,
  unlock,
  restore,
  readLastAgain,
  copyAreaOf,
  openDoubts,
  openMending,
};
