/** A doubtful formula as it was read, beside its picture from the page. */
import { say } from "../../shared/i18n";
import { element } from "../../shared/ui/dom";
import { faint, picture } from "../../shared/ui/page";

const MATHML = "http://www.w3.org/1998/Math/MathML";
/** Those that lay a formula out. Nothing that could link, load or run gets through. */
const ATTRIBUTES =
  /^(display|displaystyle|mathvariant|stretchy|fence|[lr]space|width|linethickness|accent(under)?|movablelimits|notation|mathsize|symmetric)$/;

function rebuilt(node: Node): Node {
  if (!(node instanceof Element)) return document.createTextNode(node.textContent ?? "");
  const made = document.createElementNS(MATHML, node.localName);
  for (const { name, value } of node.attributes) if (ATTRIBUTES.test(name)) made.setAttribute(name, value);
  if (node.hasAttribute("columnalign")) made.setAttribute("class", node.getAttribute("columnalign") ?? "");
  made.append(...[...node.childNodes].map(rebuilt));
  return made;
}

/** A formula on a scan was not read, and has only its picture. */
export function comparison(png: string, mathml = ""): HTMLElement {
  const pane = (title: string, content: Node) => element("figure", {}, faint(title), element("div", {}, content));
  const read = mathml && rebuilt(new DOMParser().parseFromString(mathml, "application/xml").documentElement);
  return element(
    "div",
    { className: "comparison" },
    pane(say("onThePage"), picture(png, say("onThePage"))),
    read && pane(say("asRead"), read),
  );
}
