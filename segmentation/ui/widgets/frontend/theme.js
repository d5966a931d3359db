// The styles go into the document's head, where they outlast a page switch.
export default function ({ data }) {
  document.documentElement.classList.toggle("presenting", data.isPresenting);
  if (document.getElementById("lab-styles")) return;
  const sheet = Object.assign(document.createElement("style"), { id: "lab-styles", textContent: data.styles });
  document.head.append(sheet);
  // A presenter's remote control sends these keys.
  addEventListener("keydown", (event) => {
    const side = { PageUp: "previous", PageDown: "next" }[event.key];
    const link = side && document.querySelector(`.presenting .st-key-turn .st-key-${side} a`);
    if (link) event.preventDefault();
    link?.click();
  });
}
