// One moment of a search in words: the counters, the caption, the ending and the tips.

const END_NAMES = ["start", "target"];
/** A ladder with more primes is shown by its ends. */
const MOST_NAMED = 14;
const LIST_FORMAT = new Intl.ListFormat("en-GB");

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Names the primes if they are few or the picture labels them, and otherwise counts them.
 * @param {number[]} primes
 * @param {string} noun
 */
function namedOrCounted(primes, noun) {
  if (geometry.labelSize || primes.length <= 2) return LIST_FORMAT.format(primes.map(nameOf));
  return counted(primes.length, noun);
}

/** @param {Playback} playback */
function counters(playback) {
  const { latest, sides } = playback;
  if (playback.search.incomplete) return "Its counts are incomplete";
  const parts = [`${playback.time} expanded`];
  if (playback.deepens) {
    if (latest) parts.push(`pass ${playback.pass}, bound ${latest.bound}`);
    parts.push(`${playback.path.length} on its path`);
  } else if (sides.length === 1) {
    parts.push(`${playback.frontierSize(sides[0])} in the frontier`);
  } else if (sides.length === 2) {
    parts.push(`frontiers: start ${playback.frontierSize(0)}, target ${playback.frontierSize(1)}`);
  }
  return parts.join(" · ");
}

/** @type {(g: number, h: number) => string} */
const sumText = (g, h) => `g + h = ${g} + ${h} = ${rounded(g + h)}`;

/**
 * Says how the solver chooses a prime, as far as that is known.
 * @param {Search} search
 */
function ruleText(search) {
  if (search.rule !== null) return search.rule;
  if (search.heuristicFault !== null) return `Its rule is its own; ${search.heuristicFault}.`;
  if (showsDeclaredH(search)) return "Its rule is its own. h is the heuristic that it declares.";
  return "Its rule is its own.";
}

/**
 * Works out the number by which the solver ranks the prime. If there is no such number, this gives
 * what the solver knows of the prime, or g + h by the heuristic that it declares.
 * @param {Playback} playback
 * @param {number} prime
 * @param {Side} side
 * @param {number | null} g
 */
function priorityText(playback, prime, side, g) {
  if (g === null) return "g unknown";
  const h = playback.h(prime, side);
  if (h === null) return `g = ${g}`;
  if (showsDeclaredH(playback.search)) return sumText(g, h);
  const hBack = playback.h(prime, otherSide(side)) ?? NaN;
  const { priority } = playback.search;
  switch (priority?.[0]) {
    case "steps":
      return `g = ${g}`;
    case "greedy":
      return `h = ${h}, at g = ${g}`;
    case "weighted": {
      const weight = priority[1];
      if (weight === 1) return sumText(g, h);
      return `g + ${weight}h = ${g} + ${weight} × ${h} = ${rounded(g + weight * h)}`;
    }
    case "middle":
      return `max(g + h, 2g + 1) = max(${g} + ${h}, ${2 * g + 1}) = ${Math.max(g + h, 2 * g + 1)}`;
    case "withError":
      return `2g + h − h′ = 2 × ${g} + ${h} − ${hBack} = ${2 * g + h - hBack}`;
    default:
      if (isBae(playback.search)) return `g = ${g}, h = ${h}, h′ = ${hBack}`;
      return sumText(g, h);
  }
}

/**
 * Says what has just happened.
 * @param {Playback} playback
 */
