// A method's result as a picture: the plain mask, the cut-out, or drawn over the photograph.

import { offsetIn } from "./live/dom.js";
import { fillWithPicture, paintLabels } from "./live/painting.js";
import { pointAtPixel, showLitPixels } from "./live/pointing.js";

export default class {
  constructor(root) {
    this.root = root;
    this.sheet = root.querySelector(".sheet");
    this.sheet.onpointermove = (event) => {
      const [x, y] = offsetIn(this.sheet, event);
      pointAtPixel(this.question, [x / this.sheet.clientWidth, y / this.sheet.clientHeight]);
    };
    this.sheet.onpointerleave = () => pointAtPixel(this.question, null);
    showLitPixels(root.querySelector(".lit"));
  }

  draw({ labels, classCount, title }, { look, caption, height, picture, pixel }) {
    this.question = pixel;
    caption ||= title;
    this.root.classList.toggle("empty", !labels);
    if (!labels) return;
    const [under, over] = this.root.querySelectorAll("canvas");
    this.root.querySelector("figcaption").textContent = caption;
    this.sheet.ariaLabel = caption || `The ${look}`;
    this.sheet.style.cssText = `--aspect: ${labels.width / labels.height}; ${height ? `--height: ${height}` : ""}`;
    this.sheet.classList.toggle("cut-out", look === "cut-out");
    this.sheet.classList.toggle("coarse", Math.max(labels.width, labels.height) < 300);
    paintLabels(over, labels, look, classCount);
    under.hidden = !picture || look === "cut-out";
    if (look === "cut-out") fillWithPicture(over, picture);
    else if (picture && picture !== this.picture) {
      Object.assign(under, { width: picture.width, height: picture.height });
      under.getContext("2d").drawImage((this.picture = picture), 0, 0);
    }
  }
}
