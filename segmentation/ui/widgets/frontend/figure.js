// A drawing that is part of the page, so that it has the page's font and colours.
export default function ({ parentElement, data }) {
  const figure = parentElement.querySelector("figure");
  const drawing = figure.firstElementChild;
  if (figure.shown !== data.markup) drawing.innerHTML = figure.shown = data.markup;
  drawing.ariaLabel = data.alt;
  figure.lastElementChild.textContent = data.caption ?? "";
  figure.style.maxWidth = data.width ? `${data.width / 16}rem` : "";
}
