// An input device and no more. The server owns the scribbles and sends them back as a picture;
// here a stroke waits in an outbox, drawn on top, until the server has confirmed it.

const SHORTCUTS = { f: "foreground", b: "background", e: "eraser", x: "box", w: "pick" };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Kept in the tab's storage, so that the brush outlasts a page switch and a reload.
const memory = JSON.parse(sessionStorage["segmentation-canvas"] ?? "null") ?? {
  tool: "foreground",
  size: 10,
};
const remember = () => (sessionStorage["segmentation-canvas"] = JSON.stringify(memory));

class Canvas {
  constructor(root) {
    this.root = root;
    this.stage = root.querySelector(".stage");
    this.cursor = [0.5, 0.5];
    this.gesture = null;
    this.waiting = [...outbox.events];
    for (const button of root.querySelectorAll("[data-tool], [data-action]")) {
      const { tool, action } = button.dataset;
      button.onclick = () => (tool ? this.choose(tool) : this.send({ kind: action }));
    }
    root.querySelector(".hide").onclick = () => this.showBare();
    const size = root.querySelector("input");
    size.value = memory.size;
    size.oninput = () => ((memory.size = Number(size.value)), remember());
    this.listenToPointer();
    this.stage.onkeydown = (event) => this.drawWithKeys(event);
    this.stage.onkeyup = (event) => event.key === "Shift" && this.finish();
  }

  get tool() {
    return this.data.tools.includes(memory.tool) ? memory.tool : this.data.tools[0];
  }

  // Streamlit calls this whenever the server sends something new.
  async update(data) {
    this.data = data;
    const overlay = Object.assign(new Image(), { src: data.overlay });
    await overlay.decode();
    if (data !== this.data) return;
    const picture = this.root.querySelector(".picture");
    if (picture.src !== data.picture) picture.src = data.picture;
    this.root.querySelector(".overlay").src = data.overlay;
    for (const [name, value] of Object.entries(data.style)) this.root.host.style.setProperty(name, value);
    this.stage.classList.toggle("coarse", Math.max(data.width, data.height) < 300);
    this.stage.dataset.shows = data.shows;
    this.waiting = this.waiting.filter((event) => outbox.events.includes(event) && !data.confirmed.includes(event.id));
    this.draw();
  }

  listenToPointer() {
    const position = (event) => {
      const { left, top, width, height } = this.stage.getBoundingClientRect();
      const fractions = [(event.clientX - left) / width, (event.clientY - top) / height];
      return fractions.map((value) => Number(value.toFixed(4)));
    };
    this.stage.oncontextmenu = (event) => event.preventDefault();
    this.stage.onpointerdown = (event) => {
      if (!event.isPrimary) return;
      this.stage.setPointerCapture(event.pointerId);
      this.cursor = position(event);
      this.begin(event.button === 2 ? "pick" : this.tool);
    };
    this.stage.onpointermove = (event) => event.isPrimary && this.moveTo(position(event));
    this.stage.onpointerup = this.stage.onpointercancel = (event) => event.isPrimary && this.finish();
  }

  drawWithKeys(event) {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== " ") return;
    event.preventDefault();
    if (!this.gesture && (event.shiftKey || !arrow)) this.begin(this.tool);
    if (!arrow) return this.finish();
    this.moveTo(this.cursor.map((value, axis) => Math.min(1, Math.max(0, value + arrow[axis] / 50))));
  }

  useShortcut(event) {
    if (event.composedPath()[0].matches("textarea, input:not([type=range])") || event.altKey) return;
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey)) {
      if (key === "h") this.showBare();
      if (this.data.tools.includes(SHORTCUTS[key])) this.choose(SHORTCUTS[key]);
    } else if ((key === "z" || key === "y") && this.data.tools.length > 1) {
      event.preventDefault();
      this.send({ kind: key === "y" || event.shiftKey ? "redo" : "undo" });
    }
  }

  showBare(isBare) {
    this.root.querySelector(".hide").ariaPressed = this.stage.classList.toggle("bare", isBare);
  }

  choose(tool) {
    memory.tool = tool;
    remember();
    this.draw();
  }

  // The brush size is in screen pixels; the server gets it as a fraction of the longer side.
  get brushWidth() {
    return memory.size / Math.max(this.stage.clientWidth, this.stage.clientHeight, 1);
  }

  begin(kind) {
    this.gesture = { kind, width: this.brushWidth, points: [this.cursor] };
    this.draw();
  }

  moveTo(point) {
    this.cursor = point;
    if (this.gesture?.kind === "box") this.gesture.points[1] = point;
    else if (this.gesture?.points.push(point) >= this.data.mostPoints) {
      const { kind } = this.gesture;
      this.finish();
      this.begin(kind);
    }
    this.draw();
  }

  finish() {
    const gesture = this.gesture;
    this.gesture = null;
    if (gesture) this.send(gesture);
  }

  send(event) {
    this.showBare(false);
    this.waiting.push(outbox.send({ ...event, document: this.data.document }));
    this.draw();
  }

  draw() {
    const { width, height, tools, box, picked, possible } = this.data;
    const waiting = this.waiting.filter((event) => event.document === this.data.document);
    this.root.querySelector(".toolbar").hidden = tools.length === 1;
    for (const button of this.root.querySelectorAll("[data-tool], [data-action]")) {
      const { tool, action } = button.dataset;
      if (tool) Object.assign(button, { hidden: !tools.includes(tool), ariaPressed: tool === this.tool });
      else button.disabled = !possible[action] && !waiting.length;
    }
    const shapes = [box && { kind: "box", points: box }, ...waiting, this.gesture];
    if (picked && !shapes.some((shape) => shape?.kind === "pick")) shapes.push({ kind: "pick", points: [picked] });
    this.root.querySelector("svg").setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.root.querySelector(".marks").innerHTML = shapes.map((shape) => this.outlined(shape)).join("");
    const radius = ["box", "pick"].includes(this.tool) ? 0.005 : this.brushWidth / 2;
    const circle = { cx: this.cursor[0] * width, cy: this.cursor[1] * height, r: radius * Math.max(width, height) };
    for (const [name, value] of Object.entries(circle)) this.root.querySelector(".cursor").setAttribute(name, value);
  }

  // Every mark has an outline, so that it shows on any colour.
  outlined(shape) {
    if (!shape?.points) return "";
    const side = Math.max(this.data.width, this.data.height);
    const dot = side / Math.max(this.stage.clientWidth, this.stage.clientHeight, 1);
    const points = shape.points.map(([x, y]) => [x * this.data.width, y * this.data.height]);
    const [[x0, y0], [x, y]] = [points[0], points.at(-1)];
    const [path, width, colour, outline] = {
      box: [`M${x0},${y0}H${x}V${y}H${x0}Z`, 2 * dot, "white", "black"],
      pick: [`M${x - 8 * dot},${y}a${8 * dot},${8 * dot} 0 1 0 0,-0.001Z`, 2.5 * dot, "white", "black"],
    }[shape.kind] ?? [`M${points.join("L")}h0`, shape.width * side, `var(--${shape.kind}, gray)`, "white"];
    const line = (stroke, size) => `<path d="${path}" style="stroke:${stroke};stroke-width:${size}px"/>`;
    return line(outline, width + 3 * dot) + line(colour, width);
  }
}

export default function ({ parentElement, data }) {
  const stage = parentElement.querySelector(".stage");
  const canvas = (stage.canvas ??= new Canvas(parentElement));
  canvas.update(data);
  window.onkeydown = (event) => stage.isConnected && canvas.useShortcut(event);
}
