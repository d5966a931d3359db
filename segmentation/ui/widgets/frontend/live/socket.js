// The socket that previews travel on. The page works without it, only less quickly.

const RETRY_MS = 1000;

export class Socket {
  constructor({ onOpen, onAnswer, onClose }) {
    this.listeners = { onopen: onOpen, onclose: onClose, onmessage: ({ data }) => onAnswer(JSON.parse(data)) };
    this.triedAt = -Infinity;
  }

  // Says whether it is open now. If not, it may be the next time.
  open() {
    const isClosed = !(this.socket?.readyState <= WebSocket.OPEN);
    if (isClosed && performance.now() - this.triedAt > RETRY_MS) {
      this.triedAt = performance.now();
      const address = new URL("lab/previews", document.baseURI).href.replace(/^http/, "ws");
      this.socket = Object.assign(new WebSocket(address), this.listeners);
    }
    return this.socket.readyState === WebSocket.OPEN;
  }

  send(request) {
    this.socket.send(JSON.stringify(request));
  }
}
