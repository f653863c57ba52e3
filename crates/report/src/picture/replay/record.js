// What a recorded search knew at one moment. Nothing here searches: it only applies the rows in turn.

/**
 * @typedef {"forward" | "backward" | "forward-frontier" | "backward-frontier" | "untouched"} State
 * @typedef {{g: number | null, foundAt: number, expandedAt: number | null}} Known
 */

/** @type {State[]} */
const STATES = ["forward", "backward", "forward-frontier", "backward-frontier", "untouched"];

class Record {
  /**
   * @param {Search} search
   * @param {Row[]} rows
   */
  constructor(search, rows) {
    this.search = search;
    this.rows = rows;
    /** @type {Side[]} The sides that ever expand a prime. */
    this.sides = [0, 1].filter((side) => rows.some((row) => row.side === side));
    this.deepens = rows.length > 0 && rows[0].bound !== null;
    this.rewind();
  }

  rewind() {
    this.time = 0;
    this.pass = 0;
    /** @type {number[]} Of a deepening search, which knows nothing else. */
    this.path = [];
    /** @type {number | null} The latest. */
    this.meeting = null;
    /** @type {{isRepeat: boolean, late: number[], shortened: number[], seenAgain: number[]}} What the last row did, besides finding. */
    this.news = { isRepeat: false, late: [], shortened: [], seenAgain: [] };
    this.forget();
  }

  forget() {
    /** @type {Map<number, Known>[]} By side. */
    this.known = [new Map(), new Map()];
    for (const side of this.sides) this.known[side].set(facts.ends[side], { g: 0, foundAt: 0, expandedAt: null });
  }

  /** @param {number} time A finished search stays at its last expansion. */
  seek(time) {
    if (time < this.time) this.rewind();
    while (this.time < Math.min(time, this.rows.length)) this.apply(this.rows[this.time++]);
  }

  /** @param {Row} row */
  apply({ prime, side, g, found, updated, meets }) {
    if (this.deepens) {
      if (g === 0) this.forget();
      this.pass += Number(g === 0);
      this.path.splice(g, Infinity, prime);
    }
    const [late, shortened, seenAgain] = [[], [], []];
    for (const [next, steps] of updated) {
      const known = this.entry(side, next);
      if (known.g === null) late.push(next);
      else (steps < known.g ? shortened : seenAgain).push(next);
      known.g = steps;
    }
    for (const next of found) this.entry(side, next).g = g === null ? null : g + 1;
    const own = this.entry(side, prime);
    this.news = { isRepeat: own.expandedAt !== null, late, shortened, seenAgain };
    this.meeting = meets ?? this.meeting;
    [own.g, own.expandedAt] = [g, this.time];
  }

  /**
   * @param {Side} side
   * @param {number} prime
   * @returns {Known} What the side knows of the prime, which it has found now if not before.
   */
  entry(side, prime) {
    if (!this.known[side].has(prime)) this.known[side].set(prime, { g: null, foundAt: this.time, expandedAt: null });
    return this.known[side].get(prime);
  }

  /** @returns {Row | undefined} */
  get row() {
    return this.rows[this.time - 1];
  }

  get isFinished() {
    return this.time === this.rows.length;
  }

  /** @returns {number | null} The far end, once the search has ended by taking it from the frontier. */
  get takenGoal() {
    const { isFinished, search, sides } = this;
    return isFinished && search.takesGoal && search.ladder && sides.length > 0 ? facts.ends[1 - sides[0]] : null;
  }

  /**
   * @param {number} prime
   * @returns {State}
   */
  state(prime) {
    const [forward, backward] = [this.known[0].get(prime), this.known[1].get(prime)];
    if (forward?.expandedAt) return "forward";
    if (backward?.expandedAt) return "backward";
    if (forward) return "forward-frontier";
    return backward ? "backward-frontier" : "untouched";
  }

  /**
   * @param {Side} side
   * @returns {number} The primes that it has found and not expanded.
   */
  frontier(side) {
    let count = 0;
    for (const { expandedAt } of this.known[side].values()) count += Number(expandedAt === null);
    return count;
  }

  /**
   * @param {number} prime
   * @param {Side} side
   * @returns {number | undefined} Its heuristic, if it has one, toward the end that this side heads for.
   */
  h(prime, side) {
    const value = facts.heuristics[this.search.heuristic]?.[side][prime] ?? undefined;
    return typeof value === "string" ? Number(Number(value.replace("inf", "Infinity")).toPrecision(6)) : value;
  }
}
