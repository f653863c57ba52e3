// Calls one function of solution.js for each pair of a judge's input: harness.js NAME.
"use strict";
const fs = require("fs");
const vm = require("vm");

/**
 * The function of that name, whether it is exported or not.
 * @param {string} name
 * @returns {(from: number, to: number) => unknown}
 */
function load(name) {
  const source = fs.readFileSync("solution.js", "utf8").replace(/^#!.*|^export (default )?/gm, "");
  const body = `${source}\n;return typeof ${name} === "function" ? ${name} : module.exports.${name};`;
  const run = vm.compileFunction(body, ["require", "module", "exports"], { filename: "solution.js" });
  const module = { exports: {} };
  const found = run(require, module, module.exports);
  if (typeof found !== "function") {
    console.error(`the solution has no function ${name}`);
    process.exit(1);
  }
  return found;
}

/** @returns {Promise<void>} */
async function main() {
  const numbers = fs.readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
  // What the solution prints itself is no answer.
  globalThis.console = new console.Console(process.stderr);
  const solve = load(process.argv[2]);
  // An odd number of words has a count in front.
  for (let at = numbers.length % 2; at < numbers.length; at += 2) {
    fs.writeSync(1, `${await solve(numbers[at], numbers[at + 1])}\n`);
  }
}

main();
