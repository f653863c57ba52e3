// The controls that both tabs share: the pair, the solvers and the length of a race.

import { SHORTEST_RACE, USUAL_LONGEST_RACE, longestRace } from "./choices.js";
import { find, make } from "./dom.js";
import { SUMMARIES, prepared } from "./embedded.js";
import { counted } from "./text.js";

/** @import { View } from "./address.js" */
/** @import { Pair } from "./messages.js" */

const MOST_DIGITS = 19;
const USUAL_DIGITS = 4;

const from = find("#from", HTMLInputElement);
const to = find("#to", HTMLInputElement);
const randomDigits = find("#random-digits", HTMLSelectElement);
const raceDigits = find("#race-digits", HTMLSelectElement);
const solverList = find("#solvers", HTMLElement);
const variantsHeading = find("#variants summary", HTMLElement);
const otherSolvers = find("#other-solvers", HTMLInputElement);

/** @type {Map<string, HTMLInputElement>} */
const boxes = new Map();

export function setUpForm() {
  const { mainSolvers } = prepared.catalogue;
  for (const [name, summary] of SUMMARIES) {
    const box = make("input", { type: "checkbox" });
    boxes.set(name, box);
    const list = find(mainSolvers.includes(name) ? "#main-list" : "#variant-list", HTMLElement);
    list.append(make("label", { className: "chip", title: summary }, box, name));
  }
  offerDigits(randomDigits, 1, MOST_DIGITS);
  solverList.addEventListener("change", onSolversChanged);
}

export function getPair() {
  return { from: from.value.trim(), to: to.value.trim() };
}

/** @param {Pair} pair */
export function setPair(pair) {
  from.value = pair.from;
  to.value = pair.to;
}

export function getSolvers() {
  const ticked = [...boxes.keys()].filter((name) => boxes.get(name)?.checked);
  return [...ticked, ...otherSolvers.value.split(/[\s,]+/).filter(Boolean)];
}

/** @param {string[]} solvers */
export function setSolvers(solvers) {
  for (const [name, box] of boxes) box.checked = solvers.includes(name);
  otherSolvers.value = solvers.filter((name) => !boxes.has(name)).join(", ");
  onSolversChanged();
}

/** @param {View} view A race that is not on offer becomes the nearest that is. */
export function setView(view) {
  setPair(view);
  setSolvers(view.solvers);
  if (view.race !== null) choose(raceDigits, view.race);
}

/** The list of variants may be closed, so its heading names those that are chosen. */
function onSolversChanged() {
  const variants = getSolvers().filter((name) => !prepared.catalogue.mainSolvers.includes(name));
  variantsHeading.textContent = variants.length ? `Variants: ${variants.join(", ")}` : "Variants";
  offerRaces();
}

export function getRandomDigits() {
  return Number(randomDigits.value);
}

export function getRaceDigits() {
  return Number(raceDigits.value);
}

/** Offers only the lengths at which all the chosen solvers finish in seconds. */
export function offerRaces() {
  let longest = longestRace(getSolvers());
  if (document.body.dataset.tab === "write") longest = Math.min(longest, USUAL_LONGEST_RACE);
  offerDigits(raceDigits, SHORTEST_RACE, longest);
}

/**
 * @param {HTMLSelectElement} menu
 * @param {number} least
 * @param {number} most
 */
function offerDigits(menu, least, most) {
  const chosen = Number(menu.value) || USUAL_DIGITS;
  menu.replaceChildren();
  for (let digits = least; digits <= most; digits++) {
    menu.add(new Option(counted(digits, "digit"), String(digits)));
  }
  choose(menu, chosen);
}

/**
 * @param {HTMLSelectElement} menu
 * @param {number} digits
 */
function choose(menu, digits) {
  const index = Math.round(digits) - Number(menu.options[0].value);
  menu.selectedIndex = Math.max(0, Math.min(index, menu.length - 1));
}
