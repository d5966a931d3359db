// What is drawn on top as SVG: the box, the picked pixel, and strokes that the server has not sent back.

const line = (path, colour, width, opacity = 1) =>
  `<path d="${path}" style="stroke:${colour};stroke-width:${width}px;opacity:${opacity}"/>`;
// A rim makes a line show on any colour.
const rimmed = (path) => line(path, "black", 5) + line(path, "white", 2.2);

export function markAsSvg({ kind, points, width }, viewport, tools) {
  const onStage = points.map((point) => viewport.toStage(point));
  const [[x0, y0], [x, y]] = [onStage[0], onStage.at(-1)];
  if (kind === "box") return rimmed(`M${x0},${y0}H${x}V${y}H${x0}Z`);
  if (kind === "pick") return rimmed(`M${x - 8},${y}a8,8 0 1 0 0,-0.001Z`);
  const label = tools.find(({ name }) => name === kind)?.label;
  const [path, thickness] = [`M${onStage.join("L")}h0`, width * Math.max(...viewport.size)];
  return line(path, "white", thickness + 3, 0.4) + line(path, label ? `var(--class-${label})` : "gray", thickness, 0.65);
}
