// A row of pictures that are buttons, which Streamlit's own widgets cannot be.
export default function ({ parentElement, data, setTriggerValue }) {
  const row = parentElement.querySelector(".tiles");
  row.style.setProperty("--columns", data.columns);
  while (row.children.length > data.tiles.length) row.lastChild.remove();
  data.tiles.forEach(({ picture, label, isCurrent }, index) => {
    const button = row.children[index] ?? row.appendChild(document.createElement("button"));
    if (!button.firstChild) button.append(Object.assign(new Image(), { alt: "" }), "");
    if (button.firstChild.src !== picture) button.firstChild.src = picture;
    button.lastChild.textContent = label;
    button.ariaCurrent = isCurrent;
    button.onclick = () => setTriggerValue("chosen", index);
  });
}
