// The data that `mod.rs` writes into the page. A prime is an index into `geometry.primes`.

/** @typedef {number} Side 0 for the search from the start, and 1 for that from the target. */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */

/**
 * @typedef {object} Cell The primes that have the same true distances from the two ends.
 * @property {[fromStart: number, toTarget: number]} steps
 * @property {number} count
 * @property {number} x
 * @property {number} y
 * @property {number | null} radius That of its dots. A shaded cell has none.
 */

/**
 * @typedef {object} Expansion As in the library.
 * @property {number} prime
 * @property {Side} side
 * @property {number | null} g
 * @property {number[]} found
 * @property {[prime: number, g: number][]} updated
 * @property {number | null} meets
 * @property {number | null} bound
 */

/**
 * @typedef {object} Search
 * @property {string} name
 * @property {string} title
 * @property {string | null} rule A solver from outside has none.
 * @property {string | null} heuristic A key of `facts.heuristics`.
 * @property {string | null} heuristicFault Why the heuristic that it declares is not shown.
 * @property {["steps" | "greedy" | "middle" | "withError"] | ["weighted", number] | null} priority
 * @property {boolean} isExact
 * @property {boolean} takesGoal
 * @property {boolean} takesPairs
 * @property {boolean} reopens Whether it is known to open a prime again for a shorter way.
 * @property {number[] | null} ladder
 * @property {string | null} limit
 * @property {string | null} failure
 * @property {number[] | null} refused Those primes of an invalid ladder that are in the picture.
 * @property {string | null} incomplete Why it has no counts.
 * @property {number | null} tested
 * @property {number | null} stored
 */

/**
 * @typedef {object} Facts
 * @property {string} title
 * @property {string} command
 * @property {[start: number, target: number]} ends
 * @property {number} fewest The steps of a shortest ladder.
 * @property {number | null} floor
 * @property {Record<string, (number | string | null)[][]>} heuristics Values by side, and then by
 *   prime. A student's are text, and null at a prime that the search did not meet.
 * @property {[number, number][]} edges
 * @property {Search[]} searches
 */

/**
 * @typedef {object} WrittenGeometry
 * @property {[number, number]} size
 * @property {[number, number]} cellSize
 * @property {[number, number]} shadeSize
 * @property {[number, number] | null} labelSize Only a small graph has labels in place of dots.
 * @property {[name: string, x: number, y: number, cell: number][]} primes
 * @property {Cell[]} cells
 */

/**
 * @typedef {[
 *   number, Side, number | null, number[], [number, number][], number | null, number | null
 * ]} WrittenExpansion The fields of an `Expansion` in order, which keeps the page small.
 */

/** @type {(size: [number, number]) => Size} */
const readSize = ([width, height]) => ({ width, height });

/** @param {WrittenGeometry} written */
function readGeometry(written) {
  return {
    size: readSize(written.size),
    cellSize: readSize(written.cellSize),
    shadeSize: readSize(written.shadeSize),
    labelSize: written.labelSize && readSize(written.labelSize),
    primes: written.primes.map(([name, x, y, cell]) => ({ name, x, y, cell: written.cells[cell] })),
    cells: written.cells,
  };
}

/** @type {(written: WrittenExpansion) => Expansion} */
function readExpansion([prime, side, g, found, updated, meets, bound]) {
  return { prime, side, g, found, updated, meets, bound };
}

/**
 * Finds an element that the page is known to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} parent
 * @returns {T}
 */
function findElement(selector, type, parent = document) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @type {[Facts, WrittenGeometry, WrittenExpansion[][]]} */
const [facts, writtenGeometry, writtenTraces] = JSON.parse(
  findElement("#data", HTMLScriptElement).text,
);
/** The same layout as in the SVG. */
const geometry = readGeometry(writtenGeometry);
/** The expansions of each search. */
const traces = writtenTraces.map((trace) => trace.map(readExpansion));

/**
 * The name is not enough, since a solver from outside may have the same one.
 * @param {Search} search
 */
const isBae = (search) => search.name === "bae" && search.heuristic === "mod3";

/**
 * Whether its rule has h′ in it, if only for ties.
 * @param {Search} search
 */
const goesByHBack = (search) => isBae(search) || Boolean(search.rule?.includes("h′"));

/**
 * Whether it is from outside, and its h is that of the heuristic that it declares.
 * @param {Search} search
 */
const showsDeclaredH = (search) => search.rule === null && search.heuristic !== null;

/** @param {Cell} cell */
const isShaded = (cell) => cell.radius === null;

/**
 * Whether its primes lie on shortest ladders. Those have the large dots.
 * @param {Cell} cell
 */
const isOnDiagonal = (cell) => cell.steps[0] + cell.steps[1] === facts.fewest;

/**
 * Drops the noise in the last digits of a float, as `trace` does.
 * @param {number} value
 */
const rounded = (value) => Number(value.toFixed(6));

/** @param {number} prime */
const nameOf = (prime) => geometry.primes[prime].name;

/** @param {number} prime */
const cellOf = (prime) => geometry.primes[prime].cell;

/** @param {Side} side */
const otherSide = (side) => 1 - side;
