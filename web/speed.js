// Measures dist/primepath.html, and prints the body of results/web.md: speed.js CHROMIUM PYTHON
// That Python must have the module installed.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { longestRace } from "./src/choices.js";

/** @import { Frame, Page } from "playwright-core" */

const PAGE = "dist/primepath.html";
const TURNS = 7;
const NATIVE_CHECK = `
import sys, time
sys.path.append("examples")
import astar, primepath
start = time.perf_counter()
assert primepath.check(astar.search, sys.argv[1] or None, astar.heuristic, digits=4)
print(time.perf_counter() - start)`;

const [executablePath, python] = process.argv.slice(2);

/** @param {() => Promise<unknown>} work */
async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** @param {number[]} values The result is their median and their range. */
function summary(values) {
  const sorted = values.toSorted((first, second) => first - second).map((it) => it.toFixed(2));
  return `${sorted[Math.floor(sorted.length / 2)]} (${sorted[0]} to ${sorted.at(-1)})`;
}

/**
 * Opens the page in a new browser, and gives the seconds from then until each milestone.
 * @param {(page: Page) => Promise<void>} work What to do once Python is ready.
 */
async function withNewPage(work) {
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const moves = await secondsOf(async () => {
    await page.goto(pathToFileURL(PAGE).href, { waitUntil: "commit" });
    const frame = await (await page.waitForSelector("iframe")).contentFrame();
    if (frame) await until(frame, `document.querySelector("#clock")?.valueAsNumber > 1`);
  });
  const rest = await secondsOf(() => until(page, `document.body.dataset.python === "ready"`));
  await work(page);
  await browser.close();
  return { moves, ready: moves + rest };
}

/**
 * @param {Page | Frame} page
 * @param {string} condition
 */
async function until(page, condition) {
  while (!(await page.evaluate(condition))) await page.waitForTimeout(20);
}

/**
 * The seconds from a click until the work has ended.
 * @param {Page} page
 * @param {string} button
 */
function secondsOfClick(page, button) {
  return secondsOf(async () => {
    await page.dispatchEvent(button, "click");
    await until(page, `document.querySelector("#stop").hidden`);
  });
}

/** @param {string} like A choice of the page's menu. */
async function measureCheck(like) {
  let inPage = 0;
  const start = await withNewPage(async (page) => {
    await page.click("#write-tab");
    await page.setInputFiles("#file", "examples/astar.py");
    await page.getByText("Opened astar.py").waitFor();
    await page.selectOption("#like", like);
    inPage = await secondsOfClick(page, "#check");
    if ((await page.locator("h2.passed").count()) !== 1) throw new Error("the check failed");
  });
  const words = ["-B", "-c", NATIVE_CHECK, like === "any" ? "" : like];
  return { ...start, inPage, native: Number(execFileSync(python, words)) };
}

/** @param {Page} page */
async function printRaces(page) {
  await page.click("#variants summary");
  for (const box of await page.locator("#solvers input:enabled[type=checkbox]").all()) {
    for (const ticked of await page.locator("#solvers input:enabled:checked").elementHandles()) {
      await ticked.dispatchEvent("click");
    }
    await box.dispatchEvent("click");
    const solver = await box.locator("..").innerText();
    const digits = longestRace([solver]);
    await page.selectOption("#race-digits", String(digits));
    const seconds = await secondsOfClick(page, "#race");
    if ((await page.locator(".bar").count()) !== 1) throw new Error(`${solver} did not finish`);
    console.log(`| \`${solver}\` | ${digits} | ${seconds.toFixed(1)} |`);
  }
}

const bytes = readFileSync(PAGE);
const megabytes = (/** @type {Buffer} */ buffer) => (buffer.length / 1e6).toFixed(1);
const versionOf = (/** @type {string} */ program) =>
  String(execFileSync(program, ["--version"]))
    .split(/\s/)
    .slice(0, 2)
    .join(" ");
console.log(`With headless ${versionOf(executablePath)}, and the wheel under ${versionOf(python)}.
Each turn opens the file from the disk in a new browser, and then runs the module alone. The figures
are medians, with their ranges.

The file has ${megabytes(bytes)} MB, or ${megabytes(gzipSync(bytes))} MB if a server compresses it.

## A check

\`examples/astar.py\` at four digits, with its heuristic, from the click to the card. Each row has
${TURNS} turns.

| checked as | the page, s | the module, s | ratio |
| --- | ---: | ---: | ---: |`);
const starts = [];
for (const like of ["astar", "any"]) {
  const turns = [];
  for (let turn = 0; turn < TURNS; turn++) turns.push(await measureCheck(like));
  const inPage = summary(turns.map((turn) => turn.inPage));
  const native = summary(turns.map((turn) => turn.native));
  const ratio = summary(turns.map((turn) => turn.inPage / turn.native));
  console.log(`| ${like === "any" ? "any search" : "A*"} | ${inPage} | ${native} | ${ratio} |`);
  starts.push(...turns);
}

console.log(`
## The start

The seconds from opening the file, over all those turns. The replay appears at its first expansion,
and has moved when it shows its second.

| The first replay moves | Python is ready |
| ---: | ---: |
| ${summary(starts.map((turn) => turn.moves))} | ${summary(starts.map((turn) => turn.ready))} |

## The longest races

Each solver alone on 100 pairs, at the most digits that the page offers for it, in one run.

| solver | digits | seconds |
| --- | ---: | ---: |`);
await withNewPage(printRaces);
