// Suits streamlit-drawable-canvas to the page. Left alone, it has a fixed width and tiny buttons, and
// it keeps a moved corner to itself until one of those buttons is pressed.

const SEND = 'button[aria-label^="Update the app"]';
const STYLE = new CSSStyleSheet();
STYLE.replaceSync(`
  .dc-root { display: flex; flex-direction: column-reverse; gap: 0.3rem; margin-inline: auto; }
  .dc-container { zoom: var(--outline-zoom, 1); }
  .dc-toolbar { position: static; opacity: 1; padding: 0; }
  .dc-toolbar-card { flex-wrap: wrap; box-shadow: none; color: inherit; }
  .dc-icon-button { gap: 0.3em; padding: 0.35em 0.6em; font: 1rem var(--st-font); }
  .dc-icon-button::after { content: attr(aria-label); }
  .dc-icon-button:is(${SEND}, [aria-label^="Reset"], [aria-label$="ward"]) { display: none; }
`);

export default function ({ data: { width, height } }) {
  const place = document.querySelector(".st-key-outline-editor");
  const editor = () => [...place.querySelectorAll("*")].map((each) => each.shadowRoot).find((root) => root?.querySelector(SEND));
  const fit = () => {
    place.style.setProperty("--outline-zoom", Math.min(place.clientWidth / width, (0.8 * innerHeight) / height));
    const root = editor();
    if (root && !root.adoptedStyleSheets.includes(STYLE)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, STYLE];
  };
  // An unfinished polygon is never among the objects that count, so sending too often does no harm.
  let isHeld = false;
  const hold = (event) => (isHeld = place.contains(event.target));
  const release = () => isHeld && send();
  const send = () => setTimeout(() => editor()?.querySelector(SEND).click(), 100);
  const watch = new ResizeObserver(fit);
  const stop = new AbortController();
  const options = { signal: stop.signal, capture: true };
  watch.observe(place);
  addEventListener("pointerdown", hold, options);
  addEventListener("pointerup", release, options);
  place.addEventListener("keyup", send, options);
  return () => (watch.disconnect(), stop.abort());
}