function caption(playback) {
  const { latest } = playback;
  if (!latest) return playback.isFinished ? "" : "Nothing has been expanded yet.";
  const { late, shortened, reopened, seenAgain } = playback.effects;

  const sentences = [];
  if (playback.deepens && latest.g === 0 && playback.pass > 1) {
    sentences.push(`Starts again, with the bound raised to ${latest.bound}.`);
  }
  if (late.length > 0) {
    sentences.push(`Going back to earlier primes, it finds ${namedOrCounted(late, "prime")}.`);
  }
  sentences.push(expansionSentence(playback, latest));
  sentences.push(...pairSentences(playback, latest));
  if (shortened.length > 0) {
    sentences.push(`It has a shorter way to ${namedOrCounted(shortened, "prime")}.`);
  }
  if (reopened.length > 0) {
    sentences.push(`It opens ${namedOrCounted(reopened, "expanded prime")} again.`);
  }
  if (seenAgain.length > 0) {
    sentences.push(`It sees ${namedOrCounted(seenAgain, "other")} again.`);
  }
  const cutOff = countCutOff(playback, latest);
  if (cutOff > 0) {
    sentences.push(`The bound cuts off ${cutOff < latest.found.length ? cutOff : "all"} of them.`);
  }
  sentences.push(...meetingSentences(playback, latest));
  return sentences.join(" ");
}

/** @type {(playback: Playback, expansion: Expansion) => string} */
function expansionSentence(playback, { prime, side, g, found }) {
  const expands = playback.sides.length > 1 ? `The ${END_NAMES[side]}’s side expands` : "Expands";
  const again = playback.effects.isRepeat ? " again" : "";
  const priority = priorityText(playback, prime, side, g);
  let finds = "nothing new";
  if (found.length > 0) finds = namedOrCounted(found, playback.deepens ? "prime" : "new prime");
  else if (isBae(playback.search)) finds = "no more of this group";
  return `${expands} ${nameOf(prime)}${again} (${priority}) and finds ${finds}.`;
}

/**
 * Names the other prime of the pair, and works out the value by which the pair was chosen.
 * @type {(playback: Playback, expansion: Expansion) => string[]}
 */
function pairSentences(playback, { side }) {
  const { pair } = playback;
  if (!pair) return [];
  const [gu, gv] = pair.map(({ g }) => g ?? NaN);
  const [fu, fv] = pair.map(({ prime, side, g }) => (g ?? NaN) + (playback.h(prime, side) ?? NaN));
  const partner = nameOf(pair[otherSide(side)].prime);
  const value = `max(${fu}, ${fv}, ${gu} + 1 + ${gv}) = ${Math.max(fu, fv, gu + 1 + gv)}`;
  return [`Its partner is ${partner}, and the pair’s value is ${value}: no pair had less.`];
}

/**
 * Counts the neighbours whose g + h is over the bound of a deepening search.
 * @type {(playback: Playback, expansion: Expansion) => number}
 */
function countCutOff(playback, { side, g, found, bound }) {
  if (g === null || bound === null) return 0;
  let count = 0;
  for (const neighbour of found) {
    const h = playback.h(neighbour, side);
    if (h !== null && g + 1 + h > bound) count += 1;
  }
  return count;
}

/** @type {(playback: Playback, expansion: Expansion) => string[]} */
function meetingSentences(playback, { side, meets }) {
  if (meets === null) return [];
  const farSide = otherSide(side);
  const meeting =
    meets === facts.ends[farSide]
      ? `It sees the ${END_NAMES[farSide]}.`
      : `The sides meet at ${nameOf(meets)}.`;
  if (playback.isFinished) return [meeting];
  const { rule, isExact } = playback.search;
  if (rule && isExact) return [meeting, "It goes on until it is sure of its ladder."];
  return [meeting, "It goes on."];
}

/**
 * Whether the search was stopped, broke down, or broke its promise of a shortest ladder.
 * @param {Search} search
 */
const hasFailed = ({ ladder, isExact }) => !ladder || (isExact && ladder.length - 1 > facts.fewest);

/**
 * Says how the search ended, once it has.
 * @param {Playback} playback
 */
