/** The clipboard, from a hidden page of the extension. Both calls are synchronous, so no copy slips between them. */

export interface Contents {
  text: string;
  html: string;
}

export interface Reading extends Contents {
  /** Clearcopy wrote it. */
  ours: boolean;
}

const MARK = "application/x-clearcopy";

function during(command: "copy" | "paste", use: (data: DataTransfer) => void): void {
  const listener = (event: ClipboardEvent) => {
    event.preventDefault();
    if (event.clipboardData) use(event.clipboardData);
  };
  document.addEventListener(command, listener);
  document.body.contentEditable = "true";
  document.body.focus();
  document.execCommand(command);
  document.removeEventListener(command, listener);
}

function read(): Reading {
  let reading = { text: "", html: "", ours: false };
  during("paste", (data) => {
    reading = { text: data.getData("text/plain"), html: data.getData("text/html"), ours: data.types.includes(MARK) };
  });
  return reading;
}

/** Writes only while the clipboard still holds `expected`. Returns its text as read back, or null if it was left alone. */
function replace(expected: string, contents: Contents): string | null {
  // Firefox's read is now and then empty for an instant.
  if ((read().text || read().text) !== expected) return null;
  during("copy", (data) => {
    data.setData("text/plain", contents.text);
    if (contents.html) data.setData("text/html", contents.html);
    data.setData(MARK, "1");
  });
  return read().text;
}

export const pageClipboard = { read, replace };
