// Brings the figure of a "Try it" into view, and returns to its card when the try ends.
export default function ({ parentElement, data }) {
  if (window.segmentationScrolled === data.token) return;
  window.segmentationScrolled = data.token;
  const banner = parentElement.host.closest(".st-key-trying");
  const began = performance.now();
  let isStopped = false;
  for (const kind of ["wheel", "pointerdown", "keydown"])
    addEventListener(kind, () => (isStopped = true), { once: true, capture: true });
  // What lies above may change its height until the run is over.
  function follow() {
    if (isStopped || !banner.isConnected) return;
    banner.scrollIntoView({ block: "start" });
    const isRunning = document.querySelector(".stApp").dataset.testScriptState === "running";
    if (isRunning || performance.now() - began < 600) setTimeout(follow, 100);
  }
  follow();
  banner.querySelector("button").onclick = () => {
    const name = `st-key-try-${data.card.replace(/[^\w-]/g, "-")}`;
    document.getElementsByClassName(name)[0]?.scrollIntoView({ block: "center" });
  };
}
