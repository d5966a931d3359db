// Two results on one photograph, on either side of a line that can be dragged.

import { offsetIn } from "./live/dom.js";
import { fillWithPicture, paintLabels } from "./live/painting.js";

export default class {
  constructor(root) {
    this.root = root;
    const [sheet, input] = [root.querySelector(".sheet"), root.querySelector("input")];
    input.oninput = () => sheet.style.setProperty("--at", `${input.value / 10}%`);
    input.onkeydown = (event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!direction) return;
      event.stopPropagation(); // The same keys turn the pages of a presentation.
      input.valueAsNumber += 19 * direction; // The browser adds one more step.
    };
    sheet.onpointerdown = sheet.onpointermove = (event) => {
      if (event.type === "pointerdown") sheet.setPointerCapture(event.pointerId);
      if (!sheet.hasPointerCapture(event.pointerId)) return;
      input.value = (1000 * offsetIn(sheet, event)[0]) / sheet.clientWidth;
      input.oninput();
    };
  }

  draw({ labels, otherLabels, title, otherTitle, classCount }, { picture, look, height }) {
    const find = (selector) => this.root.querySelector(selector);
    this.root.style.cssText = `--aspect: ${picture.width / picture.height}; ${height ? `--height: ${height}` : ""}`;
    this.root.classList.toggle("coarse", Math.max(picture.width, picture.height) < 300);
    if (picture !== this.picture) find("img").src = (this.picture = picture).src;
    find(".titles :first-child").textContent = title;
    find(".titles :last-child").textContent = otherTitle;
    find("img").hidden = find(".sheet").classList.toggle("cut-out", look === "cut-out");
    for (const [canvas, shown] of [[find(".left"), labels], [find(".right"), otherLabels]]) {
      paintLabels(canvas, shown, look, classCount);
      if (look === "cut-out") fillWithPicture(canvas, picture);
    }
  }
}
