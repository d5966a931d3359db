// A figure that Python has drawn already, as HTML or SVG.

export default class {
  constructor(root) {
    this.root = root;
  }

  draw(markup) {
    if (markup !== this.markup) this.root.innerHTML = this.markup = markup;
  }
}
