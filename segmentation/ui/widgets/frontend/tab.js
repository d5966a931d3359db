// The tab's link to the server. It is on every page, and shows nothing.

const RESEND_MS = 1000;

function connect() {
  const link = { wasConnected: true };
  outbox.transmit = () => {
    outbox.activeAt = performance.now();
    // The time makes each message new, so that Streamlit does not drop it as a repeat.
    const document = sessionStorage["segmentation-document"];
    link.setStateValue("message", { events: outbox.events, document, time: Date.now() });
  };
  // Sending while the server is at work would only make it start again.
  setInterval(() => {
    const isOverdue = outbox.events.length && performance.now() - outbox.activeAt > RESEND_MS;
    if (isOverdue && outbox.isServerIdle) outbox.transmit();
  }, 200);
  // After a long sleep or a restart the server has forgotten this tab, and Streamlit does not tell it.
  const app = document.querySelector(".stApp");
  new MutationObserver(() => {
    const isConnected = app.dataset.testConnectionState === "CONNECTED";
    if (isConnected && !link.wasConnected) setTimeout(() => outbox.transmit());
    link.wasConnected = isConnected;
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
  return link;
}

export default function ({ data, setStateValue }) {
  const link = (window.segmentationLink ??= connect());
  link.setStateValue = setStateValue;
  outbox.keep(outbox.events.filter((event) => !data.confirmed.includes(event.id)));

  // Two tabs can show different pictures, and each comes back to its own after a reload.
  const own = sessionStorage["segmentation-document"];
  if (!(data.isGuess && own && own !== data.document)) sessionStorage["segmentation-document"] = data.document;
  else if (link.corrected !== data.session) {
    link.corrected = data.session;
    outbox.transmit();
  }

  if (data.isLasting !== (link.isLasting ?? data.isLasting)) fetch("lab/cookie");
  link.isLasting = data.isLasting;
}
