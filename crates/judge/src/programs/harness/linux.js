// Lets a solution read its input as it does at the judge, on any system.
"use strict";
const fs = require("fs");

/**
 * Windows has no such file, and the relative forms work only in the judge's folder.
 * @param {unknown} path
 * @returns {boolean}
 */
const isStdin = (path) => /^(\.?\/)?dev\/stdin$/.test(String(path));

const { readFile, readFileSync, createReadStream, existsSync, openSync } = fs;
const readLater = fs.promises.readFile;
fs.readFile = (path, ...rest) => readFile(isStdin(path) ? 0 : path, ...rest);
fs.readFileSync = (path, options) => readFileSync(isStdin(path) ? 0 : path, options);
fs.promises.readFile = async (path, options) => (isStdin(path) ? readFileSync(0, options) : readLater(path, options));
fs.openSync = (path, ...rest) => (isStdin(path) ? 0 : openSync(path, ...rest));
fs.createReadStream = (path, options) => {
  const given = typeof options === "string" ? { encoding: options } : options;
  return createReadStream(path, isStdin(path) ? { ...given, fd: 0 } : given);
};
fs.existsSync = (path) => isStdin(path) || existsSync(path);
require("module").syncBuiltinESMExports();
// Many solutions read a file of their own on any other platform.
Object.defineProperty(process, "platform", { value: "linux" });
