// The view that the address holds, as in #from=2851&to=7193&solvers=bfs,astar. It holds no code.

import { PRESETS } from "./choices.js";

/**
 * @typedef {object} View
 * @property {"explore" | "write"} tab
 * @property {string} from
 * @property {string} to
 * @property {string[]} solvers
 * @property {number | null} race The digits of a race, if one is shown in place of the pair.
 * @property {string} like The search that the student's is meant to be.
 */

/** @returns {View} What the address leaves out is as in the first preset. */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [first] = PRESETS;
  return {
    tab: fields.get("tab") === "write" ? "write" : "explore",
    from: fields.get("from") ?? first.from,
    to: fields.get("to") ?? first.to,
    solvers: fields.get("solvers")?.split(",").filter(Boolean) ?? first.solvers,
    race: Number(fields.get("race")) || null,
    like: fields.get("like") ?? "any",
  };
}

/** @param {View} view If it is a new one, Back returns to the one before. */
export function writeAddress({ tab, from, to, solvers, race, like }) {
  const fields = new URLSearchParams({ from, to, solvers: solvers.join(",") });
  if (race !== null) fields.set("race", String(race));
  if (tab === "write") {
    fields.set("tab", tab);
    fields.set("like", like);
  }
  // Commas and colons are safe here, and people read these links.
  const text = String(fields).replaceAll("%2C", ",").replaceAll("%3A", ":");
  if (location.hash !== `#${text}`) history.pushState(null, "", `#${text}`);
}
