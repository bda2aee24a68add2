/** Set by the build. */
declare const BROWSER: "chromium" | "firefox";

declare module "*.css" {
  const source: string;
  export default source;
}

/** Firefox only. */
declare namespace chrome.webRequest {
  function filterResponseData(requestId: string): {
    ondata: (event: { data: ArrayBuffer }) => void;
    onstop: () => void;
    onerror: () => void;
    write(data: ArrayBuffer): void;
    close(): void;
  };
}
