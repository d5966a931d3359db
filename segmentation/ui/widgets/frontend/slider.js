// A slider that previews while it moves, and commits one step for undo when it is let go.

import { element } from "./live/dom.js";
import { hub } from "./live/hub.js";
import { Scale } from "./slider/scale.js";

const PLAY_MS = 6000;
const ICONS = { Play: "M2 .5 9.5 5 2 9.5Z", Pause: "M1 1h3v8H1ZM6 1h3v8H6Z" };
const ARROWS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
const PAGES = { PageDown: -1, PageUp: 1 };
const printed = (value) => (value === null ? "auto" : String(value).replace("-", "−"));

export default class {
  constructor(root) {
    this.root = root;
    for (const name of ["track", "rail", "play", "auto"]) this[name] = root.querySelector(`.${name}`);
    this.listenToPointer();
    this.track.onkeydown = (event) => this.useKey(event);
    this.track.onkeyup = this.track.onblur = () => this.isKeyDown && this.letGo();
    this.play.onclick = () => (this.playing ? this.letGo() : this.startPlaying());
    this.auto.onclick = () => (this.moveTo(this.value === null ? this.scale.valueAt(0.5) : null), this.letGo());
    new ResizeObserver(() => this.parameter && this.layOut()).observe(this.rail);
    hub.listen(root, "figures", () => this.parameter && this.show());
    // Another slider of the same parameter follows this one.
    hub.listen(root, "slider", ({ key, moved, pending }) => {
      if (key !== this.parameter?.key) return;
      Object.assign(this, { moved, pending });
      this.show();
    });
  }

  // The hand's value, or else one that the server has not confirmed yet, or else the server's.
  get value() {
    return [this.moved, this.pending?.values[this.parameter.key], this.parameter.value].find((each) => each !== undefined);
  }

  draw(parameter, _, confirmed) {
    const isWaiting = window.segmentationOutbox.events.includes(this.pending) && !confirmed.includes(this.pending.id);
    if (!isWaiting || this.pending.document !== hub.document) this.pending = null;
    const isNew = JSON.stringify({ ...parameter, value: 0 }) !== JSON.stringify({ ...this.parameter, value: 0 });
    this.parameter = parameter;
    if (isNew) this.layOut();
    else this.show();
  }

  layOut() {
    const { label, help, stops, canBeAutomatic } = this.parameter;
    const find = (selector) => this.root.querySelector(selector);
    find(".label").textContent = label;
    find(".tip").textContent = help;
    find(".help").hidden = !help;
    Object.assign(this.track, { ariaLabel: label, ariaDescription: help, ariaValueMin: stops[0], ariaValueMax: stops.at(-1) });
    Object.assign(this.auto, { hidden: !canBeAutomatic, ariaLabel: `Automatic ${label}` });
    this.scale = new Scale(this.parameter, this.rail.clientWidth || 200);
    const letterWidth = 0.55 * (parseFloat(getComputedStyle(find(".ticks")).fontSize) || 12);
    const tick = (stop) => element("span", { style: `left: ${100 * this.scale.positionOf(stop)}%` }, printed(stop));
    find(".ticks").replaceChildren(...this.scale.ticks(letterWidth).map(tick));
    this.show();
  }

  show() {
    const { value, parameter } = this;
    const action = this.playing ? "Pause" : "Play";
    this.root.querySelector("output").textContent = value === null ? "" : printed(value);
    this.track.style.setProperty("--at", value === null ? 0.5 : this.scale.positionOf(value));
    this.track.classList.toggle("automatic", value === null);
    Object.assign(this.track, { ariaValueNow: value, ariaValueText: printed(value) });
    this.auto.ariaPressed = value === null;
    Object.assign(this.play, { hidden: !hub.follows(parameter.key), ariaLabel: `${action} ${parameter.label}`, title: action });
    this.play.querySelector("path").setAttribute("d", ICONS[action]);
  }

  listenToPointer() {
    const follow = (event) => {
      const { left, width } = this.rail.getBoundingClientRect();
      this.moveTo(this.scale.valueAt((event.clientX - left) / width));
    };
    this.track.onpointerdown = (event) => {
      if (event.button !== 0 || !event.isPrimary || !this.parameter) return;
      this.stopPlaying();
      this.track.setPointerCapture((this.pointer = event.pointerId));
      if (event.pointerType !== "touch") follow(event); // A finger may only want to scroll the page.
    };
    // Where a browser has it, the raw event comes up to a frame earlier.
    for (const type of ["pointerrawupdate", "pointermove"])
      this.track.addEventListener(type, (event) => event.pointerId === this.pointer && follow(event));
    this.track.onpointerup = (event) => event.pointerId === this.pointer && (follow(event), this.letGo());
    this.track.onpointercancel = (event) => {
      if (event.pointerId !== this.pointer) return;
      this.moved = undefined;
      this.letGo();
    };
  }

  useKey(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !this.parameter) return;
    const value = this.value ?? this.scale.valueAt(0.5);
    let next = { Home: this.scale.low, End: this.scale.high }[key];
    if (key in ARROWS) next = this.scale.next(value, ARROWS[key]);
    if (key in PAGES) next = this.scale.nextStop(value, PAGES[key]);
    if (next === undefined) return;
    event.preventDefault();
    event.stopPropagation(); // The same keys turn the pages of a presentation.
    this.stopPlaying();
    this.isKeyDown = true;
    this.moveTo(next);
  }

  // It goes on from where it was paused, and otherwise from the beginning.
  startPlaying() {
    const from = this.value === this.pausedAt && this.value < this.scale.high ? this.scale.positionOf(this.value) : 0;
    const start = performance.now();
    const step = () => {
      const position = from + (performance.now() - start) / PLAY_MS;
      if (!this.root.isConnected) return hub.cancelPreview();
      this.playing = requestAnimationFrame(step);
      this.moveTo(this.scale.valueAt(position));
      this.pausedAt = this.value;
      if (position >= 1) this.letGo();
    };
    hub.playing?.letGo(); // Only one slider plays at a time.
    hub.playing = this;
    step();
    this.show();
  }

  stopPlaying() {
    cancelAnimationFrame(this.playing);
    this.playing = null;
    if (hub.playing === this) hub.playing = null;
  }

  moveTo(value) {
    if (value === this.value) return;
    if (hub.playing !== this) hub.playing?.letGo();
    const { key } = this.parameter;
    hub.preview({ values: { [key]: value } });
    hub.announce("slider", { key, moved: value, pending: this.pending });
  }

  letGo() {
    const { moved, parameter: { key } } = this;
    this.stopPlaying();
    this.pointer = this.isKeyDown = null;
    if (moved === undefined) hub.cancelPreview();
    else this.pending = hub.commit({ kind: "set", values: { [key]: moved } });
    hub.announce("slider", { key, pending: this.pending });
  }
}
