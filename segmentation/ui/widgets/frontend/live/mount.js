// Joins a widget to its two sources of data: the page's ordinary runs, and the hub's previews.

import { hub } from "./hub.js";
import { unpack } from "./unpacking.js";

class Mounted {
  constructor(root, Widget) {
    this.root = root;
    this.widget = new Widget(root);
    this.turn = 0;
  }

  get isOnScreen() {
    const { top, bottom } = this.root.getRootNode().host.getBoundingClientRect();
    return bottom >= 0 && top <= innerHeight;
  }

  // A run of the page may be older than the preview that is on screen already.
  fromPage(sent) {
    const isSameFigure = sent.document === this.sent?.document && sent.source?.name === this.sent?.source?.name;
    const isBehind = sent.revision < this.shown?.revision || (this.shown?.isDraft && hub.isBusy);
    this.sent = sent;
    this.show(isSameFigure && isBehind ? this.shown : sent);
  }

  fromHub(answer) {
    const data = answer.figures[this.sent.source?.name];
    if (data !== undefined && answer.document === this.sent.document && answer.revision >= this.sent.revision)
      this.show({ ...answer, data });
  }

  forgetDraft() {
    if (this.shown.isDraft) this.show(this.sent);
  }

  async show(frame) {
    this.shown = frame;
    const turn = ++this.turn;
    const [data, options] = await Promise.all([unpack(frame.data), unpack(this.sent.options)]);
    if (turn < this.drawnTurn) return;
    Object.assign(this, { drawn: frame, drawnTurn: turn });
    this.root.classList.toggle("empty", data === null);
    if (data !== null) this.widget.draw(data, options, frame.confirmed);
  }
}

// Streamlit calls this whenever the server sends something new, and calls the result at the end.
export function mount(root, Widget, sent) {
  const mounted = (root.mounted ??= new Mounted(root, Widget));
  mounted.fromPage(sent);
  hub.add(mounted);
  return () => hub.remove(mounted);
}
