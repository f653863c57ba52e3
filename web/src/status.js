// The line in the header that says what Python is doing, with the button that stops it.

import { find } from "./dom.js";

/** @import { Phase } from "./python.js" */

/** @type {Record<Phase, { text: string, percent: number | null }>} */
const PHASES = {
  downloading: { text: "Downloading Python…", percent: 10 },
  unpacking: { text: "Unpacking Python…", percent: 35 },
  starting: { text: "Starting Python…", percent: 60 },
  restarting: { text: "Restarting Python…", percent: 60 },
  ready: { text: "Python is ready", percent: null },
  failed: { text: "Python cannot run", percent: null },
};

const line = find("#status", HTMLElement);
const detail = find("#status-detail", HTMLElement);
const bar = find("#loading", HTMLProgressElement);
const stopButton = find("#stop", HTMLButtonElement);
const banner = find("#failure", HTMLElement);

/** @type {Phase} */
let phase = "downloading";
/** @type {{ verb: string, doing: string, startMs: number } | null} */
let work = null;

/**
 * @param {Phase} newPhase
 * @param {string} failure
 */
export function showPhase(newPhase, failure) {
  // The work's clock starts when Python does.
  if (work && phase !== "ready") work.startMs = performance.now();
  phase = newPhase;
  document.body.dataset.python = phase;
  banner.textContent = failure;
  update();
}

/** @param {string | null} verb Such as "Checking". It is null when the work has ended. */
export function showWork(verb) {
  work = verb === null ? null : { verb, doing: "", startMs: performance.now() };
  update();
}

/** @param {string} doing */
export function showProgress(doing) {
  if (work) work.doing = doing;
}

function update() {
  const { text, percent } = PHASES[phase];
  const current = phase === "ready" ? work : null;
  const headline = current ? `${current.verb}…` : text;
  // A screen reader speaks each change of this line.
  if (line.textContent !== headline) line.textContent = headline;
  const seconds = current ? Math.floor((performance.now() - current.startMs) / 1000) : 0;
  detail.textContent = seconds > 0 ? `${current?.doing} [${seconds} s]` : "";
  bar.hidden = percent === null;
  bar.value = percent ?? 0;
  stopButton.hidden = work === null;
}

setInterval(update, 250);
