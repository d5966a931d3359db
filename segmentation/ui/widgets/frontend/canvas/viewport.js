// Which part of the picture is on show. Points are [x, y]: fractions of the picture, or stage pixels.

import { clamp, offsetIn } from "../live/dom.js";

const LARGEST_PIXEL = 48; // On screen, at the greatest zoom.
const STAGE_ASPECTS = [0.6, 2.6]; // A panorama gets a stage of a usable shape, and is zoomed to fill it.
const SCROLL_PAUSE_MS = 400;

let scrolledAt = -Infinity;
addEventListener("scroll", (event) => (scrolledAt = event.timeStamp), { capture: true, passive: true });
const views = new Map(); // For each picture, so that a view outlasts a page switch.

export class Viewport {
  constructor(stage, onChange) {
    Object.assign(this, { stage, onChange });
    this.sheet = stage.querySelector(".sheet");
    this.overview = stage.querySelector(".overview");
    new ResizeObserver(() => this.view && this.measure()).observe(stage);
    stage.addEventListener("wheel", (event) => this.view && this.useWheel(event), { passive: false });
    this.overview.onpointerdown = this.overview.onpointermove = (event) => this.useOverview(event);
  }

  open(id, width, height) {
    if (this.view && views.get(id) === this.view && this.pixels[0] === width) return;
    const aspect = width / height;
    const stageAspect = clamp(aspect, ...STAGE_ASPECTS);
    const filling = Math.max(aspect / stageAspect, stageAspect / aspect);
    if (!views.has(id)) views.set(id, { zoom: filling > 1.5 ? filling : 1, centre: [0.5, 0.5] });
    Object.assign(this, { view: views.get(id), pixels: [width, height], filling });
    this.stage.style.setProperty("--aspect", stageAspect);
    this.measure();
  }

  measure() {
    const { width, height } = this.stage.getBoundingClientRect();
    this.room = [width || 1, height || 1];
    this.fittedPixel = Math.min(...this.room.map((length, axis) => length / this.pixels[axis]));
    this.apply();
  }

  // The whole picture's size on screen.
  get size() {
    return this.pixels.map((count) => count * this.fittedPixel * this.view.zoom);
  }

  get isZoomed() {
    return this.view.zoom > 1.001;
  }

  get mostZoom() {
    return Math.max(2 * this.filling, LARGEST_PIXEL / this.fittedPixel);
  }

  toStage(point) {
    return this.size.map((length, axis) => this.room[axis] / 2 + (point[axis] - this.view.centre[axis]) * length);
  }

  toPicture(offset) {
    return this.size.map((length, axis) => this.view.centre[axis] + (offset[axis] - this.room[axis] / 2) / length);
  }

  // The point under `anchor` stays where it is.
  zoomBy(factor, anchor = this.room.map((length) => length / 2)) {
    const point = this.toPicture(anchor);
    this.view.zoom = clamp(this.view.zoom * factor, 1, this.mostZoom);
    this.panBy(this.toStage(point).map((now, axis) => anchor[axis] - now));
  }

  panBy(shift) {
    this.view.centre = this.size.map((length, axis) => this.view.centre[axis] - shift[axis] / length);
    this.apply();
  }

  reveal(point) {
    this.panBy(this.toStage(point).map((offset, axis) => clamp(offset, 8, this.room[axis] - 8) - offset));
  }

  apply() {
    const [width, height] = this.size;
    const shown = this.size.map((length, axis) => Math.min(1, this.room[axis] / length));
    this.view.centre = this.view.centre.map((fraction, axis) => clamp(fraction, shown[axis] / 2, 1 - shown[axis] / 2));
    const box = (unit, ...sides) => ["left", "top", "width", "height"].map((name, at) => `${name}:${sides[at]}${unit}`).join(";");
    this.sheet.style.cssText = box("px", ...this.toStage([0, 0]), width, height);
    this.sheet.classList.toggle("coarse", this.fittedPixel * this.view.zoom > 2.5);

    const small = Math.min(((this.filling > 1.5 ? 0.6 : 0.2) * this.room[0]) / width, (0.4 * this.room[1]) / height);
    const corner = this.view.centre.map((fraction, axis) => fraction - shown[axis] / 2);
    this.overview.hidden = !this.isZoomed;
    this.overview.style.cssText = `width:${Math.max(14, small * width)}px;height:${Math.max(14, small * height)}px`;
    this.overview.lastElementChild.style.cssText = box("%", ...[...corner, ...shown].map((fraction) => 100 * fraction));
    this.onChange();
  }

  // The wheel is left to the page while that is being scrolled, and when there is nothing to zoom out of.
  useWheel(event) {
    const [across, down] = [event.deltaX, event.deltaY].map((delta) => delta * (event.deltaMode ? 30 : 1));
    const isSideways = !event.ctrlKey && (event.shiftKey || Math.abs(across) > Math.abs(down));
    const { top, bottom } = this.stage.getBoundingClientRect();
    const isScrolling = event.timeStamp - scrolledAt < SCROLL_PAUSE_MS || (top < 0 && down < 0) || (bottom > innerHeight && down > 0);
    const isZooming = event.timeStamp - this.zoomedAt < SCROLL_PAUSE_MS;
    const hasEffect = this.isZoomed || (down < 0 && !isSideways);
    if (!event.ctrlKey && !isZooming && (isScrolling || !hasEffect)) return;
    event.preventDefault();
    if (hasEffect) this.zoomedAt = event.timeStamp;
    if (isSideways) this.panBy([-(across || down), 0]);
    // A pinch on a touchpad comes as Ctrl and the wheel, in small steps.
    else this.zoomBy(Math.exp(clamp(-down / (event.ctrlKey ? 100 : 400), -0.35, 0.35)), offsetIn(this.stage, event));
  }

  useOverview(event) {
    if (event.type === "pointerdown") this.overview.setPointerCapture(event.pointerId);
    if (!this.overview.hasPointerCapture(event.pointerId)) return;
    event.stopPropagation();
    const [x, y] = offsetIn(this.overview, event);
    this.view.centre = [x / this.overview.clientWidth, y / this.overview.clientHeight];
    this.apply();
  }
}
