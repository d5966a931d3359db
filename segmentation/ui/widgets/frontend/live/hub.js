// Makes the figures follow the hand. A widget reports an unfinished move with `preview`, and a
// finished one with `commit`. One request is in flight at a time, and the newest move is sent next.

import { Socket } from "./socket.js";

const outbox = window.segmentationOutbox;
const RETRY_MS = 30; // After the server has dropped a preview, because it was busy.
const HEAD_START_MS = 150; // The longest that the rest of the page waits for the figures.
const REMARK_MS = 250; // How often text beside a mask follows a drag. The mask does so on every move.

const nameOf = (figure) => figure.sent.source.name;

// The figures that come first, and the remarks that can wait for them.
function byUrgency(figures) {
  const urgent = figures.filter((each) => !each.widget.isRemark);
  return urgent.length ? [urgent, figures.filter((each) => each.widget.isRemark)] : [figures, []];
}

class Hub extends EventTarget {
  mounted = new Set();
  draft = null; // The unfinished move: {values} or {stroke}.
  question = null; // What is being pointed at, and who wants to know about it.
  inFlight = null;
  requests = 0;
  socket = new Socket({
    onOpen: () => this.sendNext(),
    onAnswer: (answer) => this.receive(answer),
    onClose: () => this.inFlight && this.receive({ number: this.inFlight.number, dropped: "closed" }),
  });

  get figures() {
    return [...this.mounted].filter((each) => each.sent.source);
  }

  get isBusy() {
    return Boolean(this.draft || this.inFlight?.isCommit);
  }

  // Whether any figure on the page depends on this parameter, or on "scene".
  follows(key) {
    return this.figures.some((each) => each.sent.source.uses.includes(key));
  }

  add(mounted) {
    this.mounted.add(mounted);
    this.document = mounted.sent.document ?? this.document;
    if (mounted.sent.source) this.socket.open();
    this.announce("figures");
  }

  remove(mounted) {
    this.mounted.delete(mounted);
    this.announce("figures");
  }

  announce(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  // Listen for as long as the element is on the page.
  listen(element, name, listener) {
    const heard = ({ detail }) => (element.isConnected ? listener(detail) : this.removeEventListener(name, heard));
    this.addEventListener(name, heard);
  }

  preview(draft) {
    this.draft = this.unsentDraft = draft;
    this.sendNext();
  }

  cancelPreview() {
    if (this.draft) this.finish();
  }

  // The event goes by both ways. The socket brings the figures quickly, and the outbox cannot lose it.
  commit(event) {
    const numbered = outbox.hold({ ...event, document: this.document });
    clearTimeout(this.transmitting);
    this.transmitting = setTimeout(() => this.transmit(), this.finish() ? HEAD_START_MS : 0);
    return numbered;
  }

  transmit() {
    clearTimeout(this.transmitting);
    this.transmitting = null;
    outbox.transmit();
  }

  finish() {
    this.draft = this.unsentDraft = null;
    const [urgent, remarks] = byUrgency(this.figures.filter((each) => each.isOnScreen || each.shown.isDraft));
    const isSent = this.send({ isCommit: true, afterwards: remarks.map(nameOf) }, urgent.map(nameOf));
    if (!isSent) this.forgetDrafts();
    return isSent;
  }

  // Ask a function on the server about a pointer, and announce its answer. No pointer takes that back.
  ask(name, pointer, topic) {
    this.question = this.unsentQuestion = pointer && { name, pointer, topic };
    if (pointer) this.sendNext();
    else this.announce(topic, null);
  }

  sendNext() {
    if (this.inFlight || !(this.unsentDraft || this.unsentQuestion) || !this.socket.open()) return;
    const { unsentDraft: draft, unsentQuestion: question } = this;
    if (draft) {
      this.unsentDraft = null;
      this.send(draft, this.followersOf(draft).map(nameOf));
    } else {
      this.unsentQuestion = null;
      this.send({ pointer: question.pointer }, [question.name]);
    }
  }

  followersOf(draft) {
    const changed = draft.values ? Object.keys(draft.values) : ["scene"];
    const follows = (each) => changed.some((key) => each.sent.source.uses.includes(key)) && each.isOnScreen;
    const [urgent, remarks] = byUrgency(this.figures.filter(follows));
    const wait = this.remarksAt - performance.now();
    clearTimeout(this.lateRemarks);
    if (wait > 0 && remarks.length) {
      this.lateRemarks = setTimeout(() => this.draft && this.preview(this.draft), wait + RETRY_MS);
      return urgent;
    }
    this.remarksAt = performance.now() + REMARK_MS;
    return [...urgent, ...remarks];
  }

  send(move, figures) {
    if (!figures.length || !this.socket.open()) return false;
    this.inFlight = { ...move, number: ++this.requests, document: this.document, events: outbox.events, figures };
    this.socket.send(this.inFlight);
    return true;
  }

  receive(answer) {
    const request = this.inFlight;
    if (answer.number !== request?.number) return; // A commit has overtaken it.
    this.inFlight = null;
    if (answer.dropped === "busy") {
      [this.unsentDraft, this.unsentQuestion] = [this.draft, this.question];
      return void setTimeout(() => this.sendNext(), RETRY_MS);
    }
    this.sendNext(); // First, so that the server works while this answer is drawn.
    if (request.pointer) {
      const { name, topic } = this.question ?? {};
      if (answer.figures && name in answer.figures) this.announce(topic, answer.figures[name]);
    } else if (!answer.dropped) for (const each of this.figures) each.fromHub(answer);
    if (request.isCommit) {
      const isFollowed = !answer.dropped && !this.inFlight && request.afterwards?.length;
      if (isFollowed) return void requestAnimationFrame(() => this.inFlight || this.draft || this.send({ isCommit: true }, request.afterwards));
      this.forgetDrafts();
      // Two frames let the figures be painted before the rest of the page takes the browser's time.
      requestAnimationFrame(() => requestAnimationFrame(() => this.transmitting && this.transmit()));
    }
  }

  forgetDrafts() {
    for (const each of this.mounted) each.forgetDraft();
  }
}

export const hub = new Hub();
