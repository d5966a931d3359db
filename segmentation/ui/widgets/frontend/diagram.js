// Shows markup that Python wrote, and carries out the `data-action` of whatever is pressed:
//   {set: {key: value}}                    sets values
//   {cycle: key, index, of}                moves one entry of a list on to the next of 0 … of − 1
//   {edit: key, index, name, low, high}    asks for a number; without `index`, for the whole value
//   {pick: key, shape, pixel}              sets a point in a picture, by a click or the arrow keys
//   {step: n}                              moves n frames through `data.changes`
//   {choose: n}                            tells the page, which opens another one
// Any of them may have `also`, more values to set in the same step.

import { hub } from "./live/hub.js";

const outbox = window.segmentationOutbox;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// Changing elements in place keeps the focus, and a click that spans a redraw still counts.
function morph(shown, wanted) {
  [...wanted.childNodes].forEach((node, index) => {
    const old = shown.childNodes[index];
    if (!old) shown.append(node);
    else if (old.isEqualNode(node)) return;
    else if (old.nodeName !== node.nodeName || !node.attributes) old.replaceWith(node);
    else {
      for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      const count = node.childNodes.length;
      morph(old, node);
      while (old.childNodes.length > count) old.lastChild.remove();
    }
  });
}

export default class {
  constructor(root) {
    this.root = root;
    this.area = root.querySelector(".diagram");
    this.editor = root.querySelector(".editor");
    this.field = this.editor.querySelector("input");
    this.sent = new Map(); // By key: the last event that set it, until the server draws its result.
    this.area.onclick = (event) => this.press(event);
    this.area.onkeydown = (event) => this.key(event);
    this.field.onchange = () => this.field.checkValidity() && this.enter();
    this.editor.onsubmit = (event) => (event.preventDefault(), this.enter(), this.close(true));
    this.editor.addEventListener("keydown", ({ key }) => key === "Escape" && this.cancel());
    this.editor.addEventListener("focusout", ({ relatedTarget }) => this.editor.contains(relatedTarget) || this.close());
  }

  draw(data) {
    this.data = data;
    for (const [key, { id, document }] of this.sent)
      if (document !== hub.document || !outbox.events.some((event) => event.id === id)) this.sent.delete(key);
    this.render();
  }

  render() {
    const { pieces, changes } = this.data;
    const frame = Object.assign([...pieces], ...changes.slice(0, this.step));
    const wanted = Object.assign(document.createElement("div"), { innerHTML: `<div>${frame.join("")}</div>` });
    morph(this.area, wanted);
  }

  get step() {
    return Math.min(this.value(this.data.stepKey) ?? 0, this.data.changes.length);
  }

  // Quick presses build on each other, not on what the server last heard.
  value(key) {
    return this.sent.get(key)?.values[key] ?? this.data.values[key];
  }

  set(values, action) {
    const event = hub.commit({ kind: "set", values: { ...action.also, ...values } });
    for (const key in event.values) this.sent.set(key, event);
  }

  setEntry(key, value, action) {
    this.set({ [key]: action.index === undefined ? value : this.value(key).with(action.index, value) }, action);
  }

  press(event) {
    const target = event.target.closest("[data-action]");
    if (!target || target.ariaDisabled === "true") return;
    const action = JSON.parse(target.dataset.action);
    if (action.set) this.set(action.set, action);
    else if (action.cycle) this.setEntry(action.cycle, (this.value(action.cycle)[action.index] + 1) % action.of, action);
    else if (action.edit) this.open(target, action);
    else if (action.step) this.move(action);
    else if ("choose" in action) this.choose(action.choose);
    else if (action.pick && event.clientX !== undefined) {
      const { left, top, width, height } = target.getBoundingClientRect();
      const point = [(event.clientX - left) / width, (event.clientY - top) / height];
      this.set({ [action.pick]: point.map((each) => +clamp(each, 0, 1).toFixed(4)) }, action);
    }
  }

  key(event) {
    const action = JSON.parse(event.target.dataset?.action ?? "{}");
    if (action.pick && event.key in ARROWS) {
      const [height, width] = action.shape;
      const [x, y] = this.sent.get(action.pick)?.values[action.pick] ?? [(action.pixel[1] + 0.5) / width, (action.pixel[0] + 0.5) / height];
      const [down, right] = ARROWS[event.key].map((sign) => sign * Math.ceil(Math.max(height, width) / 50));
      this.set({ [action.pick]: [clamp(x + right / width, 0, 1), clamp(y + down / height, 0, 1)] }, action);
    } else if (event.key === "Enter" || event.key === " ") this.press(event);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  choose(choice) {
    document.querySelector(".stMain").scrollTo(0, 0); // Or the next page would open this far down.
    this.root.trigger("chosen", choice);
  }

  move(action) {
    const last = this.data.changes.length;
    const step = clamp(this.step + action.step, 0, last);
    // The end stays the end when an edit changes the number of steps.
    this.set({ [this.data.stepKey]: step === last ? this.data.lastStep : step }, action);
    this.render();
  }

  open(target, action) {
    this.editing = { target, action };
    const value = this.value(action.edit);
    this.editor.querySelector("span").textContent = action.name;
    Object.assign(this.field, { min: action.low, max: action.high, value: value[action.index] ?? value });
    this.entered = this.field.valueAsNumber;
    this.editor.hidden = false;
    const [place, area] = [target, this.area].map((each) => each.getBoundingClientRect());
    const left = place.left + place.width / 2 - area.left - this.editor.offsetWidth / 2;
    this.editor.style.left = `${clamp(left, 0, area.width - this.editor.offsetWidth)}px`;
    this.editor.style.top = `${place.bottom - area.top + 4}px`;
    this.field.focus();
    this.field.select();
  }

  enter() {
    if (this.field.valueAsNumber === this.entered) return;
    this.entered = this.field.valueAsNumber;
    this.setEntry(this.editing.action.edit, this.entered, this.editing.action);
  }

  cancel() {
    this.field.value = this.entered;
    this.close(true);
  }

  close(returnsFocus) {
    if (returnsFocus) this.editing.target.focus();
    this.editor.hidden = true;
  }
}
