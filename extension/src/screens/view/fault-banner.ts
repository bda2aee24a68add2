/** What the view says while the host can't be reached. */

import { say } from "../../shared/i18n";
import { asFailure, isSetupFault } from "../../shared/refusal";
import { button, element } from "../../shared/ui/dom";
import { openSetup } from "../../shared/ui/page";

export function faultBanner(error: unknown): HTMLElement {
  const cause = element("p", { className: "error" }, asFailure(error).message);
  const words = element("div", { className: "grow" }, cause, isSetupFault(error) && say("goesOnByItself"));
  const wayOut = isSetupFault(error) && button(say("openSetup"), openSetup, "primary");
  return element("div", { className: "card row fault", role: "alert" }, words, wayOut);
}
