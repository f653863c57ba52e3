// Pyodide with the module in it. Both the page's worker and the build start it this way.

/** @import { PyodideAPI } from "pyodide" */
/** @import { Message, Request } from "./messages.js" */

/** Python finds packages here. It is not the working folder, where the student's file goes. */
const PACKAGES = "/packages";

/**
 * @param {PyodideAPI} pyodide
 * @param {Map<string, Uint8Array>} files Those of the packages `primepath` and `page`, by path.
 * @returns {(request: Request, send: (message: Message) => void) => void} Answers a request. It
 *   throws only if Python has died.
 */
export function install(pyodide, files) {
  for (const [path, bytes] of files) {
    pyodide.FS.mkdirTree(`${PACKAGES}/${path.split("/")[0]}`);
    pyodide.FS.writeFile(`${PACKAGES}/${path}`, bytes);
  }
  pyodide.runPython(`import sys; sys.path.append("${PACKAGES}")`);
  const serve = pyodide.pyimport("page").serve;
  return (request, send) => {
    serve(JSON.stringify(request), (/** @type {string} */ json) => send(JSON.parse(json)));
  };
}
