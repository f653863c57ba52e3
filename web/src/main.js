// Joins the controls to Python, and Python to the stages.

import { readAddress, writeAddress } from "./address.js";
import { PRESETS } from "./choices.js";
import { button, find, onClick } from "./dom.js";
import { prepared } from "./embedded.js";
import * as form from "./form.js";
import { Python } from "./python.js";
import { Stage } from "./stage.js";
import { showPhase, showProgress, showWork } from "./status.js";
import { faultyLine } from "./text.js";
import { Workbench } from "./workbench.js";

/** @import { View } from "./address.js" */
/** @import { Message, Pair, Request, Result } from "./messages.js" */

const python = new Python(showPhase);
const workbench = new Workbench({ onChange: markStaleCard, onSubmit: check });
const actions = {
  goToLine: (/** @type {number} */ line) => workbench.editor.goToLine(line),
  replay: replayCounterexample,
};
const exploreStage = new Stage("#explore-stage", actions);
const writeStage = new Stage("#write-stage", actions);
const cardStage = new Stage("#card-stage", actions);
const printed = find("#printed pre", HTMLElement);
const presetList = find("#presets", HTMLElement);

/** @type {View["tab"]} */
let tab = "explore";
/** @type {View | null} What the Explore tab shows, once it has been opened. */
let explored = null;
/** @type {{ stage: Stage } | null} The work that has been asked for, until it ends. */
let current = null;
/** The code that the card is about. */
let checkedSource = "";

function currentStage() {
  return tab === "explore" ? exploreStage : writeStage;
}

/**
 * What the controls say.
 * @param {"pair" | "race"} shown
 * @returns {View}
 */
function viewOf(shown) {
  const race = shown === "race" ? form.getRaceDigits() : null;
  return { tab, ...form.getPair(), solvers: form.getSolvers(), race, like: workbench.like };
}

/**
 * Shows the result of a request on a stage, part by part. Gives it whole, or null if stopped.
 * @param {string} verb
 * @param {Request} request
 * @param {Stage} stage
 */
async function run(verb, request, stage) {
  stop("Stopped for your next click, since Python does one thing at a time.");
  const work = { stage };
  current = work;
  showWork(verb);
  stage.clear();
  stage.element.ariaBusy = "true";
  if ("code" in request) {
    printed.replaceChildren();
    workbench.editor.markFault(null);
  }

  /** @type {Result} */
  const result = {};
  await python.ask(request, (/** @type {Message} */ message) => {
    if (message.kind === "progress") showProgress(message.doing);
    if (message.kind === "printed") printed.append(message.text);
    if (message.kind === "result") {
      Object.assign(result, message.result);
      stage.add(message.result);
    }
  });
  if (current !== work) return null;
  endWork();
  if ("code" in request) markFault(result);
  stage.reveal();
  return result;
}

/** @param {string} sentence It ends the results of the work that is stopped. */
function stop(sentence) {
  current?.stage.say(sentence);
  endWork();
  python.stop();
}

function endWork() {
  if (current) current.stage.element.ariaBusy = null;
  current = null;
  showWork(null);
}

/** @param {Result} result */
function markFault({ error = "", faults = [], card }) {
  const failures = card?.marks.filter((mark) => mark.result === "fail") ?? [];
  const details = failures.map((mark) => mark.detail ?? "");
  workbench.editor.markFault(faultyLine([error, ...faults, ...details]));
}

function markStaleCard() {
  cardStage.element.classList.toggle("is-stale", workbench.editor.text !== checkedSource);
}

/**
 * Shows a view's pair or its race. In the Write tab, the student's search takes part.
 * @param {View} view
 * @param {boolean} [isEndless] Whether that search is known not to end on this pair.
 */
function show(view, isEndless) {
  const { from, to, solvers, race } = view;
  if (tab === "explore") {
    explored = view;
    const index = presetIndex(view);
    highlightPreset(index);
    if (index >= 0) {
      showPreset(index);
      return;
    }
  }
  const contestants = tab === "write" ? { solvers, code: workbench.code } : { solvers };
  if (race === null) {
    run("Searching", { kind: "watch", from, to, isEndless, ...contestants }, currentStage());
  } else {
    run("Racing", { kind: "race", digits: race, ...contestants }, currentStage());
  }
}

