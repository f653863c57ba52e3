// A record's moment in words: the counters, the caption and the tip.

const END_NAMES = ["start", "target"];
/** A longer ladder is shown by its ends. */
const MOST_NAMED = 14;

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(items: string[]) => string} */
const listed = ((format) => (items) => format.format(items))(new Intl.ListFormat("en-GB"));

/**
 * @param {Record} record
 * @returns {string}
 */
function counters(record) {
  if (record.search.incomplete) return "Its counts are incomplete";
  const expanded = `${record.time} expanded`;
  if (record.rows.length === 0) return expanded;
  if (record.deepens) {
    const pass = record.row ? ` · pass ${record.pass}, bound ${record.row.bound}` : "";
    return `${expanded}${pass} · ${record.path.length} on its path`;
  }
  if (record.sides.length === 1) return `${expanded} · ${record.frontier(record.sides[0])} in the frontier`;
  return `${expanded} · frontiers: start ${record.frontier(0)}, target ${record.frontier(1)}`;
}

/** @type {(value: number) => number} Without the noise in the last digits of a float. */
const rounded = (value) => Number(value.toPrecision(12));

/** @type {Object<string, (g: number, h: number, back: number, weight: number) => string>} Each `Priority` of the library, worked out. */
const PRIORITIES = {
  steps: (g) => `g = ${g}`,
  greedy: (g, h) => `h = ${h}, at g = ${g}`,
  weighted: (g, h, _, weight) =>
    weight === 1 ? `g + h = ${g} + ${h} = ${rounded(g + h)}` : `g + ${weight}h = ${g} + ${weight} × ${h} = ${rounded(g + weight * h)}`,
  middle: (g, h) => `max(g + h, 2g + 1) = max(${g} + ${h}, ${2 * g + 1}) = ${Math.max(g + h, 2 * g + 1)}`,
  withError: (g, h, back) => `2g + h − h′ = 2 × ${g} + ${h} − ${back} = ${2 * g + h - back}`,
};

/**
 * What the solver ranks the prime by or, if that is no one number, what it knows of it.
 * @param {Record} record
 * @param {number} prime
 * @param {Side} side
 * @param {number | null} g
 * @returns {string}
 */
function priority(record, prime, side, g) {
  const [h, back] = [record.h(prime, side), record.h(prime, 1 - side)];
  const [kind, weight] = record.search.priority ?? [];
  if (g === null) return "g unknown";
  if (kind === "steps" || (kind && h !== undefined)) return PRIORITIES[kind](g, h, back, weight);
  return `g = ${g}${h === undefined ? "" : `, h = ${h}`}${isBae(record.search) ? `, h′ = ${back}` : ""}`;
}

/** @type {(record: Record, prime: number) => string} */
const withH = (record, prime) => {
  const h = record.h(prime, record.sides[0]);
  return h === undefined ? "" : ` (h = ${h})`;
};

/**
 * @param {Record} record
 * @returns {string} What has just happened.
 */
function caption(record) {
  if (!record.row) return record.isFinished ? "" : "Nothing has been expanded yet.";
  const { prime, side, g, found, meets, bound } = record.row;
  const { isRepeat, late, shortened, seenAgain } = record.news;
  const named = (/** @type {number[]} */ primes, /** @type {string} */ noun) =>
    geometry.labelSize || primes.length <= 2 ? listed(primes.map(nameOf)) : counted(primes.length, noun);

  const sentences = [];
  if (record.deepens && g === 0 && record.pass > 1) sentences.push(`Starts again, with the bound raised to ${bound}.`);
  if (late.length > 0) sentences.push(`Going back to earlier primes, it finds ${named(late, "prime")}.`);
  const expands = record.sides.length > 1 ? `The ${END_NAMES[side]}’s side expands` : "Expands";
  const nothing = isBae(record.search) ? "no more of this group" : "nothing new";
  const news = named(found, record.deepens ? "prime" : "new prime") || nothing;
  sentences.push(`${expands} ${nameOf(prime)}${isRepeat ? " again" : ""} (${priority(record, prime, side, g)}) and finds ${news}.`);
  if (shortened.length > 0) sentences.push(`It has a shorter way to ${named(shortened, "prime")}.`);
  if (seenAgain.length > 0) sentences.push(`It sees ${named(seenAgain, "other")} again.`);
  if (record.deepens) {
    const over = found.filter((next) => g + 1 + record.h(next, side) > bound).length;
    if (over > 0) sentences.push(`The bound cuts off ${over < found.length ? over : "all"} of them.`);
  }
  if (meets === facts.ends[1 - side]) sentences.push(`It sees the ${END_NAMES[1 - side]}.`);
  else if (meets !== null) sentences.push(`The sides meet at ${nameOf(meets)}.`);
  if (meets !== null && !record.isFinished) sentences.push(record.search.rule && record.search.isExact ? "It goes on until it is sure of its ladder." : "It goes on.");
  return sentences.join(" ");
}

