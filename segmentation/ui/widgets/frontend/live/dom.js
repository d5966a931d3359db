// Small helpers for building a widget's elements.

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function swatch(label) {
  return element("i", { className: "swatch", style: `--colour: var(--class-${label})` });
}

export function fillLegend(legend, classes) {
  legend.replaceChildren(...classes.map(({ label, name }) => element("span", {}, swatch(label), name)));
}

// A choice that outlasts a page switch and a reload.
export function remembered(name, defaults) {
  const key = `segmentation-${name}`;
  const save = (values, property, value) => {
    values[property] = value;
    sessionStorage[key] = JSON.stringify(values);
    return true;
  };
  return new Proxy({ ...defaults, ...JSON.parse(sessionStorage[key] ?? "{}") }, { set: save });
}

// Where a pointer is, in pixels from an element's top left corner.
export function offsetIn(target, event) {
  const { left, top } = target.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

// Round numbers from `low` to `high`, about `count` of them.
export function niceTicks(low, high, count) {
  const rough = (high - low) / Math.max(count, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.999);
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(10)));
}