/**
 * Shows what the controls say, and puts that in the address.
 * @param {"pair" | "race"} shown
 * @param {boolean} [isEndless]
 */
function go(shown, isEndless) {
  const view = viewOf(shown);
  writeAddress(view);
  show(view, isEndless);
  currentStage().reveal();
}

/** @param {View} view The result is -1 if it is no preset. */
function presetIndex({ from, to, solvers, race }) {
  if (race !== null) return -1;
  return PRESETS.findIndex((preset) => {
    return preset.from === from && preset.to === to && String(preset.solvers) === String(solvers);
  });
}

/** @param {number} index The build has run this preset, so it needs no Python. */
function showPreset(index) {
  if (current?.stage === exploreStage) stop("Stopped.");
  exploreStage.clear();
  exploreStage.say(PRESETS[index].point);
  for (const part of prepared.presetResults[index]) exploreStage.add(part);
}

/** @param {number} chosen The index of a preset, or -1 for none. */
function highlightPreset(chosen) {
  for (const [index, element] of [...presetList.children].entries()) {
    element.ariaCurrent = index === chosen ? "true" : null;
  }
}

async function watchRandomPair() {
  const seed = Math.floor(Math.random() * 2 ** 32);
  const digits = form.getRandomDigits();
  const stage = currentStage();
  const result = await run("Choosing", { kind: "randomPair", digits, seed }, stage);
  // The tab may have changed while Python loaded, and then this click must not run any code.
  if (!result?.pair || stage !== currentStage()) return;
  form.setPair(result.pair);
  go("pair");
}

function check() {
  const { code } = workbench;
  const digits = find("#check-digits", HTMLSelectElement).value.split(" ").map(Number);
  checkedSource = code.source;
  markStaleCard();
  run("Checking", { kind: "check", code, digits }, cardStage);
  writeStage.clear();
}

/**
 * Shows the student's search beside the built-in one that it is meant to be.
 * @param {Pair} pair
 */
function replayCounterexample(pair) {
  const { like } = workbench;
  form.setPair(pair);
  form.setSolvers([like in prepared.catalogue.summaries ? like : "bfs"]);
  go("pair", pair.isEndless);
}

/** @param {View["tab"]} newTab */
function showTab(newTab) {
  tab = newTab;
  document.body.dataset.tab = tab;
  for (const name of ["explore", "write"]) {
    find(`#${name}-tab`, HTMLElement).ariaCurrent = name === tab ? "page" : null;
  }
  form.offerRaces();
  scrollTo(0, 0);
}

/** Explore comes back as it was left, so that any work goes on. */
function openExplore() {
  showTab("explore");
  if (explored === null) {
    go("pair");
  } else {
    form.setView(explored);
    writeAddress(explored);
  }
}

function openWrite() {
  showTab("write");
  writeAddress(viewOf("pair"));
}

/** This never runs the student's code. */
function openAddress() {
  const view = readAddress();
  showTab(view.tab);
  form.setView(view);
  if (tab === "write") workbench.like = view.like;
  else show(viewOf(view.race === null ? "pair" : "race"));
}

for (const preset of PRESETS) {
  const choose = () => {
    form.setPair(preset);
    form.setSolvers(preset.solvers);
    go("pair");
  };
  presetList.append(button(preset.title, choose));
}
form.setUpForm();
find("#pair-form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  go("pair");
});
find("#like", HTMLElement).addEventListener("change", () => writeAddress(viewOf("pair")));
onClick("#random", watchRandomPair);
onClick("#race", () => go("race"));
onClick("#check", check);
onClick("#stop", () => {
  stop("Stopped.");
  // The button has gone, and would take the keyboard's focus with it.
  find(tab === "write" ? "#check" : "#watch", HTMLElement).focus({ preventScroll: true });
});
onClick("#explore-tab", openExplore);
onClick("#write-tab", openWrite);
onClick("#to-controls", () => find("#controls", HTMLElement).scrollIntoView());
addEventListener("hashchange", openAddress);
// Python's files come after this script, so that the first replay need not wait for them.
addEventListener("DOMContentLoaded", () => python.start());
showPhase("downloading", "");
openAddress();
