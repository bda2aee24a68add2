/** Windows' clipboard, which another program can hold, as a page reaches it through `execCommand`. */

export const systemClipboard = {
  /** By media type. */
  data: {},
  /** How many reads and writes are yet to fail. */
  refusals: { paste: 0, copy: 0 },

  get text() {
    return this.data["text/plain"];
  },

  /** As the viewer or another program does. */
  copy(text, html = "") {
    this.data = { "text/plain": text, ...(html && { "text/html": html }) };
  },

  reset() {
    Object.assign(this, { data: {}, refusals: { paste: 0, copy: 0 } });
  },

  document: Object.assign(new EventTarget(), {
    body: { focus() {} },
    execCommand(command) {
      const isRefused = systemClipboard.refusals[command]-- > 0;
      const data = command === "paste" && !isRefused ? systemClipboard.data : {};
      const clipboardData = {
        types: Object.keys(data),
        getData: (type) => data[type] ?? "",
        setData: (type, value) => Object.assign(data, { [type]: value }),
      };
      this.dispatchEvent(Object.assign(new Event(command), { clipboardData }));
      if (command === "copy" && !isRefused) systemClipboard.data = data;
    },
  }),
};
