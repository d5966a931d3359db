// A figure that Python has drawn already, as HTML or SVG.

export default class {
  isRemark = true; // Beside a mask, it must not hold that up.

  constructor(root) {
    this.root = root;
  }

  draw(markup) {
    if (markup !== this.markup) this.root.innerHTML = this.markup = markup;
  }
}
