// Puts the page together, once `web/build` has compiled the module: main.js MODULE.so PAGE.html

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { licences } from "./licences.js";
import { prepare } from "./prepare.js";

const PYODIDE = "web/node_modules/pyodide";
/** The Python packages in the page, and their folders. */
const PACKAGES = { primepath: "crates/python/primepath", page: "web/page" };

/** @param {string} modulePath */
function packageFiles(modulePath) {
  const files = new Map([["primepath/_native.so", readFileSync(modulePath)]]);
  for (const [name, folder] of Object.entries(PACKAGES)) {
    for (const file of readdirSync(folder)) {
      if (file.endsWith(".py")) files.set(`${name}/${file}`, readFileSync(`${folder}/${file}`));
    }
  }
  return files;
}

/** Pyodide needs a list of the packages that it may fetch, and the page has none. */
function emptyLockFile() {
  const { info } = JSON.parse(readFileSync(`${PYODIDE}/pyodide-lock.json`, "utf8"));
  return JSON.stringify({ info, packages: {} });
}

/**
 * Gives one minified script or style sheet, and the paths of the files that went into it.
 * @param {string} entry
 */
async function bundle(entry) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    // Pyodide imports these only under Node.
    external: ["node:*", "fs", "path", "url", "crypto", "child_process", "ws"],
    logOverride: { "direct-eval": "silent" },
  });
  return { text: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
}

/**
 * @param {string} name
 * @param {Uint8Array | string} content
 */
function fileElement(name, content) {
  const packed = gzipSync(content, { level: 9 }).toString("base64");
  return `<script type="application/gzip" data-file="${name}">${packed}</script>\n`;
}

/** @param {string} text */
function escapeHtml(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

const [modulePath, pagePath] = process.argv.slice(2);
const packages = packageFiles(modulePath);
const style = await bundle("web/src/style.css");
const main = await bundle("web/src/main.js");
const worker = await bundle("web/src/worker.js");

let files = fileElement("worker.js", worker.text);
files += fileElement("pyodide-lock.json", emptyLockFile());
for (const name of ["pyodide.asm.wasm", "python_stdlib.zip"]) {
  files += fileElement(name, readFileSync(`${PYODIDE}/${name}`));
}
for (const [path, content] of packages) files += fileElement(path, content);

/** @type {Record<string, string>} What takes the place of each comment in `index.html`. */
const parts = {
  style: style.text,
  main: main.text,
  // With no `<` in it, the script of a replay cannot end the element.
  prepared: JSON.stringify(await prepare(packages)).replaceAll("<", "\\u003c"),
  licences: escapeHtml(licences(main.inputs)),
  files,
};
const template = readFileSync("web/src/index.html", "utf8");
const page = template.replace(/(?:\/\*|<!--) (\w+) (?:\*\/|-->)/g, (_, name) => parts[name]);
writeFileSync(pagePath, page);
console.log(`wrote ${pagePath}, ${(Buffer.byteLength(page) / 1e6).toFixed(1)} MB`);
