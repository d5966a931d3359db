// Previous and Next. A clicker sends Page Up and Page Down or the arrows, and a full stop for "blank".

const PAGE_KEYS = { PageUp: -1, PageDown: 1 };
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };
const PATIENCE_MS = 3000;
// The step last asked for, so that quick presses add up before the server has answered.
let asked = { number: 0, time: -Infinity };
let hasTabbed = false;
addEventListener("pointerdown", () => (hasTabbed = false), true);

export default function ({ parentElement, data, setTriggerValue }) {
  const menu = parentElement.querySelector("select");
  const [previous, next] = parentElement.querySelectorAll("button");
  const count = data.titles.length;
  if (asked.number === data.number) asked.time = -Infinity;
  const current = () => (performance.now() - asked.time < PATIENCE_MS ? asked.number : data.number);

  function goTo(number) {
    if (number < 1 || number > count) return;
    asked = { number, time: performance.now() };
    setTriggerValue("chosen", number);
  }

  menu.replaceChildren(...data.titles.map((title, index) => new Option(`${index + 1} of ${count} · ${title}`)));
  menu.selectedIndex = current() - 1;
  menu.onchange = () => (goTo(menu.selectedIndex + 1), menu.blur());
  previous.disabled = data.number === 1;
  next.disabled = data.number === count;
  for (const button of [previous, next]) button.onclick = () => goTo(current() + Number(button.dataset.move));

  function onKey(event) {
    if (!menu.isConnected || event.ctrlKey || event.metaKey || event.altKey) return;
    const target = event.composedPath()[0];
    const isTyping = target.matches?.("textarea, [contenteditable], input:not([type=range], [type=radio], [type=checkbox])");
    if (event.key === "Tab") hasTabbed = true;
    // A focused slider or figure keeps the arrows. On a projector it does so only if Tab led to it,
    // because a clicker must work after the presenter has dragged something.
    const isInExperiment = document.activeElement.closest(".st-key-step") && !target.matches("button, summary");
    const isPresenting = document.documentElement.classList.contains("presenting");
    const needsArrows = isTyping || target === menu || (isInExperiment && (hasTabbed || !isPresenting));
    const move = PAGE_KEYS[event.key] ?? (needsArrows ? 0 : ARROWS[event.key]);
    if (move) goTo(current() + move);
    else if (event.key === "." && !isTyping) revealAnswer();
    else return;
    // A slider that still has the focus would take Page Down as a move.
    event.preventDefault();
    event.stopPropagation();
  }
  removeEventListener("keydown", window.segmentationStepKeys, true);
  addEventListener("keydown", (window.segmentationStepKeys = onKey), true);
}

function revealAnswer() {
  const answers = [...document.querySelectorAll(".st-key-step-text details")];
  const hidden = answers.find((answer) => !answer.open);
  for (const answer of hidden ? [hidden] : answers) answer.querySelector("summary").click();
}
