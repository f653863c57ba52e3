// What the page and Python say to each other. `web/page` is the other side.

/**
 * The student's file, and the search that it is meant to be.
 * @typedef {{ source: string, like: string }} Code
 */

/**
 * Primes are strings, since they may pass 2^53. A search that `isEndless` gets only a second.
 * @typedef {{ from: string, to: string, isEndless?: boolean }} Pair
 */

/**
 * @typedef {{ kind: "catalogue" }
 *   | { kind: "randomPair", digits: number, seed: number }
 *   | { kind: "watch", solvers: string[], code?: Code } & Pair
 *   | { kind: "race", solvers: string[], code?: Code, digits: number }
 *   | { kind: "check", code: Code, digits: number[] }} Request
 */

/**
 * A row of `compare`, for one pair or for a race. A solver that dropped out has no figures.
 * @typedef {object} Row
 * @property {string} solver
 * @property {string} status
 * @property {boolean | null} incomplete
 * @property {number} digits
 * @property {number | null} expanded
 * @property {number | null} steps
 * @property {number | null} tested
 * @property {number | null} stored
 * @property {number | null} floor
 * @property {number} [pairs]
 * @property {number | null} [expanded_error]
 * @property {number | null} [expanded_median]
 * @property {number | null} [expanded_max]
 * @property {number | null} [extra_steps]
 */

/**
 * One check of a report card.
 * @typedef {object} Mark
 * @property {string} name
 * @property {string} question
 * @property {"pass" | "warn" | "fail" | "untested"} result
 * @property {string | null} detail
 * @property {Pair | null} counterexample
 */

/** @typedef {{ headline: string, hasPassed: boolean, like: string, marks: Mark[] }} Card */

/**
 * The built-in solvers.
 * @typedef {{ mainSolvers: string[], summaries: Record<string, string> }} Catalogue
 */

/**
 * A result comes in parts, each with some of these.
 * @typedef {object} Result
 * @property {Catalogue} [catalogue]
 * @property {Pair} [pair]
 * @property {string[]} [ladder]
 * @property {string} [whyNoLadder]
 * @property {string} [replay] A whole page.
 * @property {Row[]} [counts]
 * @property {Row[]} [race]
 * @property {Card} [card]
 * @property {string[]} [notes]
 * @property {string[]} [faults] Of solvers that were wrong, or reached a limit.
 * @property {string} [error] What kept the rest of the result from coming.
 */

/**
 * What Python says while it answers a request.
 * @typedef {{ kind: "progress", doing: string }
 *   | { kind: "printed", text: string }
 *   | { kind: "result", result: Result }} Message
 */

/**
 * What the worker says. It is `ready` when it has started, and again after each request.
 * @typedef {Message
 *   | { kind: "ready", heapBytes: number }
 *   | { kind: "died", cause: string }} WorkerMessage
 */

export {};
