// Turns pointers and keys into drawing, panning and zooming. Only one plain pointer ever draws.

import { clamp, offsetIn } from "../live/dom.js";
import { pointAtPixel } from "../live/pointing.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// A second finger makes a pinch of the stroke, unless the first has been drawing for this long and far.
const [SURE_MS, SURE_PIXELS] = [500, 40];

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const middle = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

export function listenToPointers(canvas) {
  const { stage, viewport } = canvas;
  const down = new Map(); // Where each pressed pointer is.
  let drawing = null;

  stage.oncontextmenu = stage.onauxclick = (event) => event.preventDefault();
  stage.onmousedown = (event) => event.button === 1 && event.preventDefault(); // Or the page scrolls by itself.
  stage.onpointerdown = (event) => {
    if (!canvas.options) return;
    const offset = offsetIn(stage, event);
    stage.setPointerCapture(event.pointerId);
    down.set(event.pointerId, offset);
    if (drawing) {
      const isSure = event.timeStamp - drawing.time > SURE_MS && drawing.travel > SURE_PIXELS;
      drawing = null;
      if (isSure) canvas.finish();
      else canvas.abandon();
    } else if (down.size === 1 && [0, 2].includes(event.button) && !event.ctrlKey && !event.metaKey) {
      drawing = { time: event.timeStamp, travel: 0 };
      canvas.finish();
      canvas.moveTo(viewport.toPicture(offset));
      canvas.begin(event.button === 2 ? "pick" : canvas.toolbar.tool);
    }
    stage.classList.toggle("panning", !drawing);
  };

  stage.onpointermove = (event) => {
    if (!canvas.options) return;
    const offset = offsetIn(stage, event);
    if (!down.size) {
      if (canvas.gesture) return; // The keyboard is drawing.
      canvas.moveTo(viewport.toPicture(offset));
      return pointAtPixel(canvas.options.pixel, canvas.cursor);
    }
    if (!down.has(event.pointerId)) return;
    const before = [...down.values()];
    const after = [...down.set(event.pointerId, offset).values()];
    if (drawing) {
      drawing.travel += distance(before[0], offset);
      return canvas.moveTo(viewport.toPicture(offset));
    }
    if (down.size === 2) viewport.zoomBy(distance(...after) / Math.max(distance(...before), 1), middle(before));
    viewport.panBy(middle(after).map((now, axis) => now - middle(before)[axis]));
  };

  stage.onpointerup = stage.onpointercancel = stage.onlostpointercapture = (event) => {
    if (!down.delete(event.pointerId)) return;
    if (drawing) canvas.finish();
    drawing = null;
    stage.classList.toggle("panning", down.size > 0);
  };
  stage.onpointerleave = () => pointAtPixel(canvas.options?.pixel, null);
}

export function listenToKeys(canvas) {
  const { stage, viewport } = canvas;
  let isDrawing = false;
  const finish = () => {
    if (isDrawing) canvas.finish();
    isDrawing = false;
  };

  stage.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if ((!arrow && event.key !== " ") || event.altKey || !canvas.options) return;
    event.preventDefault();
    event.stopPropagation(); // The same keys turn the pages of a presentation.
    if (canvas.gesture && !isDrawing) return; // A pointer is drawing.
    if (!isDrawing && (event.shiftKey || !arrow)) {
      isDrawing = true;
      canvas.begin(canvas.toolbar.tool);
    }
    if (!arrow) return finish();
    const point = canvas.cursor.map((value, axis) => clamp(value + arrow[axis] / 50 / viewport.view.zoom, 0, 1));
    viewport.reveal(point);
    canvas.moveTo(point);
    if (!isDrawing) pointAtPixel(canvas.options.pixel, point);
  };
  stage.onkeyup = (event) => event.key === "Shift" && finish();
  stage.onblur = finish; // After Tab, the release of Shift goes to another element.
}