function ending(playback) {
  if (!playback.isFinished) return "";
  const { ladder, limit, failure, incomplete, tested, stored } = playback.search;
  const work = incomplete ? `with no counts: ${incomplete}` : `${tested} tested, ${stored} stored`;
  if (limit) return `Stopped (${work}): ${limit}.`;
  if (!ladder) return `Failed (${work}): ${failure}`;

  let names = ladder.map(nameOf);
  if (names.length > MOST_NAMED) names = [...names.slice(0, 3), "…", ...names.slice(-3)];
  const steps = ladder.length - 1;
  const fewest = steps > facts.fewest ? `, but the fewest is ${facts.fewest}` : "";
  const done = `Done in ${counted(steps, "step")}${fewest} (${work}): ${names.join(" → ")}`;
  if (playback.takenGoal === null) return done;
  const goalName = END_NAMES[facts.ends.lastIndexOf(playback.takenGoal)];
  return `Then it takes the ${goalName} from the frontier. ${done}`;
}

/** @param {Cell} cell */
function trueDistances(cell) {
  const [fromStart, toTarget] = cell.steps;
  return `In truth: ${counted(fromStart, "step")} from the start, ${toTarget} to the target`;
}

/**
 * The time that a search's knowledge covers. A deepening search forgets it all at each pass.
 * @param {Playback} playback
 */
const period = (playback) => (playback.deepens ? "in this pass" : "so far");

/**
 * Says what the search knows of the prime now.
 * @type {(playback: Playback, prime: number) => string[]}
 */
function knowledgeLines(playback, prime) {
  if (playback.trace.length === 0) return ["There was nothing to search"];
  const h = playback.h(prime, playback.sides[0]);
  const withH = h === null ? "" : ` (h = ${h})`;

  const lines = [];
  for (const side of playback.sides) {
    const visit = playback.visits[side].get(prime);
    if (!visit) continue;
    const label = playback.sides.includes(1) ? `From the ${END_NAMES[side]}: ` : "";
    const priority = label + priorityText(playback, prime, side, visit.g);
    if (!playback.deepens) {
      lines.push(priority, ...statusLines(playback, prime, visit));
      if (goesByHBack(playback.search))
        lines.push(`Its h′ is ${playback.h(prime, otherSide(side))}`);
    } else if (visit.g === 0 || playback.path.includes(prime)) {
      lines.push(priority, "On its path");
    } else if (playback.latest?.found.includes(prime)) {
      lines.push(priority, "Just found, one step beyond its path");
    } else {
      lines.push(`Seen in this pass${withH}`, "Not on its path now, so it has no g");
    }
  }
  if (lines.length === 0) return [`Not found ${period(playback)}${withH}`];
  return lines;
}

/** @type {(playback: Playback, prime: number, visit: Visit) => string[]} */
function statusLines(playback, prime, { g, foundAt, expanded, reopenedAt }) {
  if (expanded) {
    const when = `at expansion ${expanded.time}`;
    const then = `with g = ${expanded.g ?? "unknown"}`;
    if (reopenedAt !== null) {
      return [
        `In the frontier again since expansion ${reopenedAt}`,
        `Expanded before ${when}, ${then}`,
      ];
    }
    if (expanded.g === g) return [`Expanded ${when}`];
    return [`Expanded ${when}, ${then}`, "A shorter way came later, and it is not expanded again"];
  }
  if (prime === playback.takenGoal) return ["Taken from the frontier, which ended the search"];
  if (foundAt === 0) return ["In the frontier from the outset"];
  return [`In the frontier since expansion ${foundAt}`];
}

/** @type {(playback: Playback, prime: number) => string} */
function primeTip(playback, prime) {
  const heading = `${nameOf(prime)}, as ${playback.search.name} knows it now`;
  return [heading, ...knowledgeLines(playback, prime), "", trueDistances(cellOf(prime))].join("\n");
}

/** @type {(playback: Playback, cell: Cell) => string} */
function shadedCellTip(playback, cell) {
  // Both sides may have expanded the same prime.
  const expanded = new Set();
  for (const visits of playback.visits) {
    for (const [prime, visit] of visits) {
      if (visit.expanded !== null && cellOf(prime) === cell) expanded.add(prime);
    }
  }
  const share = `${playback.search.name} has expanded ${expanded.size} ${period(playback)}`;
  return `${cell.count} primes, of which ${share}\n\n${trueDistances(cell)}`;
}
