// The object alone on a backdrop, whole or cropped.

import { paintLabels } from "./live/painting.js";

export default class {
  constructor(root) {
    this.root = root;
    this.stencil = document.createElement("canvas");
  }

  // `frame` is the part to show: left, top, right and bottom, as fractions of the picture.
  draw({ labels, frame, caption }, { picture, backdrop, height }) {
    this.root.classList.toggle("empty", !labels);
    if (!labels) return;
    const [left, top, right, bottom] = frame;
    const part = ({ width, height }) => [left * width, top * height, (right - left) * width, (bottom - top) * height];
    const [, , partWidth, partHeight] = part(picture).map((length) => Math.max(1, Math.round(length)));
    const canvas = Object.assign(this.root.querySelector("canvas"), { width: partWidth, height: partHeight });
    const context = canvas.getContext("2d");
    paintLabels(this.stencil, labels, "cut-out", 2);
    context.drawImage(this.stencil, ...part(labels), 0, 0, partWidth, partHeight);
    context.globalCompositeOperation = "source-in";
    context.drawImage(picture, ...part(picture), 0, 0, partWidth, partHeight);
    canvas.parentElement.style.cssText =
      `--aspect: ${partWidth / partHeight}; --height: ${height};` + (backdrop ? `--backdrop: ${backdrop}` : "");
    this.root.querySelector("figcaption").textContent = caption;
  }
}
