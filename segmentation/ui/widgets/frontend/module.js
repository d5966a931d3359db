// Streamlit takes a component as one script. This one loads a widget's own modules from the server.

export default async function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector("[data-module]");
  root.trigger = setTriggerValue;
  const load = (path) => import(new URL(`${root.dataset.folder}/${path}.js`, document.baseURI));
  const [{ mount }, { default: Widget }] = await Promise.all([load("live/mount"), load(root.dataset.module)]);
  return mount(root, Widget, data);
}
