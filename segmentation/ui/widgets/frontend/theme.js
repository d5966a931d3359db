// The styles go into the document's head, where they outlast a page switch.
export default function ({ data }) {
  document.documentElement.classList.toggle("presenting", data.isPresenting);
  if (document.getElementById("lab-styles")) return;
  const sheet = Object.assign(document.createElement("style"), { id: "lab-styles", textContent: data.styles });
  document.head.append(sheet);
  // Streamlit would open a link to another chapter in a new tab. It turns the page on `popstate`.
  addEventListener("click", (event) => {
    const link = event.target.closest?.(".prose a");
    if (link?.origin !== location.origin || link.hash || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    history.pushState(null, "", link.href);
    dispatchEvent(new PopStateEvent("popstate"));
  });
  // A presenter's remote control sends these keys.
  addEventListener("keydown", (event) => {
    const side = { PageUp: "previous", PageDown: "next" }[event.key];
    const link = side && document.querySelector(`.presenting .st-key-turn .st-key-${side} a`);
    if (link) event.preventDefault();
    link?.click();
  });
}
