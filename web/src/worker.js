// Runs Python off the page's thread. Its first message has Python's files, and the rest are
// requests.

import "pyodide/pyodide.asm.js";
import { loadPyodide } from "pyodide";
import { install } from "./interpreter.js";

/** @import { Request, WorkerMessage } from "./messages.js" */

/** Python gets a MemoryError here. A search is stopped well before, but an import is not. */
const MOST_HEAP_BYTES = 1.25 * 2 ** 30;
const WASM_PAGE_BYTES = 2 ** 16;
/** Of what one request prints, only so many characters are shown. */
const MOST_PRINTED = 20_000;
const SIGALRM = 14;
const ALARM_MS = 10;
/** Python asks for a signal far too often for each answer to read the clock. */
const POLLS_PER_LOOK = 8;

let heapBytes = 0;
let printed = 0;

/** @param {WorkerMessage} message */
const send = (message) => postMessage(message);

/** WebAssembly would grow to 4 GiB, and take the tab down with it on a small machine. */
function limitHeap() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    const wanted = this.buffer.byteLength + pages * WASM_PAGE_BYTES;
    if (wanted > MOST_HEAP_BYTES) throw new RangeError("out of memory");
    const oldPages = grow.call(this, pages);
    heapBytes = wanted;
    return oldPages;
  };
}

/**
 * Pyodide polls element 0 of its "interrupt buffer" for a signal. Only shared memory could be set
 * from outside while Python runs, and a static host gives none. So that element is a getter, which
 * reads the clock. Pyodide does not document that this works; the test of an endless loop shows it.
 */
function alarmClock() {
  let polls = 0;
  let nextAlarmMs = 0;
  const buffer = {
    get 0() {
      polls += 1;
      if (polls % POLLS_PER_LOOK !== 0 || Date.now() < nextAlarmMs) return 0;
      nextAlarmMs = Date.now() + ALARM_MS;
      return SIGALRM;
    },
    set 0(_) {},
  };
  return /** @type {Uint8Array} */ (/** @type {unknown} */ (buffer));
}

/** Sends what Python writes to one of its streams. */
function printer() {
  const decoder = new TextDecoder();
  /** @param {Uint8Array} bytes */
  function write(bytes) {
    if (printed >= MOST_PRINTED) return bytes.length;
    let text = decoder.decode(bytes, { stream: true }).slice(0, MOST_PRINTED - printed);
    printed += text.length;
    if (printed >= MOST_PRINTED) text += "\n… The rest of what it printed is left out.";
    send({ kind: "printed", text });
    return bytes.length;
  }
  return { write };
}

/** @param {Map<string, Blob>} files */
async function start(files) {
  limitHeap();
  // Pyodide fetches its own two files. There is nowhere to fetch them from, so this answers.
  self.fetch = async (url) => {
    const name = String(url).split("/").at(-1) ?? "";
    return new Response(files.get(name), { headers: { "Content-Type": "application/wasm" } });
  };
  const pyodide = await loadPyodide({
    indexURL: "file:///",
    lockFileContents: await files.get("pyodide-lock.json")?.text(),
    jsglobals: {},
  });
  pyodide.setStdin({ stdin: () => null });
  pyodide.setStdout(printer());
  pyodide.setStderr(printer());

  const packageFiles = new Map();
  for (const [path, blob] of files) {
    if (path.includes("/")) packageFiles.set(path, new Uint8Array(await blob.arrayBuffer()));
  }
  const serve = install(pyodide, packageFiles);
  pyodide.setInterruptBuffer(alarmClock());
  return serve;
}

/** @type {ReturnType<typeof install> | null} */
let serve = null;

/** @param {MessageEvent<Map<string, Blob> | Request>} event */
self.onmessage = async ({ data }) => {
  try {
    printed = 0;
    if (data instanceof Map) serve = await start(data);
    else serve?.(data, send);
    send({ kind: "ready", heapBytes });
  } catch (error) {
    send({ kind: "died", cause: String(error) });
  }
};
