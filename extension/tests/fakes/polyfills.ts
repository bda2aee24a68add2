/** What the browsers have and Node 20 lacks, as far as the extension uses it. */

Promise.withResolvers ??= () => {
  const handles = {};
  const promise = new Promise((resolve, reject) => Object.assign(handles, { resolve, reject }));
  return { promise, ...handles };
};

Uint8Array.fromBase64 ??= (text, { alphabet = "base64" } = {}) => new Uint8Array(Buffer.from(text, alphabet));

Uint8Array.prototype.toBase64 ??= function ({ alphabet = "base64" } = {}) {
  return Buffer.from(this).toString(alphabet);
};

Uint8Array.prototype.toHex ??= function () {
  return Buffer.from(this).toString("hex");
};
