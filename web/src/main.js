// Joins the controls to Python, and Python to the stages.

import { readAddress, writeAddress } from "./address.js";
import { findings } from "./card.js";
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
/** @type {number | null} The digits of the race that Explore shows, if it shows one. */
let shownRace = null;
/** @type {{ stage: Stage } | null} The work that has been asked for, until it ends. */
let current = null;
/** The code that the card is about. */
let checkedSource = "";

function currentStage() {
  return tab === "explore" ? exploreStage : writeStage;
}

function updateAddress() {
  const race = tab === "explore" ? shownRace : null;
  writeAddress({ tab, ...form.getPair(), solvers: form.getSolvers(), race, like: workbench.like });
}

/**
 * Shows the result of a request on a stage, part by part. Gives it whole, or null if stopped.
 * @param {string} verb
 * @param {Request} request
 * @param {Stage} stage
 */
async function run(verb, request, stage) {
  stop();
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

function stop() {
  current?.stage.say("Stopped.");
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
  const details = card ? findings(card).map((mark) => mark.detail ?? "") : [];
  workbench.editor.markFault(faultyLine([error, ...faults, ...details]));
}

function markStaleCard() {
  cardStage.element.classList.toggle("is-stale", workbench.editor.text !== checkedSource);
}

/** The chosen solvers and, in its tab, the student's own. */
function contestants() {
  const solvers = form.getSolvers();
  return tab === "write" ? { solvers, code: workbench.code } : { solvers };
}

/** @param {Pair} pair */
function watch(pair) {
  if (tab === "explore") shownRace = null;
  updateAddress();
  const solvers = String(form.getSolvers());
  const index = PRESETS.findIndex((preset) => {
    return preset.from === pair.from && preset.to === pair.to && String(preset.solvers) === solvers;
  });
  if (tab === "explore") highlightPreset(index);
  if (tab === "explore" && index >= 0) showPreset(index);
  else run("Searching", { kind: "watch", ...pair, ...contestants() }, currentStage());
}

/** @param {number} index The build has run this preset, so it needs no Python. */
function showPreset(index) {
  stop();
  exploreStage.clear();
  exploreStage.say(PRESETS[index].point);
  exploreStage.add(prepared.presetResults[index]);
}

/** @param {number} chosen The index of a preset, or -1 for none. */
function highlightPreset(chosen) {
  for (const [index, element] of [...presetList.children].entries()) {
    element.ariaCurrent = index === chosen ? "true" : null;
  }
}

function race() {
  const digits = form.getRaceDigits();
  if (tab === "explore") {
    shownRace = digits;
    highlightPreset(-1);
  }
  updateAddress();
  run("Racing", { kind: "race", digits, ...contestants() }, currentStage());
}

async function watchRandomPair() {
  const seed = Math.floor(Math.random() * 2 ** 32);
  const digits = form.getRandomDigits();
  const result = await run("Choosing", { kind: "randomPair", digits, seed }, currentStage());
  if (!result?.pair) return;
  form.setPair(result.pair);
  watch(result.pair);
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
  watch(pair);
}

/** @param {View["tab"]} newTab */
function showTab(newTab) {
  tab = newTab;
  document.body.dataset.tab = tab;
  for (const name of ["explore", "write"]) {
    find(`#${name}-tab`, HTMLElement).ariaCurrent = name === tab ? "page" : null;
  }
  form.offerRaces();
}

/** Shows what the controls say. It never runs the student's code. */
function explore() {
  showTab("explore");
  if (shownRace === null) {
    watch(form.getPair());
  } else {
    form.setRaceDigits(shownRace);
    race();
  }
}

function write() {
  showTab("write");
  updateAddress();
}

function openAddress() {
  const view = readAddress();
  form.setPair(view);
  form.setSolvers(view.solvers);
  workbench.like = view.like;
  shownRace = view.race;
  if (view.tab === "explore") explore();
  else write();
}

for (const preset of PRESETS) {
  const choose = () => {
    form.setPair(preset);
    form.setSolvers(preset.solvers);
    watch(preset);
    exploreStage.reveal();
  };
  presetList.append(button(preset.title, choose));
}
form.setUpForm();
find("#pair-form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  watch(form.getPair());
  currentStage().reveal();
});
find("#like", HTMLElement).addEventListener("change", updateAddress);
onClick("#random", watchRandomPair);
onClick("#race", race);
onClick("#check", check);
onClick("#stop", stop);
onClick("#explore-tab", explore);
onClick("#write-tab", write);
onClick("#to-controls", () => find("#controls", HTMLElement).scrollIntoView());
addEventListener("hashchange", openAddress);
// Python's files come after this script, so that the first replay need not wait for them.
addEventListener("DOMContentLoaded", () => python.start());
showPhase("downloading", "");
openAddress();
