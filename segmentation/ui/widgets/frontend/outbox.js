// Strokes and slider moves wait here until the server confirms them. The outbox is kept in the tab's
// storage, so a page switch, a reload or a dropped connection loses nothing.
const outbox = (window.segmentationOutbox ??= {
  events: JSON.parse(sessionStorage["segmentation-outbox"] ?? "[]"),
  transmit() {}, // `tab.js` supplies this.
  activeAt: -Infinity, // When an event last came in or went out.

  // `event` needs a `kind`, and the `document` that it belongs to.
  send(event) {
    const numbered = this.hold(event);
    this.transmit();
    return numbered;
  },

  // The event goes with the next transmission.
  hold(event) {
    const numbered = { ...event, id: crypto.getRandomValues(new Uint32Array(2)).join("-") };
    this.keep([...this.events, numbered]);
    this.activeAt = performance.now();
    return numbered;
  },

  keep(events) {
    this.events = events;
    sessionStorage["segmentation-outbox"] = JSON.stringify(events);
  },

  get isServerIdle() {
    const { testScriptState, testConnectionState } = document.querySelector(".stApp")?.dataset ?? {};
    return testScriptState === "notRunning" && testConnectionState === "CONNECTED";
  },
});
