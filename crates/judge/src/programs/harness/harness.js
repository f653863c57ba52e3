// Calls one function for each pair of a judge's input: harness.js FILE NAME.
"use strict";
const fs = require("fs");
const path = require("path");
const url = require("url");
const vm = require("vm");

const { writeSync } = fs;

/** What the solution prints itself is no answer. */
function divertOutput() {
  Object.defineProperty(process, "stdout", { value: process.stderr });
  globalThis.console = new console.Console(process.stderr);
  for (const name of ["write", "writeSync", "writeFileSync", "appendFileSync"]) {
    const write = fs[name];
    fs[name] = (file, ...rest) => write(file === 1 || file === "/dev/stdout" ? 2 : file, ...rest);
  }
  require("module").syncBuiltinESMExports();
}

/**
 * Runs the file, and gives the object that has the function: exported or not, or a method of a class Solution.
 * @param {string} file
 * @param {string} name
 * @returns {Promise<Object<string, unknown>>}
 */
async function load(file, name) {
  const source = fs.readFileSync(file, "utf8").replace(/^#!.*/, "");
  /** @type {(otherwise: string) => string} */
  const owner = (otherwise) =>
    `typeof ${name} === "function" ? { ${name} } : typeof Solution === "function" ? new Solution() : ${otherwise}`;
  const module = { exports: {} };
  const scope = { require, module, exports: module.exports, __filename: file, __dirname: path.dirname(file) };
  let run;
  try {
    const body = `${source.replace(/^export (default )?/gm, "")}\n;return ${owner("module.exports")};`;
    run = vm.compileFunction(body, Object.keys(scope), { filename: file });
  } catch {
    // It has `import` or a top-level `await`, which only an ES module may.
    fs.writeFileSync(`${file}.mjs`, `${source}\n;export const primepathOwner = ${owner("{}")};`);
    const exported = await import(url.pathToFileURL(`${file}.mjs`).href);
    return name in exported ? exported : exported.primepathOwner;
  }
  return run(...Object.values(scope));
}

/** @returns {Promise<void>} */
async function main() {
  const [file, name] = process.argv.slice(2);
  const numbers = fs.readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
  divertOutput();
  const owner = await load(path.resolve(file), name);
  if (typeof owner[name] !== "function") {
    console.error(`the solution has no function ${name}`);
    process.exit(1);
  }
  // An odd number of words has a count in front.
  for (let at = numbers.length % 2; at < numbers.length; at += 2) {
    const answer = await owner[name](numbers[at], numbers[at + 1]);
    writeSync(1, `${Array.isArray(answer) ? JSON.stringify(answer) : answer}\n`);
  }
}

main();
