// What the tests of dist/primepath.html share. `.ci/web` runs them.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PAGE = "dist/primepath.html";
export const ON_DISK = pathToFileURL(PAGE).href;
export const read = (path) => readFileSync(path, "utf8");

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
export const folder = mkdtempSync(`${tmpdir()}/page-`);

/** The paths that the server has been asked for. */
export const served = [];
const server = createServer((request, response) => {
  served.push(request.url);
  response.setHeader("Content-Type", "text/html");
  response.end(readFileSync(PAGE));
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
export const ON_SERVER = `http://127.0.0.1:${server.address().port}/course/primepath.html`;

after(async () => {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
});

/** What the command prints. `source` is there for it as solver.py. */
export function command(words, source = "") {
  writeFileSync(`${folder}/solver.py`, source);
  return spawnSync(process.env.PRIMEPATH, words.split(" "), { cwd: folder, encoding: "utf8" });
}

export const commandJson = (words, source) =>
  JSON.parse(command(`${words} --format json`, source).stdout);

/** Does `work` in a new profile. An error fails the test, and so does a request not `attempted`. */
export async function withPage(url, work, { script, attempted = [], ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  context.setDefaultTimeout(120_000);
  if (script) await context.addInitScript(script);
  const complaints = [];
  context.on("weberror", (error) => complaints.push(error.error()));
  context.on("request", (request) => {
    if (!request.isNavigationRequest() && !/^(data|blob):/.test(request.url())) {
      complaints.push(request.url());
    }
  });
  try {
    const page = await context.newPage();
    await page.goto(url);
    await work(page);
    assert.deepEqual(complaints, attempted);
  } finally {
    await context.close();
  }
}

export const idle = (page) => page.waitForSelector("#stop", { state: "hidden" });

/** Clicks a button, and gives the text of the results when its work has ended. */
export async function press(page, selector) {
  await page.click(selector);
  await idle(page);
  return results(page);
}

/** This leaves out the editor, whose text could pass for a result. */
export async function results(page) {
  const parts = await page.locator(":is(.stage, #printed):visible").allInnerTexts();
  return parts.join("\n");
}

export async function watch(page, from, to) {
  await page.fill("#from", from);
  await page.fill("#to", to);
  return press(page, "#watch");
}

export async function type(page, source) {
  await page.focus(".cm-content");
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(source);
}

/** The editor draws only the lines in view, so this downloads its text. */
export async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.equal(file.suggestedFilename(), "solver.py");
  return read(await file.path());
}

export async function replay(page) {
  const frame = await (await page.waitForSelector("iframe:visible")).contentFrame();
  await frame.waitForSelector("canvas");
  return frame;
}

/** The facts, the geometry and the traces of a replay's page. */
export function replayData(html) {
  const [facts, ...rest] = JSON.parse(/id="data">(.*?)<\/script>/s.exec(html)[1]);
  return [{ ...facts, command: null }, ...rest];
}

/** The visible table of counts: for each solver, its figures. */
export function counts(page) {
  return page.locator(".counts:visible tbody tr").evaluateAll((rows) => {
    const figure = (cell) => Number(cell.textContent.replaceAll(",", ""));
    const entry = (row) => [row.cells[0].firstChild.data, [...row.cells].slice(2).map(figure)];
    return Object.fromEntries(rows.map(entry));
  });
}

/** The table of the command's race, as `counts` gives the page's. */
export function raceCounts(words, source) {
  const [table] = command(`compare --work ${words}`, source).stdout.split("\n\n");
  const [, heading, ...rows] = table.trim().split("\n");
  const figures = {};
  for (const row of rows) {
    const [solver, ...cells] = row.split(/ +/);
    const extraSteps = heading.endsWith("extra") ? cells.at(-1) : 0;
    const name = solver.replace("solver.py", "your search");
    figures[name] = [...cells.slice(0, 4), extraSteps].map(Number);
  }
  return figures;
}
