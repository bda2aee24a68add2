/** What the view says and does while the host can't be reached. */
import { button, element } from "../shared/dom";
import { say } from "../shared/i18n";
import { openSetup } from "../shared/page";
import { asFailure, isRefusal, SETUP_FAULTS } from "../shared/refusal";

/** Milliseconds between tries. */
const PAUSE = 2000;

export function isHostFault(error: unknown): boolean {
  return isRefusal(error, ...SETUP_FAULTS, "host-lost");
}

export function faultView(error: unknown): HTMLElement {
  const cause = element("p", { className: "error" }, asFailure(error).message);
  const words = element("div", { className: "grow" }, cause, isHostFault(error) && say("goesOnByItself"));
  const wayOut = isHostFault(error) && button(say("openSetup"), openSetup, "primary");
  return element("div", { className: "card row fault", role: "alert" }, words, wayOut);
}

/** Nothing is tried for a tab that nobody looks at: its animation frames wait. */
export async function timeToTryAgain(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  await new Promise(requestAnimationFrame);
}
