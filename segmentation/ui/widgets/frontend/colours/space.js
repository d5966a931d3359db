// The RGB cube in three dimensions, scaled so that the picture's colours fill the view.

import { clamp } from "../live/dom.js";
import { dot, project, scaled } from "./geometry.js";

const CORNERS = ["black", "blue", "green", "cyan", "red", "magenta", "yellow", "white"];
const cornerAt = (index) => [(index >> 2) & 1, (index >> 1) & 1, index & 1];

export function spaceProjection({ extremes }, directions, { width, height, em }) {
  const spans = directions.slice(0, 2).map((direction) => {
    const along = extremes.map((colour) => dot(direction, colour));
    return [Math.min(...along), Math.max(...along)];
  });
  const scale = Math.min(...[width - 4 * em, height - 3 * em].map((room, axis) => room / Math.max(spans[axis][1] - spans[axis][0], 0.05)));
  const [x, y] = spans.map(([low, high]) => (low + high) / 2);
  return { rows: [scaled(directions[0], scale), scaled(directions[1], -scale)], origin: [width / 2 - scale * x, height / 2 + scale * y] };
}

export function drawCube(context, projection, towardsViewer, { width, height, em, ink }) {
  const places = CORNERS.map((_, index) => project(projection, cornerAt(index)));
  Object.assign(context, { strokeStyle: ink, lineWidth: 1, globalAlpha: 0.3, textAlign: "center" });
  context.beginPath();
  places.forEach((place, index) => {
    for (const channel of [1, 2, 4].filter((bit) => !(index & bit))) {
      context.moveTo(...place);
      context.lineTo(...places[index | channel]);
    }
  });
  context.stroke();
  context.globalAlpha = 1;
  // The nearest and the farthest corner would lie among the colours.
  const nearest = towardsViewer.reduce((bits, part) => 2 * bits + (part > 0), 0);
  places.forEach(([x, y], index) => {
    if (index === nearest || index === 7 - nearest || x < 0 || x > width || y < 0 || y > height) return;
    context.fillStyle = `rgb(${scaled(cornerAt(index), 255)})`;
    context.beginPath();
    context.arc(x, y, em / 3, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
    const half = context.measureText(CORNERS[index]).width / 2 + 3;
    context.fillStyle = ink;
    context.fillText(CORNERS[index], clamp(x, half, width - half), y + (y > height - 2 * em ? -em : em));
  });
}

// The directions of the three channels, since the cube's corners may be out of view.
export function drawCompass(context, directions, { height, em, ink }) {
  const [x, y] = [2.8 * em, height - 2.8 * em];
  Object.assign(context, { strokeStyle: ink, fillStyle: ink, lineWidth: 1.5, textAlign: "center" });
  [..."RGB"].forEach((letter, channel) => {
    const [right, up] = [directions[0][channel], directions[1][channel]];
    const beyond = 1.6 * em + (0.6 * em) / Math.max(Math.hypot(right, up), 0.1);
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x + 1.6 * em * right, y - 1.6 * em * up);
    context.stroke();
    context.fillText(letter, x + beyond * right, y - beyond * up);
  });
}

// Rings round an ellipsoid's longest axis show its depth. Only their near sides are drawn.
export function traceRings(context, projection, { mean, axes }, towardsViewer) {
  const depths = axes.map((axis) => dot(towardsViewer, axis) / dot(axis, axis));
  for (const along of [-0.6, 0, 0.6]) {
    let wasNear = false;
    for (let step = 0; step <= 32; step++) {
      const [angle, radius] = [(step * Math.PI) / 16, Math.sqrt(1 - along * along)];
      const shares = [along, radius * Math.cos(angle), radius * Math.sin(angle)];
      const colour = mean.map((value, channel) => value + dot(shares, axes.map((axis) => axis[channel])));
      const isNear = dot(shares, depths) >= 0;
      if (isNear) context[wasNear ? "lineTo" : "moveTo"](...project(projection, colour));
      wasNear = isNear;
    }
  }
}
