// A report card: the result of each check, and what was found.

import { LIKES } from "./choices.js";
import { button, make } from "./dom.js";
import { capitalised, messageElement } from "./text.js";

/** @import { Card, Mark, Pair } from "./messages.js" */
/** @typedef {{ goToLine: (line: number) => void, replay: (pair: Pair) => void }} Actions */

/**
 * The checks that have something to say, the failures first.
 * @param {Card} card
 */
function findings({ marks }) {
  const withDetail = marks.filter((mark) => mark.detail !== null);
  const failed = withDetail.filter((mark) => mark.result === "fail");
  return [...failed, ...withDetail.filter((mark) => mark.result !== "fail")];
}

/**
 * @param {Card} card
 * @param {Actions} actions
 */
export function cardElement(card, actions) {
  const checks = make("table", { className: "checks" });
  for (const mark of card.marks) {
    const name = make("th", { scope: "row" }, mark.name);
    checks.insertRow().append(make("td", {}, badge(mark)), name, make("td", {}, mark.question));
  }
  const details = make("div", { className: "findings" });
  for (const mark of findings(card)) details.append(findingElement(mark, actions));

  const headline = make("h2", { className: card.hasPassed ? "passed" : "failed" }, card.headline);
  const stale = make("p", { className: "note stale" }, "The code has changed since this check.");
  const scope = make("p", { className: "note" }, scopeOf(card));
  const columns = make("div", { className: "columns" }, details, checks);
  return make("div", { className: "card" }, headline, stale, scope, columns);
}

/** @param {Card} card What was tested, so that a pass is not taken for more than it is. */
function scopeOf({ like, marks, hasPassed }) {
  let text = `It was checked as ${LIKES[like]}.`;
  if (hasPassed && marks.some((mark) => mark.name === "admissible" && mark.result !== "untested")) {
    text += " Each value of its heuristic counts as a case.";
  }
  if (like === "any" || like === "inexact") {
    text +=
      " Name your search in the menu beside Check to test order, no_repeats and stops too. " +
      "They find mistakes that give a wrong ladder too rarely for a sample of pairs to show.";
  }
  return text;
}

/**
 * @param {Mark} mark
 * @param {Actions} actions
 */
function findingElement(mark, { goToLine, replay }) {
  const message = messageElement(capitalised(mark.detail ?? ""), goToLine);
  if (mark.result === "untested") {
    // This is no failure, though it may have a traceback.
    return make("details", {}, make("summary", {}, `Why ${mark.name} is untested`), message);
  }
  const heading = make("h3", {}, badge(mark), mark.name);
  const pair = mark.counterexample;
  if (pair) heading.append(button(`Replay ${pair.from} → ${pair.to}`, () => replay(pair)));
  return make("section", {}, heading, message);
}

/** @param {Mark} mark */
function badge({ result }) {
  return make("span", { className: `badge ${result}` }, result);
}
