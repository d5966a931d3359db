// The tab's own storage survives a reload, and unlike an address it is never copied into a slide.
export default function ({ setStateValue }) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  sessionStorage["segmentation-secret"] ??= fresh;
  setStateValue("secret", sessionStorage["segmentation-secret"]);
}
