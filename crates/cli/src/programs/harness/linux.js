// Lets a solution read its input as it does at the judge, on any system.
"use strict";
const fs = require("fs");

/**
 * Windows has no such file, and the relative forms work only in the judge's folder.
 * @param {unknown} path
 * @returns {boolean}
 */
const isStdin = (path) => /^(\.?\/)?dev\/stdin$/.test(String(path));

const { readFileSync, createReadStream, existsSync } = fs;
fs.readFileSync = (path, options) => readFileSync(isStdin(path) ? 0 : path, options);
fs.createReadStream = (path, options) => {
  const given = typeof options === "string" ? { encoding: options } : options;
  return createReadStream(path, isStdin(path) ? { ...given, fd: 0 } : given);
};
fs.existsSync = (path) => isStdin(path) || existsSync(path);
// Many solutions read a file of their own on any other platform.
Object.defineProperty(process, "platform", { value: "linux" });
