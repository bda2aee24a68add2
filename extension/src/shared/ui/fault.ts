import { say } from "../i18n";
import { background } from "../messaging/background-service";
import { asFailure, isSetupFault } from "../refusal";
import { button, element } from "./dom";
import { openSetup } from "./page";

/** Calls back once a broken host works again, or if the background stopped while waiting for that. */
export function whenMended(retry: () => unknown): void {
  background.whenHostIsBack().then(retry, retry);
}

/** The cause of a failure. For one of the set-up it leads to the cure, and tries again once that is done. */
export function faultView(error: unknown, retry: () => unknown): HTMLElement {
  const { message } = asFailure(error);
  const view = element("div", { className: "stack", role: "alert" }, element("p", { className: "error" }, message));
  if (isSetupFault(error)) {
    view.append(element("div", {}, button(say("openSetup"), openSetup, "primary")));
    whenMended(() => view.isConnected && retry());
  }
  return view;
}
