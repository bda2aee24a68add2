/** Shows a copy's tables over their pages, and reads the copy again with the user's lines. */

import type { Copy, Mend } from "../../protocol";
import { encode } from "../../shared/base64";
import { say } from "../../shared/i18n";
import type { MendingService } from "../../shared/messaging/background-service";
import type { Served } from "../../shared/messaging/calls";
import { Refusal } from "../../shared/refusal";
import { follow, followedCopy, openLastCopyIn, requireCopy } from "../copy/followed-copy";

let turn = 0;
let busy: Promise<unknown> = Promise.resolve();

export const openMending = (tabId: number) => openLastCopyIn("mending", tabId);

function tablesToMend(name: string) {
  const last = followedCopy(name);
  return last ? { grids: last.copy.grids ?? [], mends: last.how.mends ?? [] } : null;
}

/** Drawing has all of a scanned page read, after which its lines may lie a little otherwise. */
async function drawPage(name: string, page: number, angle: number) {
  const { pdf, read, how } = requireCopy(name);
  const { result, file } = await pdf.exchange({ type: "draw-page", page, angle, ocr: how.ocr });
  return { picture: await encode(file()), box: result.box, copy: await read(how) };
}

async function readWith(name: string, mends: Mend[]): Promise<Copy> {
  const last = requireCopy(name);
  const how = { ...last.how, mends };
  const copy = await last.read(how);
  if (!copy.text.trim()) throw new Refusal("failed", say("noTextInLines"));
  return follow(name, { ...last, how, copy });
}

/** A key that is held down changes the lines faster than they can be read, so only the latest change waits its turn. */
function mend(name: string, mends: Mend[]): Promise<Copy | null> {
  const mine = ++turn;
  const done = busy.then(() => (mine === turn ? readWith(name, mends) : null));
  busy = done.catch(() => {});
  return done;
}

export const mendingService: Served<MendingService> = { tablesToMend, drawPage, mend };
