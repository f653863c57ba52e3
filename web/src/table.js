// The rows of `compare`, as a table with a bar for each solver's expansions.

import { make } from "./dom.js";
import { SUMMARIES } from "./embedded.js";

/** @import { Row } from "./messages.js" */
/** @typedef {{ heading: string, figure: (row: Row) => number | null | undefined }} Column */

/** @type {Column[]} */
const PAIR_COLUMNS = [
  { heading: "steps", figure: (row) => row.steps },
  { heading: "tested", figure: (row) => row.tested },
  { heading: "stored", figure: (row) => row.stored },
];
/** @type {Column[]} */
const RACE_COLUMNS = [
  { heading: "±", figure: (row) => row.expanded_error },
  { heading: "median", figure: (row) => row.expanded_median },
  { heading: "worst", figure: (row) => row.expanded_max },
  { heading: "extra steps", figure: (row) => row.extra_steps },
];

/** Why a solver has no figures, by its status. */
const EXCUSES = new Map([
  ["limit", "did not finish"],
  ["wrong", "was wrong"],
]);

/** @param {number} value It is rounded as in the command's tables. */
function formatted(value) {
  let decimals = 0;
  if (value < 10) decimals = 2;
  else if (value < 100) decimals = 1;
  const format = new Intl.NumberFormat("en", {
    maximumFractionDigits: decimals,
    roundingMode: "halfEven",
  });
  // Rust rounds a float's exact value, so this writes that out first.
  return format.format(/** @type {`${number}`} */ (value.toFixed(60)));
}

/** @param {Row[]} rows */
export function pairTable(rows) {
  const legend =
    "To expand a prime is to find its neighbours. “Tested” counts primality tests, and “stored” " +
    "the primes held at the peak. A replay needs a ladder, of at most 6 digits.";
  return figure("The work on this pair", table(rows, PAIR_COLUMNS), legend);
}

/** @param {Row[]} rows */
export function raceTable(rows) {
  const [{ digits, pairs, floor }] = rows;
  let legend =
    "“Expanded” is the mean number of primes whose neighbours a solver had to find, and ± is " +
    "half its 95% confidence interval. “Extra steps” are those beyond a shortest ladder.";
  if (floor !== null) {
    legend +=
      ` The floor is ${formatted(floor)}: a lower bound on that mean for an exact search ` +
      "that knows of the digits only how many are wrong.";
  }
  const title = `A race on ${pairs} random pairs of ${digits} digits`;
  return figure(title, table(rows, RACE_COLUMNS), legend);
}

/**
 * @param {string} title
 * @param {HTMLElement} content
 * @param {string} legend
 */
function figure(title, content, legend) {
  const scroller = make("div", { className: "scroller" }, content);
  return make("div", {}, make("h2", {}, title), scroller, make("p", { className: "note" }, legend));
}

/**
 * @param {Row[]} rows
 * @param {Column[]} columns
 */
function table(rows, columns) {
  const element = make("table", { className: "counts" });
  const head = element.createTHead().insertRow();
  head.append(make("th", {}, "solver"), make("th", { colSpan: 2 }, "expanded"));
  for (const { heading } of columns) head.append(make("th", {}, heading));

  const most = Math.max(1, ...rows.map((row) => row.expanded ?? 0));
  const body = element.createTBody();
  for (const row of rows) {
    const line = body.insertRow();
    const summary = make("small", {}, SUMMARIES.get(row.solver) ?? "");
    line.append(make("th", { scope: "row" }, row.solver, summary));
    if (row.expanded === null) {
      line.append(
        make("td", { colSpan: columns.length + 2, className: `excuse ${row.status}` }, excuse(row)),
      );
      continue;
    }
    const bar = make("div", { className: "bar" });
    bar.style.width = `${(100 * row.expanded) / most}%`;
    line.append(make("td", { className: "bar-cell" }, bar), figureCell(row.expanded));
    for (const column of columns) line.append(figureCell(column.figure(row)));
  }
  return element;
}

/** @param {Row} row */
function excuse(row) {
  if (row.incomplete) return "did not get all its neighbours from expand";
  return EXCUSES.get(row.status) ?? "has no figures";
}

/** @param {number | null | undefined} value */
function figureCell(value) {
  return make("td", {}, typeof value === "number" ? formatted(value) : "–");
}
