// What the page offers: its presets, its examples, and the lengths of its races.

/** The page opens on the first. The tests hold each point to the counts. */
export const PRESETS = [
  {
    title: "Blind against informed",
    point: "Breadth-first search spreads out in layers, while A* heads for the target.",
    from: "2851",
    to: "7193",
    solvers: ["bfs", "astar"],
  },
  {
    title: "Where A* shines",
    point: "A* expands only the 5 primes that it steps from, and breadth-first search expands 648.",
    from: "1039",
    to: "7177",
    solvers: ["bfs", "astar"],
  },
  {
    title: "Two ends beat A*",
    point:
      "6983 has only one neighbour, so a search from both ends needs 20 expansions and A* 125.",
    from: "4201",
    to: "6983",
    solvers: ["bidir", "astar"],
  },
  {
    title: "Greedy search is fooled",
    point: "Greedy search ignores the steps that it has taken, and takes 11 where 5 would do.",
    from: "9109",
    to: "8951",
    solvers: ["astar", "greedy"],
  },
  {
    title: "No ladder",
    point:
      "A search from both ends sees at once that the target is cut off, while the others must " +
      "expand every prime that they can reach.",
    from: "100003",
    to: "294001",
    solvers: ["bfs", "bidir", "astar"],
  },
];

/** @type {Record<string, string>} What a student's search may be meant to be. */
export const LIKES = {
  any: "any search for a shortest ladder",
  bfs: "breadth-first search",
  bidir: "breadth-first search from both ends",
  astar: "A*",
  greedy: "greedy best-first search",
  inexact: "any search for any ladder",
};

/** The files that the editor can load. It opens on the first. */
export const EXAMPLES = [
  { title: "The starter", path: "starters/solver.py", like: "any" },
  { title: "Breadth-first search", path: "examples/bfs.py", like: "bfs" },
  { title: "A*", path: "examples/astar.py", like: "astar" },
];

/** The variants with settings that get a box of their own, and what each is. */
export const SETTINGS = {
  "astar:weight=2": "weighted A*, whose ladder may be twice too long",
  "astar:ties=fifo": "A* that breaks ties by age",
  "astar:h=mod3": "A* with a tighter heuristic",
  "astar:from=target": "A* from the target",
};

export const SHORTEST_RACE = 3;
/** For a student's search, and for any solver that is not in the table below. */
export const USUAL_LONGEST_RACE = 5;
/** The most digits at which a solver's 100 pairs take a few seconds, as `results/web.md` shows. */
const LONGEST_RACES = new Map([
  ["bfs", 6],
  ["bidir", 8],
  ["dijkstra", 6],
  ["astar", 10],
  ["bae", 10],
  ["dfs", 6],
  ["greedy", 10],
  ["iddfs", 4],
  ["ida", 6],
  ["mm", 8],
  ["nbs", 8],
  ["dibbs", 10],
  ...Object.keys(SETTINGS).map((name) => /** @type {[string, number]} */ ([name, 8])),
]);

/** @param {string[]} solvers */
export function longestRace(solvers) {
  const lengths = solvers.map((solver) => LONGEST_RACES.get(solver) ?? USUAL_LONGEST_RACE);
  return lengths.length === 0 ? USUAL_LONGEST_RACE : Math.min(...lengths);
}
