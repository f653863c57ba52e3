// A part of the page in which results appear.

import { cardElement } from "./card.js";
import { find, make } from "./dom.js";
import { replayFrame } from "./frame.js";
import { pairTable, raceTable } from "./table.js";
import { capitalised, counted, messageElement } from "./text.js";

/** @import { Actions } from "./card.js" */
/** @import { Result } from "./messages.js" */

export class Stage {
  #actions;
  /** Faults come last from Python, and are shown first. */
  #faults = make("div", { role: "alert" });

  /**
   * @param {string} selector
   * @param {Actions} actions
   */
  constructor(selector, actions) {
    this.element = find(selector, HTMLElement);
    this.#actions = actions;
  }

  clear() {
    this.#faults.replaceChildren();
    this.element.replaceChildren(this.#faults);
  }

  /** @param {string} sentence */
  say(sentence) {
    this.element.append(make("p", { className: "sentence" }, sentence));
  }

  /** @param {Result} part */
  add({ ladder, whyNoLadder, replay, counts, race, card, notes = [], faults = [], error }) {
    const { element } = this;
    if (ladder) element.append(ladderElement(ladder));
    if (whyNoLadder) element.append(answer("There is no ladder:", `${whyNoLadder}.`));
    if (replay) element.append(replayFrame(replay));
    if (counts) element.append(pairTable(counts));
    if (race) element.append(raceTable(race));
    if (card) element.append(cardElement(card, this.#actions));
    for (const note of notes) element.append(make("p", { className: "note" }, `Note: ${note}.`));
    for (const fault of error === undefined ? faults : [error]) {
      this.#faults.append(messageElement(capitalised(fault), this.#actions.goToLine));
    }
  }

  /** Scrolls as little as it takes to show the results. */
  reveal() {
    this.element.scrollIntoView({ block: "nearest" });
  }
}

/** @param {string[]} ladder */
function ladderElement(ladder) {
  const line = answer(`A shortest ladder has ${counted(ladder.length - 1, "step")}:`);
  for (const [index, prime] of ladder.entries()) {
    if (index > 0) line.append(" → ");
    line.append(primeElement(prime, ladder[index - 1] ?? prime));
  }
  return line;
}

/**
 * Marks the digit that has changed.
 * @param {string} prime
 * @param {string} previous
 */
function primeElement(prime, previous) {
  const digits = [...prime].map((digit, place) => {
    return digit === previous[place] ? digit : make("mark", {}, digit);
  });
  return make("span", { className: "prime" }, ...digits);
}

/**
 * @param {string} lead
 * @param {string} rest
 */
function answer(lead, rest = "") {
  return make("p", { className: "answer" }, make("b", {}, lead), ` ${rest}`);
}
