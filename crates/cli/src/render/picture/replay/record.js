// What a recorded search had done at any moment. Nothing here searches. A prime is an index into `primes`.

/**
 * @typedef {[name: string, x: number, y: number, cell: number, hamming: [toStart: number, toTarget: number]]} Prime
 * @typedef {{steps: [number, number], x: number, y: number, radius: number | null}} Cell A shaded one has no radius.
 * @typedef {[prime: number, side: 0 | 1, steps: number | null, found: number[], late: number[], meets: number | null]} Row
 * @typedef {{title: string, rows: Row[], ladder: number[] | null, failed: boolean, tested: number, stored: number}} Search
 * @typedef {{
 *   title: string, ends: [number, number], size: [number, number], cellSize: [number, number], shadeSize: [number, number],
 *   labelSize: [number, number] | null, primes: Prime[], cells: Cell[], edges: [number, number][], searches: Search[]
 * }} Data
 * @typedef {"forward" | "backward" | "frontier" | "untouched"} State
 */

/** @type {Data} */
const data = JSON.parse(document.getElementById("data").textContent);

/** @type {State[]} */
const STATES = ["forward", "backward", "frontier", "untouched"];

/** @type {(prime: number) => string} */
const nameOf = (prime) => data.primes[prime][0];

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

class Record {
  /** @param {Search} search */
  constructor(search) {
    this.search = search;
    this.length = search.rows.length;
    // For each prime, the time at which it was found and first expanded, and by which side.
    this.foundAt = data.primes.map(() => Infinity);
    this.expandedAt = data.primes.map(() => Infinity);
    this.sides = data.primes.map(() => 0);
    this.foundAt[data.ends[0]] = 0;
    search.rows.forEach(([prime, side, , found, late], index) => {
      // A side's own end is known from the start.
      if (prime === data.ends[side]) this.foundAt[prime] = 0;
      if (this.expandedAt[prime] === Infinity) [this.expandedAt[prime], this.sides[prime]] = [index + 1, side];
      for (const next of [...late, ...found]) this.foundAt[next] = Math.min(this.foundAt[next], index + 1);
    });
  }

  /**
   * @param {number} prime
   * @param {number} time
   * @returns {State}
   */
  state(prime, time) {
    if (this.expandedAt[prime] <= time) return STATES[this.sides[prime]];
    return this.foundAt[prime] <= time ? "frontier" : "untouched";
  }

  /**
   * @param {number} time
   * @returns {string}
   */
  counters(time) {
    let [found, frontier] = [0, 0];
    for (let prime = 0; prime < data.primes.length; prime++) {
      found += Number(this.foundAt[prime] <= time);
      frontier += Number(this.state(prime, time) === "frontier");
    }
    return `${Math.min(time, this.length)} expanded · ${found} found · ${frontier} in the frontier`;
  }

  /**
   * What has just happened, in words.
   * @param {number} time
   * @returns {string}
   */
  story(time) {
    const { ladder, failed, tested, stored } = this.search;
    if (time < this.length) return time === 0 ? "Nothing has been expanded yet." : this.expansion(time);
    const work = `(${tested} tested, ${stored} stored)`;
    if (failed) return `It gave no valid ladder ${work}.`;
    if (!ladder) return `A limit stopped it ${work}.`;
    const done = `Done in ${counted(ladder.length - 1, "step")} ${work}: ${ladder.map(nameOf).join(" → ")}`;
    // The last expansion is often the one that meets the other side.
    return time === this.length && time > 0 ? `${this.expansion(time)} ${done}` : done;
  }

  /**
   * @param {number} time
   * @returns {string}
   */
  expansion(time) {
    const [prime, side, steps, found, late, meets] = this.search.rows[time - 1];
    const place = `${counted(steps, "step")} from the ${side ? "target" : "start"}`;
    const wrong = `estimate ${data.primes[prime][4][1 - side]}`;
    const news = found.length > 3 ? counted(found.length, "new prime") : found.map(nameOf).join(", ");
    let story = `Expands ${nameOf(prime)} (${place}, ${wrong}) and finds ${news || "nothing new"}.`;
    if (late.length > 0) story += ` Earlier primes gave ${late.length} more.`;
    if (meets === data.ends[1 - side]) return `${story} It sees the other end.`;
    return meets === null ? story : `${story} The sides meet at ${nameOf(meets)}.`;
  }

  /**
   * @param {number} prime
   * @returns {string}
   */
  details(prime) {
    const [name, , , cell, hamming] = data.primes[prime];
    const [fromStart, toTarget] = data.cells[cell].steps;
    const when = (/** @type {number} */ time) => (time === Infinity ? "never" : `at expansion ${time}`);
    return [
      name,
      `${counted(fromStart, "step")} from the start, ${toTarget} to the target`,
      `Estimate: ${hamming[0]} from the start, ${hamming[1]} to the target`,
      `Found: ${when(this.foundAt[prime])}`,
      `Expanded: ${when(this.expandedAt[prime])}`,
    ].join("\n");
  }
}
