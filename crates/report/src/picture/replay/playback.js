// What a recorded search knew at one moment. This does not search: it applies expansions in turn.

/** What a search can know of a prime. Each is also the name of a colour in `page.css`. */
const STATES = ["forward", "backward", "forward-frontier", "backward-frontier", "untouched"];

/**
 * @typedef {object} Visit What one side knows of a prime that it has found.
 * @property {number | null} g
 * @property {number} foundAt
 * @property {{time: number, g: number | null} | null} expanded Its latest expansion.
 * @property {number | null} reopenedAt When it came back into the frontier, if it is there now.
 */

/** @param {Visit} visit */
const isOpen = (visit) => visit.expanded === null || visit.reopenedAt !== null;

/** What an expansion did, besides finding new neighbours. */
class Effects {
  /** Whether its prime had been expanded before. */
  isRepeat = false;
  /** @type {number[]} The primes that it found by going back to earlier primes. */
  late = [];
  /** @type {number[]} The primes to which it found a shorter way. */
  shortened = [];
  /** @type {number[]} Those of them that had been expanded, and are now open again. */
  reopened = [];
  /** @type {number[]} */
  seenAgain = [];
}

class Playback {
  /** How many expansions have been applied. */
  time = 0;
  /** Of a deepening search: the number of its pass, from 1. */
  pass = 0;
  /** @type {number[]} Of a deepening search: the path to the prime last expanded. */
  path = [];
  /** @type {number | null} The latest prime at which the sides met, or the far end was seen. */
  meeting = null;
  /** Those of the latest expansion. */
  effects = new Effects();
  /** @type {Map<number, Visit>[]} By side. */
  visits = [];

  /**
   * @param {Search} search
   * @param {Expansion[]} trace
   */
  constructor(search, trace) {
    this.search = search;
    this.trace = trace;
    /** The sides that ever expand a prime. */
    this.sides = [0, 1].filter((side) => trace.some((expansion) => expansion.side === side));
    this.deepens = trace.length > 0 && trace[0].bound !== null;
    /** By side, the time of each prime's last expansion. */
    this.lastExpansions = [new Map(), new Map()];
    for (const [index, { prime, side }] of trace.entries()) {
      this.lastExpansions[side].set(prime, index + 1);
    }
    this.rewind();
  }

  rewind() {
    this.time = 0;
    this.pass = 0;
    this.path = [];
    this.meeting = null;
    this.effects = new Effects();
    this.forgetVisits();
  }

  forgetVisits() {
    this.visits = [new Map(), new Map()];
    for (const side of this.sides) {
      this.visits[side].set(facts.ends[side], {
        g: 0,
        foundAt: 0,
        expanded: null,
        reopenedAt: null,
      });
    }
  }

  /** @param {number} time A finished search stays at its last expansion. */
  seek(time) {
    if (time < this.time) this.rewind();
    while (this.time < time && !this.isFinished) this.advance();
  }

  /** Applies the next expansion. */
  advance() {
    const { prime, side, g, found, updated, meets } = this.trace[this.time];
    this.time += 1;
    if (this.deepens) {
      if (g === 0) {
        this.forgetVisits();
        this.pass += 1;
      }
      this.path.splice(g ?? 0, Infinity, prime);
    }

    this.effects = new Effects();
    for (const [neighbour, steps] of updated) {
      const visit = this.visit(side, neighbour);
      if (visit.g === null) this.effects.late.push(neighbour);
      else if (steps < visit.g) this.shorten(side, neighbour);
      else this.effects.seenAgain.push(neighbour);
      visit.g = steps;
    }
    for (const neighbour of found) {
      this.visit(side, neighbour).g = g === null ? null : g + 1;
    }

    const visit = this.visit(side, prime);
    this.effects.isRepeat = visit.expanded !== null;
    visit.g = g;
    visit.expanded = { time: this.time, g };
    visit.reopenedAt = null;
    if (meets !== null) this.meeting = meets;
  }

  /**
   * Notes a shorter way to the prime, which may put it back in the frontier.
   * @param {Side} side
   * @param {number} prime
   */
  shorten(side, prime) {
    this.effects.shortened.push(prime);
    const visit = this.visit(side, prime);
    // Only a later expansion shows that a solver from outside has opened it again.
    const reopens = this.search.reopens || this.lastExpansions[side].get(prime) > this.time;
    if (reopens && !isOpen(visit)) {
      visit.reopenedAt = this.time;
      this.effects.reopened.push(prime);
    }
  }

  /**
   * What the side knows of the prime. If it knows nothing yet, it finds the prime now.
   * @param {Side} side
   * @param {number} prime
   */
  visit(side, prime) {
    let visit = this.visits[side].get(prime);
    if (!visit) {
      visit = { g: null, foundAt: this.time, expanded: null, reopenedAt: null };
      this.visits[side].set(prime, visit);
    }
    return visit;
  }

  /** @returns {Expansion | undefined} */
  get latest() {
    return this.trace[this.time - 1];
  }

  /**
   * Of a search that takes pairs: the expansions of the latest one, from the start and the target.
   * @returns {[Expansion, Expansion] | null}
   */
  get pair() {
    if (!this.search.takesPairs || !this.latest) return null;
    const index = this.time - 1 - this.latest.side;
    // A limit may have come between the two.
    return index + 1 < this.trace.length ? [this.trace[index], this.trace[index + 1]] : null;
  }

  get isFinished() {
    return this.time === this.trace.length;
  }

  /** The far end, once the search has ended by taking it from the frontier. */
  get takenGoal() {
    const { search, sides } = this;
    if (!this.isFinished || !search.takesGoal || !search.ladder || sides.length === 0) return null;
    return facts.ends[otherSide(sides[0])];
  }

  /**
   * @param {number} prime
   * @returns {string} One of `STATES`.
   */
  state(prime) {
    const forward = this.visits[0].get(prime);
    const backward = this.visits[1].get(prime);
    if (forward && !isOpen(forward)) return "forward";
    if (backward && !isOpen(backward)) return "backward";
    if (forward) return "forward-frontier";
    if (backward) return "backward-frontier";
    return "untouched";
  }

  /**
   * How many primes are in the side's frontier, as `trace` counts them. That cannot look ahead.
   * @param {Side} side
   */
  frontierSize(side) {
    let count = 0;
    for (const visit of this.visits[side].values()) {
      if (this.search.reopens ? isOpen(visit) : visit.expanded === null) count += 1;
    }
    return count;
  }

  /**
   * The search's heuristic, if it has one, toward the end that this side heads for.
   * @param {number} prime
   * @param {Side} side
   * @returns {number | null}
   */
  h(prime, side) {
    if (this.search.heuristic === null) return null;
    const value = facts.heuristics[this.search.heuristic][side][prime];
    if (typeof value !== "string") return value;
    return rounded(Number(value.replace("inf", "Infinity")));
  }
}