/**
 * @param {Record} record
 * @returns {string} How it ended, once it has.
 */
function ending({ isFinished, takenGoal, search: { ladder, limit, failure, incomplete, tested, stored } }) {
  if (!isFinished) return "";
  const work = incomplete ? `(with no counts: ${incomplete})` : `(${tested} tested, ${stored} stored)`;
  if (limit) return `Stopped ${work}: ${limit}.`;
  if (!ladder) return `Failed ${work}: ${failure}`;
  const [steps, names] = [ladder.length - 1, ladder.map(nameOf)];
  if (names.length > MOST_NAMED) names.splice(3, names.length - 6, "…");
  const fewest = steps > facts.fewest ? `, but the fewest is ${facts.fewest}` : "";
  const took = takenGoal === null ? "" : `Then it takes the ${END_NAMES[facts.ends.lastIndexOf(takenGoal)]} from the frontier. `;
  return `${took}Done in ${counted(steps, "step")}${fewest} ${work}: ${names.join(" → ")}`;
}

/** @type {(cell: Cell) => string} */
const trueDistances = ({ steps }) => `In truth: ${counted(steps[0], "step")} from the start, ${steps[1]} to the target`;

/**
 * @param {Record} record
 * @param {number} prime
 * @returns {string[]} What the search knows of the prime now.
 */
function knowledge(record, prime) {
  const sides = record.sides.filter((side) => record.known[side].has(prime));
  if (record.rows.length === 0) return ["There was nothing to search"];
  if (sides.length === 0) return [`Not found ${record.deepens ? "in this pass" : "so far"}${withH(record, prime)}`];
  const lines = [];
  for (const side of sides) {
    const { g, foundAt, expandedAt } = record.known[side].get(prime);
    lines.push((record.sides.includes(1) ? `From the ${END_NAMES[side]}: ` : "") + priority(record, prime, side, g));
    if (record.deepens) {
      if (g === 0 || record.path.includes(prime)) return [...lines, "On its path"];
      if (record.row.found.includes(prime)) return [...lines, "Just found, one step beyond its path"];
      return [`Seen in this pass${withH(record, prime)}`, "Not on its path now, so it has no g"];
    }
    if (expandedAt) lines.push(`Expanded at expansion ${expandedAt}`);
    else if (prime === record.takenGoal) lines.push("Taken from the frontier, which ended the search");
    else lines.push(foundAt ? `In the frontier since expansion ${foundAt}` : "In the frontier from the outset");
  }
  return lines;
}

/** @type {(record: Record, prime: number) => string} */
const details = (record, prime) =>
  [`${nameOf(prime)}, as ${record.search.name} knows it now`, ...knowledge(record, prime), "", trueDistances(cellOf(prime))].join("\n");

/**
 * @param {Record} record
 * @param {Cell} cell
 * @returns {string} The tip of a shaded cell.
 */
function cellDetails(record, cell) {
  const expanded = new Set();
  for (const [prime, { expandedAt }] of record.known.flatMap((known) => [...known])) {
    if (expandedAt && cellOf(prime) === cell) expanded.add(prime);
  }
  const when = record.deepens ? "in this pass" : "so far";
  return `${cell.count} primes, of which ${record.search.name} has expanded ${expanded.size} ${when}\n\n${trueDistances(cell)}`;
}
