// The page's handle on Python: it starts the worker, gives it one request at a time, and replaces
// it when it must.

import { unpackFiles } from "./embedded.js";

/** @import { Message, Request, WorkerMessage } from "./messages.js" */

/** @typedef {"downloading" | "unpacking" | "starting" | "restarting" | "ready" | "failed"} Phase */
/** @typedef {{ request: Request, listen: (message: Message) => void, end: () => void }} Job */

/** A stopped request gets this long to end by itself, which spares starting a new worker. */
const GRACE_MS = 300;
/** A search has 10 seconds, so a worker that reports nothing for longer is stuck. */
const SILENCE_SECONDS = 15;
/** A heap never shrinks, so a worker whose heap has passed this is replaced. */
const MOST_KEPT_BYTES = 400 * 2 ** 20;

const STUCK =
  `Python was stopped after ${SILENCE_SECONDS} seconds without progress. Look for one very long ` +
  "call, such as sleep or a sum over a huge range, or for a loop that catches every exception.";
const TOO_DEEP =
  "Python ran out of stack, because the recursion went too deep. Look for a missing base case, " +
  "or keep the path in a list of your own: a browser has far less stack than the command.";

export class Python {
  /** @type {Map<string, Blob>} */
  #files = new Map();
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Phase} */
  #phase = "downloading";
  /** Whether the worker has a request, which may be one that was stopped. */
  #isBusy = false;
  /** @type {Job | null} The request that the worker is answering. */
  #running = null;
  /** @type {Job | null} The request that waits for the worker. */
  #waiting = null;
  /** Ends the worker, unless it is cleared in time. */
  #timer = 0;
  /** Why Python could not start. */
  #failure = "";
  #onPhase;

  /** @param {(phase: Phase, failure: string) => void} onPhase */
  constructor(onPhase) {
    this.#onPhase = onPhase;
  }

  /** Call this once the whole page has been read. */
  async start() {
    try {
      if (!globalThis.WebAssembly) throw new Error("WebAssembly is missing or turned off");
      this.#setPhase("unpacking");
      this.#files = await unpackFiles();
      this.#startWorker("starting");
    } catch (error) {
      this.#fail(String(error));
    }
  }

  /**
   * Runs a request in place of any earlier one. It resolves when the request ends, in whatever way.
   * @param {Request} request
   * @param {Job["listen"]} listen
   * @returns {Promise<void>}
   */
  ask(request, listen) {
    this.stop();
    return new Promise((end) => {
      this.#waiting = { request, listen, end };
      this.#sendNext();
    });
  }

  /** Ends the current request at once. Nothing more is heard of it. */
  stop() {
    this.#waiting?.end();
    this.#waiting = null;
    if (this.#running) {
      this.#endRunning();
      this.#setTimer(GRACE_MS, () => this.#startWorker("restarting"));
    }
  }

  /** @param {Phase} phase */
  #startWorker(phase) {
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    this.#isBusy = false;
    // From a disk, a worker can be made only of a blob.
    const script = new Blob([this.#files.get("worker.js") ?? ""], { type: "text/javascript" });
    const worker = new Worker(URL.createObjectURL(script));
    worker.onmessage = ({ data }) => worker === this.#worker && this.#hear(data);
    worker.onerror = ({ message }) => worker === this.#worker && this.#died(message);
    worker.postMessage(this.#files);
    this.#worker = worker;
    this.#setPhase(phase);
  }

  #sendNext() {
    const job = this.#waiting;
    if (!job) return;
    if (this.#phase === "failed") {
      job.listen({ kind: "result", result: { error: this.#failure } });
      this.stop();
    } else if (this.#phase === "ready" && !this.#isBusy) {
      this.#waiting = null;
      this.#running = job;
      this.#isBusy = true;
      this.#worker?.postMessage(job.request);
      this.#expectProgress();
    }
  }

  /** @param {WorkerMessage} message */
  #hear(message) {
    if (message.kind === "died") {
      this.#died(message.cause);
    } else if (message.kind === "ready") {
      this.#becomeReady(message.heapBytes);
    } else if (this.#running) {
      // A loop that only prints makes no progress.
      if (message.kind !== "printed") this.#expectProgress();
      this.#running.listen(message);
    }
  }

  /** @param {number} heapBytes */
  #becomeReady(heapBytes) {
    clearTimeout(this.#timer);
    this.#isBusy = false;
    this.#endRunning();
    if (heapBytes > MOST_KEPT_BYTES) {
      this.#startWorker("restarting");
    } else {
      this.#setPhase("ready");
      this.#sendNext();
    }
  }

  /** @param {string} cause */
  #died(cause) {
    if (this.#phase !== "ready") this.#fail(cause);
    else if (/call stack|too much recursion/i.test(cause)) this.#abandon(TOO_DEEP);
    else this.#abandon(`Python crashed, and has been started again. The cause was: ${cause}`);
  }

  #expectProgress() {
    this.#setTimer(SILENCE_SECONDS * 1000, () => this.#abandon(STUCK));
  }

  /** @param {string} error */
  #abandon(error) {
    this.#running?.listen({ kind: "result", result: { error } });
    this.#endRunning();
    this.#startWorker("restarting");
  }

  #endRunning() {
    this.#running?.end();
    this.#running = null;
  }

  /** @param {string} cause */
  #fail(cause) {
    this.#worker?.terminate();
    this.#failure =
      "This browser cannot run the page’s Python, so only the presets work. " +
      `Try a recent Chrome or Firefox. The cause was: ${cause}`;
    this.#setPhase("failed");
    this.#sendNext();
  }

  /** @param {Phase} phase */
  #setPhase(phase) {
    this.#phase = phase;
    this.#onPhase(phase, this.#failure);
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action
   */
  #setTimer(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
