/** Takes Ctrl+F from the browser, whose own search would see only the pages that have a layer. */

import { say } from "../../../shared/i18n";
import { element } from "../../../shared/ui/dom";
import { onShortcut } from "../shortcuts";
import type { Layers } from "../text/layers";
import { toolButton } from "../toolbar";
import { Search } from "./search";

export function findBar(layers: Layers): HTMLElement {
  const field = element("input", { type: "text", placeholder: say("find"), ariaLabel: say("find"), spellcheck: false });
  const summary = element("span", { className: "faint", role: "status" });
  let search: Search | undefined;
  const tell = (text: string) => {
    if (summary.textContent !== text) summary.textContent = text;
  };
  const end = () => {
    search?.end();
    search = undefined;
    tell("");
  };
  const start = (moves: boolean) => {
    end();
    if (field.value.trim()) search = new Search(field.value, layers, tell, moves);
  };
  const step = (backwards: boolean) => (search ? search.step(backwards ? -1 : 1) : start(true));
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
  layers.texts.addEventListener("restart", () => search && start(false));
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
