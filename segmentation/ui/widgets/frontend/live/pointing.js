// Links pictures and charts: a pixel lights its place in a chart, and a chart lights its pixels.

import { hub } from "./hub.js";
import { paintLit } from "./painting.js";
import { unpack } from "./unpacking.js";

const charts = () => hub.figures.filter((each) => each.widget.isChart && each.isOnScreen);

// `question` names the function on the server. `point` is [x, y] as fractions of the picture, or null.
export function pointAtPixel(question, point) {
  const isInside = point?.every((fraction) => fraction >= 0 && fraction <= 1);
  if (charts().length || hub.question) hub.ask(question, isInside ? point : null, "pixel");
}

// `pointer` is what the function on the server takes, or null.
export function lightPixels(question, pointer) {
  if (String(pointer) === String(hub.question?.pointer ?? null)) return;
  hub.ask(question, pointer, "lit");
}

export function showLitPixels(canvas) {
  let latest;
  hub.listen(canvas, "lit", async (answer) => {
    latest = answer;
    const unpacked = await unpack(answer);
    if (latest === answer) paintLit(canvas, unpacked?.lit);
  });
}
