// What the build has put in the page beside its script. `web/assemble` writes it.

import { SETTINGS } from "./choices.js";
import { find } from "./dom.js";

/** @import { Catalogue, Result } from "./messages.js" */

/**
 * What the page needs before Python has loaded.
 * @typedef {object} Prepared
 * @property {Catalogue} catalogue
 * @property {Result[][]} presetResults The parts of each, in the order of the presets.
 * @property {Record<string, string>} sources The starter and the examples, by path.
 */

/** @type {Prepared} */
export const prepared = JSON.parse(find("#prepared", HTMLScriptElement).text);

/** Each solver that the page has a box for, and what it is. */
export const SUMMARIES = new Map(Object.entries({ ...prepared.catalogue.summaries, ...SETTINGS }));

/** Python's files and the worker's script, by name. They are in the page as gzip, in base 64. */
export async function unpackFiles() {
  if (!document.querySelector("#end-of-files")) {
    throw new Error("this file is incomplete, so download it again");
  }
  /** @type {Map<string, Blob>} */
  const files = new Map();
  for (const element of document.querySelectorAll("script[data-file]")) {
    const packed = await fetch(`data:application/gzip;base64,${element.textContent}`);
    const stream = packed.body?.pipeThrough(new DecompressionStream("gzip"));
    files.set(element.getAttribute("data-file") ?? "", await new Response(stream).blob());
  }
  return files;
}
