// Download buttons. Each fetches its file from the app's own route, and says what it is waiting for.

const ICON = '<svg viewBox="0 0 24 24" aria-hidden="true"><path d="M12 4v11m-5-5 5 5 5-5M5 16v4h14v-4"/></svg>';
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function fetchFile(file, documentId, say) {
  // The file must hold everything that was done before the click, so wait for the server to have it.
  if (file.holdsTyping || !outbox.isServerIdle) outbox.send({ kind: "nothing", document: documentId });
  while (outbox.events.length) await pause(30);
  for (;;) {
    try {
      const response = await fetch(file.url);
      if (response.ok) return await response.blob();
      if (![502, 503, 504].includes(response.status)) return await response.text();
    } catch {} // The network is down.
    say("The server cannot be reached. Trying again…");
    await pause(2000);
  }
}

async function download(file, documentId, status) {
  const say = (text, className = "") => Object.assign(status, { textContent: text, className });
  let isWaiting = true;
  const waiting = setInterval(async () => {
    const jobs = await fetch("lab/heavy-jobs").then((response) => response.text(), () => null);
    const queue = jobs > 2 ? ` The server has ${jobs} large jobs, and takes them in turn.` : "";
    if (isWaiting && jobs !== null) say(`Preparing ${file.name}…${queue}`);
  }, 700);
  say("");
  const answer = await fetchFile(file, documentId, say);
  isWaiting = false;
  clearInterval(waiting);
  if (!(answer instanceof Blob)) return say(`There is no file. ${answer}`, "error");
  say("");
  const href = URL.createObjectURL(answer);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export default function ({ parentElement, data }) {
  const row = parentElement.querySelector(".buttons");
  while (row.children.length > data.files.length) row.lastChild.remove();
  data.files.forEach((file, index) => {
    const button = row.children[index] ?? row.appendChild(document.createElement("button"));
    if (!button.firstChild) (button.innerHTML = ICON), button.append("");
    button.lastChild.textContent = file.label;
    button.disabled = file.isDisabled;
    button.onclick = async () => {
      if (button.ariaBusy) return;
      button.ariaBusy = true;
      await download(file, data.document, parentElement.querySelector("p"));
      button.ariaBusy = null;
    };
  });
}
