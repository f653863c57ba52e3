// Runs the module under Node, for what the page shows before its own Python has loaded.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
import { EXAMPLES, PRESETS } from "../src/choices.js";
import { install } from "../src/interpreter.js";

/** @import { Request, Result } from "../src/messages.js" */

/**
 * Gives the `Prepared` of `embedded.js`.
 * @param {Map<string, Uint8Array>} packageFiles
 */
export async function prepare(packageFiles) {
  const serve = install(await loadPyodide(), packageFiles);

  /** @param {Request} request The result is the parts that the page would be sent. */
  function ask(request) {
    /** @type {Result[]} */
    const parts = [];
    serve(request, (message) => {
      if (message.kind === "result") parts.push(message.result);
    });
    for (const { error } of parts) {
      if (error) throw new Error(`${JSON.stringify(request)} failed: ${error}`);
    }
    return parts;
  }

  const sources = EXAMPLES.map(({ path }) => [path, readFileSync(path, "utf8")]);
  return {
    catalogue: ask({ kind: "catalogue" })[0].catalogue,
    presetResults: PRESETS.map(({ from, to, solvers }) =>
      ask({ kind: "watch", from, to, solvers }),
    ),
    sources: Object.fromEntries(sources),
  };
}
