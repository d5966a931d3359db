// Projecting colours and ellipsoids onto the screen. A projection has two rows and an origin.

export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const scaled = (vector, factor) => vector.map((value) => value * factor);

export function project({ rows, origin }, colour) {
  return [origin[0] + dot(rows[0], colour), origin[1] + dot(rows[1], colour)];
}

// The outline of an ellipsoid, given by its centre and its three half-axes.
export function silhouette(projection, { mean, axes }) {
  const [across, down] = projection.rows.map((row) => axes.map((axis) => dot(row, axis)));
  const [xx, xy, yy] = [dot(across, across), dot(across, down), dot(down, down)];
  const spread = Math.hypot((xx - yy) / 2, xy);
  const radii = [1, -1].map((sign) => Math.max(2.5, Math.sqrt(Math.max(0, (xx + yy) / 2 + sign * spread))));
  return { centre: project(projection, mean), radii, angle: Math.atan2(2 * xy, xx - yy) / 2 };
}

export function isInside({ centre, radii, angle }, point) {
  const [x, y] = [point[0] - centre[0], point[1] - centre[1]];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return Math.hypot((x * cos + y * sin) / (radii[0] + 3), (y * cos - x * sin) / (radii[1] + 3)) <= 1;
}

// Turn two of a view's three directions (right, up, towards the viewer) in their plane.
export function turned(directions, first, second, angle) {
  const [a, b, cos, sin] = [directions[first], directions[second], Math.cos(angle), Math.sin(angle)];
  return directions
    .with(first, a.map((value, at) => cos * value + sin * b[at]))
    .with(second, b.map((value, at) => cos * value - sin * a[at]));
}
