// A link with a copy button. Streamlit's own needs `navigator.clipboard`, which plain http lacks.
export default function ({ parentElement, data }) {
  const [field, status] = ["textarea", "p"].map((name) => parentElement.querySelector(name));
  field.value = `${location.origin}${location.pathname}?${data.query}`;
  status.textContent = "";
  parentElement.querySelector("button").onclick = () => {
    field.select();
    status.textContent = document.execCommand("copy") ? "Copied." : "The link is selected. Press Ctrl+C.";
  };
}
