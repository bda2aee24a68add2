import { say } from "../../shared/i18n";
import { hint } from "../notices/notify";
import { pdfsIn } from "../pdfs/registry";
import type { ShownPdf } from "../pdfs/shown-pdf";

/** Milliseconds between looks at whether the first page has been judged, and the number of looks. */
const [PAUSE, LOOKS] = [500, 20];

/** Ctrl+C does nothing on a scan, so the user is told what does. */
export async function offerIfScanned(pdf: ShownPdf): Promise<void> {
  for (let look = 0; look < LOOKS && !pdf.viewer.stretches; look++) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    if (!pdfsIn(pdf.viewer.tabId).includes(pdf)) return;
    const [first] = (await pdf.ask({ type: "diagnose" })).pages;
    if (first?.verdict === "scanned") {
      hint(pdf.viewer.tabId, { title: say("isScan"), offer: { label: say("openReadable"), action: "readable" } });
    }
    if (first) return;
  }
}
