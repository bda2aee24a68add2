// The manifest for each browser. docs/guide/privacy.md gives the reason for every permission.

const icons = Object.fromEntries([16, 32, 48, 128].map((size) => [size, `icons/${size}.png`]));
const permissions = [
  "clipboardRead",
  "clipboardWrite",
  "contextMenus",
  "idle",
  "nativeMessaging",
  "notifications",
  "storage",
  "tabs",
];
const action = { default_popup: "popup.html", default_icon: icons };

const common = {
  manifest_version: 3,
  name: "Clearcopy",
  description: "__MSG_description__",
  default_locale: "en",
  icons,
  host_permissions: ["<all_urls>"],
  // pdf.js decodes the pictures of scans with WebAssembly.
  content_security_policy: { extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'none'" },
  options_ui: { page: "options.html", open_in_tab: true },
  commands: { _execute_action: { suggested_key: { default: "Alt+Shift+K" } } },
  content_scripts: [
    {
      matches: ["<all_urls>"],
      js: ["content.js"],
      all_frames: true,
      match_origin_as_fallback: true,
      run_at: "document_end",
    },
  ],
};

export const manifests = {
  chromium: {
    ...common,
    minimum_chrome_version: "140",
    // Otherwise our pages would open, and leave history, in an ordinary window.
    incognito: "split",
    // A public key, which pins the id that the host's registration names.
    key: "MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAnjrST06AuFurfBTCCXSLAjiwOd56nZRlTmwAAu+bSJ9ZlgGLztgbebqTyUQIw6KXC0A1T2prsECqPCEU4XchwBYE4NNreu1aDVLtUwEXwuqWuCIY99uJbt3w3oWqgNL5Hj+23O9ka0Vi04SVEEkklKO3tHGv1OTZZgvk0ypL6b/dWIEq7EVTxyT/Fq/NK5AacJuJyEKCulQ3CSKDK2Hzd7tYdir1SBOG3+DJHLVf/WTN+d1Pvn3S4qCoea6dD3YjD6i+yvgvPffSst0/hTLbB/UGvhiGxx8XvWdDIVFt9mMaysAYG8Pkhd5ZtPjxb8EPO8HGkioKqXCx7odv3a3IewIDAQAB",
    permissions: [...permissions, "offscreen", "scripting"],
    background: { service_worker: "background.js" },
    action,
  },
  firefox: {
    ...common,
    browser_specific_settings: {
      gecko: {
        id: "{6f1c2d0e-8b57-4c39-9a41-c1ea7c0b7e52}",
        strict_min_version: "140.0",
        // Mozilla counts what goes to a native host as collected, although it never leaves the computer.
        data_collection_permissions: { required: ["websiteContent", "browsingActivity", "authenticationInfo"] },
      },
    },
    permissions: [...permissions, "webRequest", "webRequestBlocking", "webRequestFilterResponse"],
    background: { scripts: ["background.js"] },
    action: { ...action, default_area: "navbar" },
  },
};
