import assert from "node:assert/strict";
import { test } from "node:test";
import { ON_DISK, press, read, results, type, watch, withPage } from "./support.js";

const search = (body) => `def search(start, target, expand):\n${body.replace(/^/gm, "    ")}\n`;

async function assertNextClickWorks(page) {
  await type(page, `${read("examples/bfs.py")}print("it works")`);
  assert.match(await watch(page, "13", "97"), /it works[^]*has 2 steps/);
  assert.equal(await page.locator("#write-stage .message").count(), 0);
}

const RUNAWAYS = {
  "an endless loop": [search("while True: pass"), /time limit of 10s[^]*line 2, in search/],
  "an endless loop outside any function": ["while True: pass", /line 1[^]*after 10 seconds/],
  "endless printing": [search("while True: print(start)"), /is left out[^]*time limit/],
  "one endless call": [search("sum(range(10**18))"), /15 seconds without progress/],
  "deep recursion": [search("search(start, target, expand)"), /RecursionError/],
  "deep recursion through C": [
    "import functools, sys\nsys.setrecursionlimit(10**6)\n@functools.cache\n" +
      search("search(start + 1, target, expand)"),
    /recursion/i,
  ],
  "a search that eats memory": [
    search("kept = []\nwhile True: kept.append([0] * 10**5)"),
    /too much memory/,
  ],
  "an import that eats memory": ["kept = []\nwhile True: kept.append([0] * 10**6)", /MemoryError/],
  "an exit": [search("import os\nos._exit(1)"), /Python crashed/],
  "an interrupt": [search("raise KeyboardInterrupt"), /KeyboardInterrupt/],
  "closed streams": ["import sys\nsys.stdout.close()\nsys.stderr = None", /defines no function/],
};

test("code that runs away ends in a message, and the next click works", async (t) => {
  await withPage(`${ON_DISK}#tab=write`, async (page) => {
    for (const [name, [source, message]] of Object.entries(RUNAWAYS)) {
      await t.test(name, async () => {
        await type(page, source);
        assert.match(await press(page, "#check"), message);
        await assertNextClickWorks(page);
      });
    }
  });
});

test("Stop ends even a call that never returns to Python, and keeps what was printed", async () => {
  await withPage(`${ON_DISK}#tab=write`, async (page) => {
    await type(page, search('print("begun")\nsum(range(10**18))'));
    await page.clock.install();
    await page.click("#check");
    await page.waitForSelector("#printed >> text=begun");
    // After Stop the page's clock gets one second, so the limit on silence cannot end the worker.
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
    const [worker] = page.workers();
    const closed = worker.waitForEvent("close");
    await page.click("#stop");
    assert.match(await results(page), /begun[^]*Stopped\./);
    await page.clock.runFor(1000);
    await closed;
    await page.clock.resume();
    await assertNextClickWorks(page);
    assert.equal(await page.innerText("#card-stage"), "Stopped.");
  });
});
