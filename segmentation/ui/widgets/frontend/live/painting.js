// Paints arrays of labels, {width, height, values}, onto canvases of the same size.

import { clamp } from "./dom.js";

// A pixel's four bytes as one number.
const rgba = ([red, green, blue], alpha = 1) => ((alpha * 255) << 24) | (blue << 16) | (green << 8) | red;
const [BLACK, WHITE, YELLOW, NIGHT] = [[0, 0, 0], [255, 255, 255], [255, 214, 10], [10, 26, 58]];
// Outlines round the specks of a noisy mask would hide the picture, so they fade between these shares of it.
const [FADE_FROM, FADE_TO] = [0.03, 0.07];
// In a tiny picture, an outline that is two pixels wide would cover too much.
const isTiny = ({ width, height }) => Math.max(width, height) < 200;

// Each class's [red, green, blue], at its label.
export function classColours(target) {
  const style = getComputedStyle(target);
  const hex = (label) => style.getPropertyValue(`--class-${label}`).trim() || "#000000";
  return Array.from({ length: 9 }, (_, label) => hex(label).match(/\w\w/g).map((pair) => parseInt(pair, 16)));
}

// `fills` and `edges` give a colour for each label. An edge pixel has a neighbour with another label.
function paint(canvas, { width, height, values }, fills, edges) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  if (canvas.image?.width !== width || canvas.image.height !== height) canvas.image = new ImageData(width, height);
  const pixels = new Int32Array(canvas.image.data.buffer);
  fill(pixels, values, Int32Array.from(fills));
  if (edges) outline(pixels, values, width, Int32Array.from(edges));
  context.putImageData(canvas.image, 0, 0);
}

function fill(pixels, values, colours) {
  for (let at = 0; at < values.length; at++) pixels[at] = colours[values[at]];
}

function outline(pixels, values, width, colours) {
  for (const step of [1, width])
    for (let at = step; at < values.length; at++)
      if (values[at] !== values[at - step] && (step > 1 || at % width)) {
        pixels[at] = colours[values[at]];
        pixels[at - step] = colours[values[at - step]];
      }
}

// From 1 for a smooth mask to 0 for a speckled one. Every fourth row is enough to tell.
function smoothness({ width, values }) {
  let changes = 0;
  for (let row = width; row < values.length; row += 4 * width)
    for (let at = row + 1; at < row + width; at++) changes += (values[at] !== values[at - 1]) + (values[at] !== values[at - width]);
  return clamp((FADE_TO - (8 * changes) / values.length) / (FADE_TO - FADE_FROM), 0, 1);
}

// A smooth mask of two classes leaves the object as it is, dims the rest and outlines it in yellow.
// Specks could not be read like that, so the more of them there are, the more both classes are tinted.
function overlay(canvas, labels, colours, isTwo) {
  const smooth = smoothness(labels);
  const mixed = (from, to) => from.map((value, at) => value + smooth * (to[at] - value));
  const plain = [[...BLACK, 0], [...colours[1], 0], [...NIGHT, 0.68]];
  const tints = colours.map((colour) => [...colour, isTwo ? 0.36 : 0.5]);
  const fills = tints.map((tint, label) => mixed(tint, (isTwo && plain[label]) || tint));
  const edges = fills.map((fill, label) => mixed(fill, [...(isTwo ? YELLOW : colours[label]), 1]));
  const numbers = (list) => list.map((each) => rgba(each, each[3]));
  paint(canvas, labels, numbers(fills), smooth && !isTiny(labels) ? numbers(edges) : null);
}

export function clear(canvas) {
  canvas.getContext("2d").clearRect(0, 0, canvas.width, canvas.height);
}

// With two classes, the background is dimmed or black. With more, each class has its own colour.
export function paintLabels(canvas, labels, look, classCount) {
  if (!labels) return clear(canvas);
  const colours = classColours(canvas);
  const tints = (alpha) => colours.map((colour) => rgba(colour, alpha));
  const isTwo = classCount <= 2;
  const edges = isTwo ? [0, isTiny(labels) ? 0 : rgba(YELLOW), rgba(YELLOW)] : tints(1);
  if (look === "overlay") overlay(canvas, labels, colours, isTwo);
  else if (look === "outline") paint(canvas, labels, tints(0), edges);
  else if (look === "cut-out") paint(canvas, labels, colours.map((_, label) => rgba(BLACK, label === 1)));
  else paint(canvas, labels, isTwo ? [0, rgba(WHITE), rgba(BLACK)] : tints(1));
}

// The picture takes the place of whatever has been painted, which makes a cut-out.
export function fillWithPicture(canvas, picture) {
  const context = Object.assign(canvas.getContext("2d"), { globalCompositeOperation: "source-in" });
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
}

// Strokes can be seen through. A white rim outside a solid one shows them on any colour.
export function paintStrokes(canvas, scribbles) {
  const colours = classColours(canvas);
  const fills = colours.map((colour, label) => (label ? rgba(colour, isTiny(scribbles) ? 0.7 : 0.45) : 0));
  const edges = colours.map((colour, label) => (label ? rgba(colour) : rgba(WHITE, 0.85)));
  paint(canvas, scribbles, fills, isTiny(scribbles) ? null : edges);
}

// The pixels that are being pointed at in a chart.
export function paintLit(canvas, lit) {
  canvas.hidden = !lit;
  if (lit) paint(canvas, lit, [rgba(BLACK, 0.6), rgba(YELLOW)]);
}

// Where each class wins in a chart, with the boundary in the colour of the text.
export function paintRegions(canvas, labels, colours, ink) {
  paint(canvas, labels, colours.map((colour) => rgba(colour, 0.16)), colours.map(() => rgba(ink, 0.75)));
}
