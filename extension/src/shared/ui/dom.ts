type Child = Node | string | false | null | undefined;

/** Builds an element. Strings become text nodes, so a PDF's text can never become markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

export function fill(parent: ParentNode, ...children: Child[]): void {
  if (children.length) parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** A button that a web page's script can't press. */
export function button(label: string, action: () => unknown, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick: (event) => event.isTrusted && action() }, label);
}

/** A layer above everything in the page, which the page's own styles and scripts can't reach into. */
export function addLayer(style: string, ...children: Node[]): HTMLElement {
  const layer = element("div", { popover: "manual" });
  layer.style.cssText = "all: initial !important; position: fixed !important";
  layer.attachShadow({ mode: "closed" }).append(element("style", {}, style), ...children);
  document.documentElement.append(layer);
  layer.showPopover();
  return layer;
}
