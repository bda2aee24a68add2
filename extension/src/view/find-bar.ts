/** Takes Ctrl+F from the browser, whose own search would see only the pages that have a layer. */
import { element } from "../shared/dom";
import { say } from "../shared/i18n";
import { Finding } from "./finding";
import type { Layers } from "./layers";
import { onShortcut } from "./shortcuts";
import { toolButton } from "./tools";

export function findBar(layers: Layers): HTMLElement {
  const field = element("input", { type: "text", placeholder: say("find"), ariaLabel: say("find"), spellcheck: false });
  const summary = element("span", { className: "faint", role: "status" });
  let finding: Finding | undefined;
  const tell = (text: string) => {
    if (summary.textContent !== text) summary.textContent = text;
  };
  const end = () => {
    finding?.end();
    finding = undefined;
    tell("");
  };
  const start = (moves: boolean) => {
    end();
    if (field.value.trim()) finding = new Finding(field.value, layers, tell, moves);
  };
  const step = (backwards: boolean) => (finding ? finding.step(backwards ? -1 : 1) : start(true));
  field.oninput = () => {
    // A selection holds on to its layer, whose text may be from before a correction.
    layers.viewer.clearSelection();
    layers.update();
    start(true);
  };
  field.onkeydown = ({ key, shiftKey, isComposing }) => {
    if (key === "Enter" && !isComposing) step(shiftKey);
    if (key !== "Escape") return;
    end();
    layers.viewer.focus();
  };
  layers.reading.addEventListener("restart", () => finding && start(false));
  onShortcut(["f"], () => {
    field.focus();
    field.select();
  });
  onShortcut(["g", "G"], ({ shiftKey }) => step(shiftKey));
  addEventListener("keydown", (event) => {
    if (event.key !== "F3") return;
    event.preventDefault();
    step(event.shiftKey);
  });
  const steps = [toolButton("previousHit", () => step(true)), toolButton("nextHit", () => step(false))];
  return element("div", { className: "row find", role: "search" }, summary, field, ...steps);
}
