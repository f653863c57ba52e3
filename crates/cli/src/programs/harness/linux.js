// Lets a solution read its input as it does at the judge, on any system.
"use strict";
const fs = require("fs");

const readFileSync = fs.readFileSync;
// Windows has no such file.
fs.readFileSync = (path, options) => readFileSync(/^\/?dev\/stdin$/.test(path) ? 0 : path, options);
// Many solutions read a file of their own on any other platform.
Object.defineProperty(process, "platform", { value: "linux" });
