// The button that adds a class, and the list in which classes are named and removed.

import { element, swatch } from "../live/dom.js";

export class ClassEditor {
  constructor(root, send) {
    Object.assign(this, { send, add: root.querySelector(".add"), fold: root.querySelector(".classes") });
    this.list = this.fold.querySelector("ul");
    this.add.onclick = () => {
      this.isAdding = true;
      send({ kind: "add_class" });
    };
  }

  update(tools, { mostClasses, longestName }) {
    const classes = tools.filter((tool) => tool.label);
    this.add.hidden = !classes.length || classes.length >= mostClasses;
    this.fold.hidden = classes.length <= 2 && classes.every(({ name, title }) => name === title.toLowerCase());
    const hasGrown = classes.length > this.list.children.length;
    while (this.list.children.length > classes.length) this.list.lastChild.remove();
    for (const { label, title } of classes) {
      const row = this.list.children[label - 1] ?? this.list.appendChild(this.row(label, longestName));
      const [input, remove] = row.querySelectorAll("input, button");
      if (!input.matches(":focus") || input.defaultValue !== title) input.value = input.defaultValue = title;
      Object.assign(remove, { ariaLabel: `Remove ${title}`, disabled: classes.length <= 2 });
    }
    if (hasGrown && this.isAdding) {
      this.isAdding = false;
      this.fold.open = true;
      this.list.lastChild.querySelector("input").select();
    }
  }

  row(label, maxLength) {
    const input = element("input", { type: "text", ariaLabel: `Name of class ${label}`, maxLength });
    input.onchange = () => this.send({ kind: "name_class", label, name: input.value });
    input.onkeydown = (event) => {
      event.stopPropagation(); // Streamlit has keys of its own, and cannot see that this is a text field.
      if (event.key === "Escape") input.value = input.defaultValue;
      if (event.key !== "Enter" && event.key !== "Escape") return;
      this.fold.open = false;
      this.fold.querySelector("summary").focus();
    };
    const remove = element("button", { title: "Remove the class and its strokes. This can be undone." }, "Remove");
    remove.onclick = () => this.send({ kind: "remove_class", label });
    return element("li", {}, swatch(label), input, remove);
  }
}
