// The colours seen flat, along the two directions in which they vary most, with the decision boundary.

import { element, niceTicks } from "../live/dom.js";
import { paintRegions } from "../live/painting.js";
import { scaled } from "./geometry.js";

const regions = element("canvas");

export const plotOf = ({ width, height, em }) => ({ left: 4.2 * em, right: width - 0.8 * em, top: 0.8 * em, bottom: height - 3.2 * em });

export function planeProjection({ directions, ranges: [[x0, x1], [y0, y1]] }, style) {
  const { left, right, top, bottom } = plotOf(style);
  const [across, down] = [(right - left) / (x1 - x0), (top - bottom) / (y1 - y0)];
  return { rows: [scaled(directions[0], across), scaled(directions[1], down)], origin: [left - across * x0, bottom - down * y0] };
}

// Draws the axes and each class's region, and clips whatever follows to the plot.
export function drawPlane(context, data, style) {
  const { left, right, top, bottom } = plotOf(style);
  const { em, ink, colours } = style;
  const [[x0, x1], [y0, y1]] = data.ranges;
  const signed = (tick) => String(tick).replace("-", "−");
  paintRegions(regions, data.regions, colours, ink.match(/\d+/g).map(Number));
  context.drawImage(regions, left, top, right - left, bottom - top);

  Object.assign(context, { fillStyle: ink, strokeStyle: ink, lineWidth: 1, textAlign: "right" });
  for (const tick of niceTicks(y0, y1, (bottom - top) / (2.5 * em)))
    context.fillText(signed(tick), left - em / 2, bottom + ((tick - y0) / (y1 - y0)) * (top - bottom));
  context.textAlign = "center";
  for (const tick of niceTicks(x0, x1, (right - left) / (4 * em)))
    context.fillText(signed(tick), left + ((tick - x0) / (x1 - x0)) * (right - left), bottom + 0.9 * em);
  context.fillText(data.axisNames[0], (left + right) / 2, bottom + 2.3 * em);
  context.rotate(-Math.PI / 2);
  context.fillText(data.axisNames[1], -(top + bottom) / 2, 0.9 * em);
  context.rotate(Math.PI / 2);

  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
}
