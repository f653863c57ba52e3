// Calls one function of solution.js for each pair of a judge's input: harness.js NAME.
"use strict";
const fs = require("fs");
const vm = require("vm");

/**
 * The function of that name, exported or not, or the method of a class Solution.
 * @param {string} name
 * @returns {(from: number, to: number) => unknown}
 */
function load(name) {
  const source = fs.readFileSync("solution.js", "utf8").replace(/^#!.*|^export (default )?/gm, "");
  const owner = `(typeof Solution === "function" ? new Solution() : module.exports)`;
  const body = `${source}\n;return typeof ${name} === "function" ? { ${name} } : ${owner};`;
  const run = vm.compileFunction(body, ["require", "module", "exports"], { filename: "solution.js" });
  const module = { exports: {} };
  const found = run(require, module, module.exports);
  if (typeof found[name] !== "function") {
    console.error(`the solution has no function ${name}`);
    process.exit(1);
  }
  return found[name].bind(found);
}

/** @returns {Promise<void>} */
async function main() {
  const numbers = fs.readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
  // What the solution prints itself is no answer.
  globalThis.console = new console.Console(process.stderr);
  const solve = load(process.argv[2]);
  // An odd number of words has a count in front.
  for (let at = numbers.length % 2; at < numbers.length; at += 2) {
    const answer = await solve(numbers[at], numbers[at + 1]);
    fs.writeSync(1, `${Array.isArray(answer) ? JSON.stringify(answer) : answer}\n`);
  }
}

main();
