// Each class's density over the intensities: steps for a histogram, and curves for a mixture.

import { clamp, fillLegend, niceTicks, offsetIn } from "./live/dom.js";
import { hub } from "./live/hub.js";
import { lightPixels } from "./live/pointing.js";

const text = (x, y, anchor, content, more = "") =>
  `<text x="${x}" y="${y}" text-anchor="${anchor}" dominant-baseline="central" ${more}>${content}</text>`;
const path = (kind, shape, label) => `<path class="${kind}" d="${shape}" style="--colour: var(--class-${label})"/>`;
const printed = (value) => (value > 0 && value < 1e-6 ? "almost 0" : Number(value.toPrecision(3)));

export default class {
  isChart = true;

  constructor(root) {
    this.root = root;
    this.svg = root.querySelector("svg");
    new ResizeObserver(() => this.data && this.plot()).observe(this.svg);
    this.svg.onpointerdown = this.svg.onpointermove = (event) => this.pointAt(offsetIn(this.svg, event)[0]);
    this.svg.onpointerleave = (event) => event.pointerType !== "touch" && this.pointAt(null);
    hub.listen(root, "pixel", (pixel) => this.mark(pixel?.intensity ?? null));
  }

  draw(data, { height, lights }) {
    Object.assign(this, { data, lights });
    this.svg.style.setProperty("--height", height);
    this.svg.ariaLabel = data.description;
    fillLegend(this.root.querySelector(".legend"), data.classes);
    this.plot();
  }

  plot() {
    const { edges, classes, winners, top, quantity } = this.data;
    const { clientWidth: width, clientHeight: height } = this.svg;
    const em = parseFloat(getComputedStyle(this.svg).fontSize) || 14;
    const frame = (this.frame = { left: 4.6 * em, right: width - 0.8 * em, top: 0.7 * em, bottom: height - 4.9 * em, em });
    const x = (this.x = (value) => +(frame.left + value * (frame.right - frame.left)).toFixed(2));
    const y = (this.y = (value) => +(frame.bottom - (value / top) * (frame.bottom - frame.top)).toFixed(2));
    const steps = (values) => `M${x(0)},${y(values[0])}` + values.map((value, bin) => `V${y(value)}H${x(edges[bin + 1])}`).join("");
    const curve = (values) => "M" + values.map((value, at) => `${x(this.data.intensities[at])},${y(value)}`).join("L");

    const parts = [];
    for (const tick of niceTicks(0, top, (frame.bottom - frame.top) / (2.6 * em)))
      parts.push(path(tick ? "grid" : "axis", `M${x(0)},${y(tick)}H${x(1)}`, 1), text(x(0) - em / 2, y(tick), "end", tick));
    parts.push(text(0, 0, "middle", quantity, `transform="translate(${0.7 * em},${y(top / 2)}) rotate(-90)"`));
    for (const { label, bars } of classes) parts.push(path("bars", `${steps(bars)}V${y(0)}H${x(0)}Z`, label));
    for (const each of classes) {
      parts.push(...(each.parts ?? []).map((values) => path("part", curve(values), each.label)));
      parts.push(path("curve", each.curve ? curve(each.curve) : steps(each.densities), each.label));
    }

    // Under the plot: which class wins each intensity, and then the intensities themselves.
    const strip = frame.bottom + 0.3 * em;
    for (const { label, from, to } of winners) parts.push(path("winner", `M${x(from)},${strip}H${x(to)}v${em}H${x(from)}Z`, label));
    parts.push(
      text(x(0) - em / 2, strip + em / 2, "end", "Winner"),
      '<linearGradient id="greys"><stop stop-color="#000"/><stop offset="1" stop-color="#fff"/></linearGradient>',
      `<rect class="grid" x="${x(0)}" y="${strip + 1.2 * em}" width="${Math.max(0, x(1) - x(0))}" height="${em / 2}" fill="url(#greys)"/>`,
      ...niceTicks(0, 1, width / (5 * em)).map((tick) => text(x(tick), strip + 2.5 * em, "middle", tick)),
      text(x(0.5), strip + 3.8 * em, "middle", "Intensity x, from black to white"),
    );
    this.root.querySelector(".plot").innerHTML = parts.join("");
    this.mark(this.marked ?? null);
  }

  pointAt(offset) {
    if (!this.data) return;
    const { edges } = this.data;
    const isInside = offset !== null && offset > this.frame.left - 4;
    this.mark(isInside ? clamp((offset - this.frame.left) / (this.frame.right - this.frame.left), 0, 1) : null);
    lightPixels(this.lights, isInside ? [this.binOf(this.marked), edges.length - 1] : null);
  }

  binOf(intensity) {
    return Math.max(0, this.data.edges.findIndex((edge) => edge >= intensity) - 1);
  }

  // Light the bin of the intensity that is being pointed at, here or in a picture.
  mark(intensity) {
    this.marked = intensity;
    if (!this.data) return;
    const { edges, classes, picked, caption, symbol } = this.data;
    const { frame, x, y } = this;
    const parts = picked === null ? [] : [path("picked", `M${x(picked)},${frame.top}V${frame.bottom + 1.3 * frame.em}`, 1)];
    let note = caption + (picked === null ? "" : " The upright line is the pixel that you picked.");
    if (intensity !== null) {
      const bin = this.binOf(intensity);
      const [from, to] = edges.slice(bin, bin + 2);
      parts.push(path("band", `M${x(from)},${frame.top}H${x(to)}V${frame.bottom + 1.3 * frame.em}H${x(from)}Z`, 1));
      for (const { label, densities } of classes)
        parts.push(`<circle class="dot" cx="${x(bin / (edges.length - 2))}" cy="${y(densities[bin])}" r="${frame.em / 2.6}" style="--colour: var(--class-${label})"/>`);
      const values = classes.map(({ name, densities }) => `${printed(densities[bin])} for ${name}`);
      note = `Intensities ${from.toFixed(3)} to ${to.toFixed(3)}: ${symbol} is ${values.join(", ")}.`;
    }
    this.root.querySelector(".pointers").innerHTML = parts.join("");
    this.root.querySelector(".note").textContent = note;
  }
}
