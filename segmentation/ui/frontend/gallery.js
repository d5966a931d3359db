// A row of pictures that are buttons, which Streamlit's own widgets cannot be.
export default function ({ parentElement, data, setTriggerValue }) {
  const row = parentElement.querySelector("div");
  data.forEach(({ name, title, thumbnail }, index) => {
    if (!row.children[index]) {
      const button = row.appendChild(document.createElement("button"));
      button.append(Object.assign(new Image(), { src: thumbnail, alt: "" }), title);
    }
    row.children[index].onclick = () => setTriggerValue("chosen", name);
  });
}
