// The buttons round the canvas, and their keys.

import { clamp, element, remembered, swatch } from "../live/dom.js";

const LOOKS = ["overlay", "outline", "mask"];
const ZOOMS = { in: 1.5, out: 1 / 1.5, fit: 0 };
const ZOOM_KEYS = { "+": "in", "=": "in", "-": "out", 0: "fit" };

const memory = remembered("canvas", { tool: "foreground", size: 10, look: "overlay" });

export class Toolbar {
  constructor(root, canvas) {
    Object.assign(this, { root, canvas, tools: [], isBare: false });
    this.sizeInput = Object.assign(root.querySelector("input"), { value: memory.size });
    this.sizeInput.oninput = () => this.resize(Number(this.sizeInput.value));
    root.onclick = ({ target }) => {
      const { tool, action, look, zoom } = target.closest("button")?.dataset ?? {};
      if (tool) this.choose(tool);
      if (action) canvas.send({ kind: action });
      if (look) this.show(look);
      if (zoom) canvas.viewport.zoomBy(ZOOMS[zoom]);
    };
    // A card lies over the picture, so it closes as soon as anything else is pressed.
    root.onpointerdown = ({ target }) => {
      for (const fold of root.querySelectorAll("details")) if (!fold.contains(target)) fold.open = false;
    };
    const listener = (event) => (root.isConnected ? this.useKey(event) : removeEventListener("keydown", listener));
    addEventListener("keydown", listener);
  }

  get tool() {
    return (this.tools.find(({ name }) => name === memory.tool) ?? this.tools[0]).name;
  }

  get size() {
    return memory.size;
  }

  get look() {
    return this.isBare ? "bare" : memory.look;
  }

  offer(tools) {
    if (JSON.stringify(tools) === JSON.stringify(this.tools)) return;
    const brushes = (list) => list.filter((tool) => tool.label);
    // Whoever has just added a class wants to draw with it.
    if (this.tools.length && brushes(tools).length === brushes(this.tools).length + 1) memory.tool = brushes(tools).at(-1).name;
    this.tools = tools;
    const button = ({ name, title, key, help, label }) => {
      const parts = [label ? swatch(label) : "", element("span", {}, title), element("kbd", { ariaHidden: true }, key)];
      const made = element("button", { title: help }, ...parts);
      made.dataset.tool = name;
      return made;
    };
    this.root.querySelector(".tools").replaceChildren(...tools.map(button));
    // A canvas that only takes a click on a pixel needs no tools.
    for (const part of this.root.querySelectorAll(".toolbar:not(.views), .looks, .keys")) part.hidden = tools.length === 1;
  }

  update(possible, hasWaiting) {
    for (const button of this.root.querySelectorAll("button")) {
      const { tool, action, look } = button.dataset;
      if (tool) button.ariaPressed = tool === this.tool;
      if (action) button.disabled = !possible[action] && !hasWaiting;
      if (look) button.ariaChecked = look === this.look;
    }
  }

  choose(tool) {
    memory.tool = tool;
    this.canvas.redraw();
  }

  resize(size) {
    this.sizeInput.value = memory.size = clamp(size, Number(this.sizeInput.min), Number(this.sizeInput.max));
    this.canvas.drawMarks();
  }

  show(look) {
    this.isBare = look === "bare" && !this.isBare;
    if (look !== "bare") memory.look = look;
    this.canvas.redraw();
  }

  useKey(event) {
    if (event.composedPath()[0].matches("textarea, select, input:not([type=range])") || !this.tools.length) return;
    const key = event.key.toLowerCase();
    const canDraw = this.tools.length > 1;
    if (event.ctrlKey || event.metaKey || event.altKey) {
      if (event.altKey || !canDraw || !["z", "y"].includes(key)) return;
      event.preventDefault();
      return this.canvas.send({ kind: key === "y" || event.shiftKey ? "redo" : "undo" });
    }
    if (key in ZOOM_KEYS) return this.canvas.viewport.zoomBy(ZOOMS[ZOOM_KEYS[key]]);
    if (!canDraw) return;
    const tool = this.tools.find((each) => each.key.toLowerCase() === key || (each.label && String(each.label) === key));
    if (tool) this.choose(tool.name);
    if (key === "h") this.show("bare");
    if (key === "v") this.show(LOOKS[(LOOKS.indexOf(memory.look) + 1) % LOOKS.length]);
    if (key === "[" || key === "]") this.resize(memory.size + (key === "[" ? -2 : 2));
  }
}
