// The scribbled colours and each class's Gaussians: in the RGB cube, or flat with the boundary.

import { dot, isInside, project, scaled, silhouette, turned } from "./colours/geometry.js";
import { drawPlane, planeProjection, plotOf } from "./colours/plane.js";
import { drawCompass, drawCube, spaceProjection, traceRings } from "./colours/space.js";
import { clamp, fillLegend, offsetIn, remembered } from "./live/dom.js";
import { hub } from "./live/hub.js";
import { classColours } from "./live/painting.js";
import { lightPixels } from "./live/pointing.js";

const ARROWS = { ArrowLeft: [-12, 0], ArrowRight: [12, 0], ArrowUp: [0, -12], ArrowDown: [0, 12] };
const RADIANS_A_PIXEL = 0.009;
const HIGHLIGHT = "#ffd60a";

const memory = remembered("colours", { view: "space" });
const turns = new Map(); // How each picture's cube has been turned. New data leave it alone.

export default class {
  isChart = true;

  constructor(root) {
    this.root = root;
    const canvas = (this.canvas = root.querySelector("canvas"));
    new ResizeObserver(() => this.paint()).observe(canvas);
    for (const button of root.querySelectorAll("[data-view]"))
      button.onclick = () => ((this.chosenView = memory.view = button.dataset.view), this.paint());
    root.querySelector(".reset").onclick = () => (turns.delete(this.pictureKey), this.paint());
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.pointAt((this.grip = offsetIn(canvas, event)));
    };
    canvas.onpointermove = (event) => {
      const [offset, grip] = [offsetIn(canvas, event), this.grip];
      if (!grip || this.view === "plane") return this.pointAt(offset);
      this.grip = offset;
      this.turn(offset[0] - grip[0], offset[1] - grip[1]);
    };
    canvas.onpointerup = canvas.onpointercancel = () => (this.grip = null);
    canvas.onpointerleave = (event) => event.pointerType !== "touch" && this.pointAt(null);
    canvas.onkeydown = (event) => {
      if (!(event.key in ARROWS) || this.view === "plane") return;
      event.preventDefault();
      event.stopPropagation();
      this.turn(...ARROWS[event.key]);
    };
    hub.listen(root, "pixel", (pixel) => ((this.pixel = pixel?.colour), this.paint()));
  }

  get view() {
    return this.chosenView ?? this.options?.view ?? memory.view;
  }

  get pictureKey() {
    return String(this.data.directions);
  }

  get directions() {
    return turns.get(this.pictureKey) ?? this.data.directions;
  }

  draw(data, options) {
    Object.assign(this, { data, options });
    this.canvas.style.setProperty("--height", options.height);
    fillLegend(this.root.querySelector(".legend"), data.classes);
    this.paint();
  }

  turn(right, down) {
    turns.set(this.pictureKey, turned(turned(this.directions, 0, 2, right * RADIANS_A_PIXEL), 1, 2, -down * RADIANS_A_PIXEL));
    this.paint();
  }

  // The smallest ellipse under the pointer, so that one inside another can be reached.
  pointAt(offset) {
    const area = ({ outline }) => outline.radii[0] * outline.radii[1];
    const found = this.shapes?.filter(({ outline }) => offset && isInside(outline, offset)).sort((a, b) => area(a) - area(b))[0];
    if (String(found?.id) === String(this.pointed)) return;
    this.pointed = found?.id;
    lightPixels(this.options.lights, found?.id ?? null);
    this.paint();
  }

  paint() {
    const { canvas, data, view } = this;
    if (!data || !canvas.clientWidth) return;
    const css = getComputedStyle(canvas);
    const style = { width: canvas.clientWidth, height: canvas.clientHeight, em: parseFloat(css.fontSize), ink: css.color, colours: classColours(canvas) };
    Object.assign(canvas, { width: style.width * devicePixelRatio, height: style.height * devicePixelRatio, className: view });
    const context = Object.assign(canvas.getContext("2d"), { font: `${css.fontSize} ${css.fontFamily}`, textBaseline: "middle" });
    context.scale(devicePixelRatio, devicePixelRatio);

    const projection = view === "plane" ? planeProjection(data, style) : spaceProjection(data, this.directions, style);
    if (view === "plane") drawPlane(context, data, style);
    else drawCube(context, projection, this.directions[2], style), drawCompass(context, this.directions, style);
    this.paintPoints(context, projection, style);
    this.shapes = data.classes
      .flatMap(({ label, name, gaussians }) => gaussians.map((each, k) => ({ ...each, label, name, id: [label, k], outline: silhouette(projection, each) })))
      .sort((a, b) => dot(this.directions[2], a.mean) - dot(this.directions[2], b.mean));
    for (const shape of this.shapes) this.paintGaussian(context, projection, shape, style);
    if (data.picked) this.paintPixel(context, project(projection, data.picked), data.picked, style.ink, style);
    if (this.pixel) this.paintPixel(context, project(projection, this.pixel), this.pixel, HIGHLIGHT, style);
    this.describe();
  }

  // Each dot has its own colour. A faint rim keeps white ones visible on a white page.
  paintPoints(context, projection, { em, ink }) {
    const radius = em / 7;
    const dots = this.data.classes.flatMap(({ points }) => points).map((bytes) => [bytes, ...project(projection, scaled(bytes, 1 / 255))]);
    Object.assign(context, { fillStyle: ink, globalAlpha: 0.22 });
    for (const [, x, y] of dots) context.fillRect(x - radius - 0.7, y - radius - 0.7, 2 * radius + 1.4, 2 * radius + 1.4);
    context.globalAlpha = 1;
    for (const [bytes, x, y] of dots) {
      context.fillStyle = `rgb(${bytes})`;
      context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    }
  }

  paintGaussian(context, projection, shape, { em, colours }) {
    const { centre, radii, angle } = shape.outline;
    const isPointed = String(shape.id) === String(this.pointed);
    const colour = (alpha) => `rgba(${colours[shape.label]},${alpha})`;
    Object.assign(context, { fillStyle: isPointed ? `${HIGHLIGHT}88` : colour(0.1), strokeStyle: colour(1), lineWidth: em / (isPointed ? 4 : 7) });
    context.beginPath();
    context.ellipse(...centre, ...radii, angle, 0, 2 * Math.PI);
    if (isPointed || this.view === "space") context.fill();
    context.stroke();
    if (this.view === "plane") return;
    Object.assign(context, { strokeStyle: colour(0.55), lineWidth: 1 });
    context.beginPath();
    traceRings(context, projection, shape, this.directions[2]);
    context.stroke();
  }

  // A rare colour may lie outside the view, and is then shown at its edge.
  paintPixel(context, [x, y], colour, rim, style) {
    const { em, ink } = style;
    const { left, right, top, bottom } = this.view === "plane" ? plotOf(style) : { left: 0, right: style.width, top: 0, bottom: style.height };
    const place = [clamp(x, left, right), clamp(y, top, bottom)];
    for (const [radius, fill] of [[0.8, ink], [0.7, rim], [0.5, "white"], [0.42, `rgb(${scaled(colour, 255)})`]]) {
      context.fillStyle = fill;
      context.beginPath();
      context.arc(...place, radius * em, 0, 2 * Math.PI);
      context.fill();
    }
  }

  describe() {
    const { root, view } = this;
    const shape = this.shapes.find(({ id }) => String(id) === String(this.pointed));
    const triple = (colour) => `(${colour.map((value) => value.toFixed(2)).join(", ")})`;
    let note = (this.canvas.ariaLabel = this.data.captions[view]);
    if (this.pixel) note = `The yellow ring is the pixel under the pointer. Its colour is x = ${triple(this.pixel)}.`;
    if (shape)
      note = `${shape.name}, Gaussian ${shape.id[1] + 1}: share φ = ${shape.weight.toFixed(2)}, mean μ = ${triple(shape.mean)}. The pixels whose colours lie inside its ellipsoid are yellow in the picture.`;
    root.querySelector(".note").textContent = note;
    root.querySelector(".reset").hidden = view === "plane" || !turns.has(this.pictureKey);
    for (const button of root.querySelectorAll("[data-view]")) button.ariaChecked = button.dataset.view === view;
  }
}
