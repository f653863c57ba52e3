// The licences of all that the page contains.

import { readFileSync, readdirSync } from "node:fs";

/** Pyodide's package has no licence files, so these are kept here, for it and for its parts. */
const PYODIDE_LICENCES = "web/licences";

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8").trim();

/**
 * It throws if a bundled package has no licence file.
 * @param {string[]} bundledFiles The paths of the files in the page's script.
 */
export function licences(bundledFiles) {
  const texts = [`primepath\n\n${read("LICENSE")}`];
  for (const file of readdirSync(PYODIDE_LICENCES)) texts.push(read(`${PYODIDE_LICENCES}/${file}`));

  /** @type {Set<string>} */
  const packages = new Set();
  for (const path of bundledFiles) {
    const match = /^web\/node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path);
    if (match) packages.add(match[1]);
  }
  for (const name of packages) texts.push(`${name}\n\n${read(`web/node_modules/${name}/LICENSE`)}`);

  // `.ci/notices` writes this, for the Rust crates.
  texts.push(read("LICENSE-THIRD-PARTY"));
  return texts.join(`\n\n${"=".repeat(80)}\n\n`);
}
