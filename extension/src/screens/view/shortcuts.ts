/** The browser's shortcuts that the view answers itself. */

export function isTyping({ target }: Event): boolean {
  return target instanceof HTMLInputElement && target.type !== "checkbox";
}

/** On a keyboard without Latin letters, a shortcut goes by the key's place. A capital means Shift, not Caps Lock. */
function keyOf({ key, code, shiftKey }: KeyboardEvent): string {
  const name = (/^[ -~]/.test(key) ? key : code.replace(/^(Key|Digit)/, "")).toLowerCase();
  return shiftKey ? name.toUpperCase() : name;
}

/** With Ctrl, or with Command on a Mac. */
export function onShortcut(keys: string[], action: (event: KeyboardEvent) => void, { inFields = true } = {}): void {
  addEventListener("keydown", (event) => {
    const isHeld = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (!isHeld || !keys.includes(keyOf(event)) || (!inFields && isTyping(event))) return;
    event.preventDefault();
    action(event);
  });
}
