// The drawing surface. The server owns the scribbles and sends them back with the labels; here a
// stroke is drawn on top only until that has happened.

import { ClassEditor } from "./canvas/classes.js";
import { listenToKeys, listenToPointers } from "./canvas/gestures.js";
import { markAsSvg } from "./canvas/marks.js";
import { Toolbar } from "./canvas/toolbar.js";
import { Viewport } from "./canvas/viewport.js";
import { hub } from "./live/hub.js";
import { paintLabels, paintStrokes } from "./live/painting.js";
import { showLitPixels } from "./live/pointing.js";

const outbox = window.segmentationOutbox;
const isStroke = (kind) => kind !== "box" && kind !== "pick";

export default class {
  constructor(root) {
    this.find = (selector) => root.querySelector(selector);
    this.stage = Object.assign(this.find(".stage"), { canvas: this });
    this.cursor = [0.5, 0.5];
    this.gesture = null;
    this.waiting = [...outbox.events];
    this.painted = {};
    this.viewport = new Viewport(this.stage, () => this.drawMarks());
    this.toolbar = new Toolbar(root, this);
    this.classEditor = new ClassEditor(root, (event) => this.send(event));
    listenToPointers(this);
    listenToKeys(this);
    showLitPixels(this.find(".lit"));
  }

  draw(data, options, confirmed) {
    Object.assign(this, { data, options });
    this.waiting = this.waiting.filter((event) => outbox.events.includes(event) && !confirmed.includes(event.id));
    if (options.picture !== this.painted.picture) {
      this.find(".picture").src = this.find(".overview img").src = options.picture.src;
      this.painted.picture = options.picture;
    }
    this.toolbar.offer(options.tools);
    this.classEditor.update(options.tools, options);
    this.viewport.open(options.view, data.scribbles.width, data.scribbles.height);
    this.stage.dataset.shows = data.shows;
    this.redraw();
  }

  redraw() {
    const { labels, scribbles, classCount } = this.data;
    const { painted, toolbar } = this;
    const look = labels || toolbar.look !== "mask" ? toolbar.look : "overlay";
    if (labels !== painted.labels || look !== painted.look || classCount !== painted.classCount)
      paintLabels(this.find(".labels"), labels, look, classCount);
    if (scribbles !== painted.scribbles) paintStrokes(this.find(".strokes"), scribbles);
    Object.assign(painted, { labels, scribbles, look, classCount });
    this.stage.dataset.look = look;
    toolbar.update(this.options.possible, this.waiting.length > 0);
    this.drawMarks();
  }

  drawMarks() {
    const { box, picked, tools } = this.options;
    const waiting = this.waiting.filter((event) => event.document === hub.document && event.points);
    const marks = [...waiting, this.gesture].filter(Boolean);
    if (box) marks.unshift({ kind: "box", points: box });
    if (picked && !marks.some(({ kind }) => kind === "pick")) marks.push({ kind: "pick", points: [picked] });
    const svg = marks.map((mark) => markAsSvg(mark, this.viewport, tools)).join("");
    if (svg !== this.painted.svg) this.find(".marks").innerHTML = this.painted.svg = svg;
    const [cx, cy] = this.viewport.toStage(this.cursor);
    const r = isStroke(this.toolbar.tool) ? this.toolbar.size / 2 : 3;
    for (const [name, value] of Object.entries({ cx, cy, r })) this.find(".cursor").setAttribute(name, value);
  }

  // The brush size is in screen pixels; the server gets it as a fraction of the picture's longer side.
  begin(kind) {
    this.gesture = { kind, width: this.toolbar.size / Math.max(...this.viewport.size), points: [this.cursor] };
    this.drawMarks();
  }

  moveTo(point) {
    const { gesture } = this;
    this.cursor = point.map((fraction) => Number(fraction.toFixed(5)));
    if (gesture && !isStroke(gesture.kind)) gesture.points[1] = this.cursor;
    else if (gesture?.points.push(this.cursor) >= this.options.mostPoints) {
      this.finish();
      this.begin(gesture.kind);
    } else if (gesture) hub.preview({ stroke: gesture });
    this.drawMarks();
  }

  finish() {
    const { gesture } = this;
    this.gesture = null;
    if (gesture) this.send(gesture);
  }

  abandon() {
    this.gesture = null;
    hub.cancelPreview();
    this.drawMarks();
  }

  send(event) {
    this.toolbar.isBare = false;
    // The others change the whole page rather than the mask alone, so they need no head start.
    const changesMask = isStroke(event.kind) && !event.kind.endsWith("_class");
    this.waiting.push(changesMask ? hub.commit(event) : outbox.send({ ...event, document: hub.document }));
    this.redraw();
  }
}
