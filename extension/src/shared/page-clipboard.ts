/** The clipboard, from a hidden page of the extension. A look or a write is synchronous, so no copy slips into it. */

/** Lines end in LF here, whatever the system's clipboard has. */
export interface Contents {
  text: string;
  html: string;
}

/** "busy" may be over in a moment: another program holds the clipboard, or wrote it at the same time. */
export type Outcome = "written" | "overtaken" | "busy";

/** Goes with all that we write. Its value tells one write from another. */
const MARK = "application/x-clearcopy";
/** Neither browser converts the line ends of a copy event's text. */
const LINE_END = navigator.userAgent.includes("Windows") ? "\r\n" : "\n";
/** Milliseconds in which a clipboard manager or a remote desktop may put our text back without its mark. */
const ECHO = 500;

/** The unmarked text that the clipboard is known to hold. Any other unmarked text is a new copy. */
let known = "";
let echo: string | undefined;
let echoTimer: ReturnType<typeof setTimeout> | undefined;

function during<T>(command: "copy" | "paste", use: (data: DataTransfer) => T): T | undefined {
  let result: T | undefined;
  const listener = (event: ClipboardEvent) => {
    event.preventDefault();
    if (event.clipboardData) result = use(event.clipboardData);
  };
  document.addEventListener(command, listener);
  document.body.contentEditable = "true";
  document.body.focus();
  document.execCommand(command);
  document.removeEventListener(command, listener);
  return result;
}

const withLf = (text: string) => text.replaceAll("\r\n", "\n");

/** Empty if the clipboard holds no text, and undefined if it can't be read or holds nothing at all. */
function textOf(data: DataTransfer): string | undefined {
  const holdsOther = data.types.length > 0 && !data.types.includes("text/plain");
  return holdsOther ? "" : withLf(data.getData("text/plain")) || undefined;
}

function read(): string {
  // Firefox's read is now and then empty for an instant.
  return during("paste", textOf) ?? during("paste", textOf) ?? "";
}

/** What has been copied since the last look or write. With `again`, also a copy of the text that was there. */
function look(again = false): (Contents & { repeated: boolean }) | null {
  const copy = during("paste", (data) => {
    const text = data.types.includes(MARK) ? "" : (textOf(data) ?? known);
    const repeated = text === known;
    known = text;
    return text && text !== echo && (again || !repeated) && { text, html: data.getData("text/html"), repeated };
  });
  return copy || null;
}

function forget(): void {
  known = "";
}

/** Null if the clipboard may be written: it still holds `expected`, or null is expected. */
function obstacle(expected: string | null): Outcome | null {
  if (expected === null) return null;
  const text = during("paste", textOf);
  if ((text ?? "") === withLf(expected)) return null;
  return text === undefined ? "busy" : "overtaken";
}

/** A second try has the same `mark`, by which it knows if the first one got through after all. */
function write(expected: string | null, { text, html }: Contents, mark: string): Outcome {
  const isWritten = () => during("paste", (data) => data.getData(MARK) === mark);
  const stopped = obstacle(expected);
  if (!stopped) {
    during("copy", (data) => {
      data.setData("text/plain", withLf(text).replaceAll("\n", LINE_END));
      if (html) data.setData("text/html", html);
      data.setData(MARK, mark);
    });
    clearTimeout(echoTimer);
    echo = expected === null ? undefined : withLf(text);
    echoTimer = setTimeout(() => {
      echo = undefined;
    }, ECHO);
  }
  if (!isWritten()) return stopped ?? "busy";
  forget();
  return "written";
}

/** Chromium's hidden page never has the focus that `clipboard.write` needs, but it can copy a frame that shows a picture. */
async function pictureCopier(address: string): Promise<() => Promise<boolean>> {
  const picture = await (await fetch(address)).blob();
  if (BROWSER === "firefox") {
    const item = new ClipboardItem({ [picture.type]: picture });
    return () =>
      navigator.clipboard.write([item]).then(
        () => true,
        () => false,
      );
  }
  const frame = Object.assign(document.createElement("iframe"), { src: URL.createObjectURL(picture) });
  await new Promise((onload) => document.documentElement.append(Object.assign(frame, { onload })));
  URL.revokeObjectURL(frame.src);
  const [image = new Image()] = frame.contentDocument?.images ?? [];
  // The picture's address is copied too, as HTML, and must mean something to a word processor.
  await new Promise((onload) => Object.assign(image, { onload, onerror: onload, src: address }));
  return async () => {
    frame.contentDocument?.execCommand("copy");
    return during("paste", (data) => data.files.length > 0) ?? false;
  };
}

/** `address` is the data: address of a PNG. */
async function writePicture(expected: string, address: string): Promise<Outcome> {
  const copy = await pictureCopier(address);
  const outcome = obstacle(expected) ?? ((await copy()) ? "written" : "busy");
  document.querySelector("iframe")?.remove();
  if (outcome === "written") forget();
  return outcome;
}

export const pageClipboard = { read, look, forget, write, writePicture };
