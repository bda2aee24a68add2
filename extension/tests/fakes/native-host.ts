/** The host, at the far end of a native messaging port. */

/** Bytes in a frame of a reply: so few that characters are cut in two. */
const CHUNK = 7;

const joined = (frames, part) => Buffer.concat(frames.map((frame) => Buffer.from(frame[part], "base64url")));

let closePort = () => {};

/** An answer by which the host refuses. */
export function refuse(code, message = "", missing_languages = null) {
  return () => Promise.reject({ code, message, missing_languages });
}

export const neverAnswer = () => new Promise(() => {});

export const nativeHost = {
  /** By the command's type, a function that gives the result. */
  answers: {},
  /** Each command so far, with its attachment. */
  received: [],
  /** The browser's words for why the host doesn't start, if it doesn't. */
  startError: undefined,
  starts: 0,

  commands(type) {
    return this.received.filter((command) => command.type === type);
  },

  crash: () => closePort("Native host has exited."),

  reset() {
    const answers = {
      hello: () => ({ version: "1.0", max_file_bytes: 2 ** 20 }),
      open: () => ({ document: this.commands("open").length, pages: 1, stamp: null }),
      close: () => ({}),
      "self-test": () => ({}),
    };
    this.crash();
    Object.assign(this, { answers, received: [], startError: undefined, starts: 0 });
  },

  connect() {
    let [deliver, disconnected, frames] = [() => {}, () => {}, []];
    async function answer(id, request) {
      const command = { ...JSON.parse(joined(request, "body")), attachment: joined(request, "attachment") };
      nativeHost.received.push(command);
      const reply = await Promise.resolve(nativeHost.answers[command.type](command)).then(
        (result) => ({ result, error: null }),
        (error) => ({ result: null, error }),
      );
      const bytes = Buffer.from(JSON.stringify(reply));
      for (let start = 0; start < bytes.length; start += CHUNK) {
        const body = bytes.subarray(start, start + CHUNK).toString("base64url");
        deliver({ version: 1, id, body, attachment: "", last: start + CHUNK >= bytes.length });
      }
    }
    const port = {
      onMessage: {
        addListener(listener) {
          deliver = listener;
        },
      },
      onDisconnect: {
        addListener(listener) {
          disconnected = listener;
        },
      },
      postMessage(frame) {
        if (nativeHost.startError) return closePort(nativeHost.startError);
        frames.push(frame);
        if (!frame.last) return;
        const request = frames.filter(({ id }) => id === frame.id);
        frames = frames.filter(({ id }) => id !== frame.id);
        void answer(frame.id, request);
      },
      disconnect() {
        deliver = disconnected = () => {};
      },
    };
    closePort = (message) => {
      port.error = new Error(message);
      disconnected();
      port.disconnect();
    };
    nativeHost.starts++;
    return port;
  },
};
