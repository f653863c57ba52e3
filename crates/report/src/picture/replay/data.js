// What `mod.rs` writes into the page. A prime is an index into `primes`.

/**
 * @typedef {0 | 1} Side The search from the start, or the one from the target.
 * @typedef {[name: string, x: number, y: number, cell: number]} Prime
 * @typedef {{steps: [number, number], count: number, x: number, y: number, radius: number | null}} Cell
 *   A shaded cell has no radius.
 * @typedef {{
 *   prime: number, side: Side, g: number | null, found: number[], updated: [prime: number, g: number][],
 *   meets: number | null, bound: number | null
 * }} Row An `Expansion` of the library. It is written as an array, in this order.
 * @typedef {{
 *   name: string, title: string, rule: string | null, heuristic: string | null,
 *   priority: [kind: string, weight?: number] | null, isExact: boolean, takesGoal: boolean,
 *   ladder: number[] | null, limit: string | null, failure: string | null, refused: number[] | null,
 *   incomplete: string | null, tested: number | null, stored: number | null
 * }} Search `refused` has those primes of an invalid ladder that are in the picture. `incomplete` says why it has no counts.
 * @typedef {{
 *   title: string, command: string, ends: [number, number], fewest: number, floor: number | null,
 *   heuristics: Object<string, (number | string | null)[][]>, edges: [number, number][], searches: Search[]
 * }} Facts A heuristic's values are by side, and then by prime. A student's are text, and only where it was asked.
 * @typedef {{
 *   size: [number, number], cellSize: [number, number], shadeSize: [number, number],
 *   labelSize: [number, number] | null, primes: Prime[], cells: Cell[]
 * }} Geometry The same layout as in the SVG.
 */

/** @type {[Facts, Geometry, any[][][]]} */
const [facts, geometry, arraysBySearch] = JSON.parse(document.getElementById("data").textContent);

/** @type {Row[][]} */
const rowsBySearch = arraysBySearch.map((arrays) =>
  arrays.map(([prime, side, g, found, updated, meets, bound]) => ({ prime, side, g, found, updated, meets, bound })),
);

/** @type {(search: Search) => boolean} A search from outside may have the same name. */
const isBae = (search) => search.name === "bae" && search.heuristic === "mod3";

/** @type {(prime: number) => string} */
const nameOf = (prime) => geometry.primes[prime][0];

/** @type {(prime: number) => Cell} */
const cellOf = (prime) => geometry.cells[geometry.primes[prime][3]];
