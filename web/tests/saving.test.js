import assert from "node:assert/strict";
import { test } from "node:test";
import { ON_DISK, ON_SERVER, download, read, type, withPage } from "./support.js";

const MINE = 'print("ran")  # é\n';

async function open(page, buffer) {
  await page.evaluate(() => document.querySelector("#notice").replaceChildren());
  await page.setInputFiles("#file", { name: "mine.py", mimeType: "text/x-python", buffer });
  return page.innerText("#notice:not(:empty)");
}

for (const url of [ON_DISK, ON_SERVER]) {
  test(`code survives a reload and Reset, and does not run by itself: ${url.slice(0, 4)}`, async () => {
    await withPage(`${url}#tab=write`, async (page) => {
      assert.equal(await download(page), read("starters/solver.py"));
      await type(page, MINE);
      await page.reload();
      await page.waitForSelector("body[data-python=ready]");
      assert.equal(await download(page), MINE);
      assert.ok(await page.isHidden("#printed"));

      await page.click("#reset");
      assert.equal(await download(page), read("starters/solver.py"));
      await page.click("text=Undo");
      assert.equal(await download(page), MINE);

      await page.click("#load-menu summary");
      await page.click("#load-list >> text=A*");
      assert.equal(await download(page), read("examples/astar.py"));
      assert.equal(await page.inputValue("#like"), "astar");
      await page.click("#reset");
      await page.reload();
      await page.click("#load-menu summary");
      await page.click("#load-list >> text=/1 line/");
      assert.equal(await download(page), MINE);
    });
  });
}

test("code survives a crash, and two tabs show the same code", async () => {
  await withPage(`${ON_SERVER}#tab=write`, async (page) => {
    const other = await page.context().newPage();
    await other.goto(page.url());
    await type(other, MINE);
    await page.waitForSelector(".cm-content >> text=ran");
    const session = await other.context().newCDPSession(other);
    const crashed = other.waitForEvent("crash");
    session.send("Page.crash").catch(() => {});
    await crashed;
    const third = await page.context().newPage();
    await third.goto(`${ON_SERVER}#tab=write`);
    assert.equal(await download(third), MINE);
  });
});

test("code that is typed over stays in the Load menu", async () => {
  await withPage(`${ON_DISK}#tab=write`, async (page) => {
    const long = MINE.repeat(5);
    await type(page, long);
    await type(page, "x");
    await page.reload();
    await page.click("#load-menu summary");
    await page.click("#load-list >> text=/5 lines/");
    assert.equal(await download(page), long);
  });
});

test("an edit keeps a copy of saved code that this tab never heard of", async () => {
  await withPage(`${ON_DISK}#tab=write`, async (page) => {
    // A tab gets no event for its own writes, so this is like one that it has missed.
    await page.evaluate((text) => localStorage.setItem("primepath.code", text), MINE);
    await type(page, "x");
    await page.click("#load-menu summary");
    await page.click("#load-list >> text=/1 line/", { timeout: 20_000 });
    assert.equal(await download(page), MINE);
  });
});

test("what this release stores opens", async () => {
  const script = `if (location.protocol === "file:") {
    localStorage["primepath.code"] = "now = 1";
    localStorage["primepath.earlier.1798675200000"] = "before = 1";
  }`;
  const work = async (page) => {
    assert.equal(await download(page), "now = 1");
    await page.click("#load-menu summary");
    await page.click("#load-list >> text=/2026/");
    assert.equal(await download(page), "before = 1");
  };
  await withPage(`${ON_DISK}#tab=write`, work, { script });
});

test("a file opens however it was saved, or a message says why not", async () => {
  await withPage(`${ON_DISK}#tab=write`, async (page) => {
    const windows = `\ufeff${MINE.replaceAll("\n", "\r\n")}`;
    for (const buffer of [Buffer.from(windows), Buffer.from(windows, "utf16le")]) {
      await type(page, "other");
      assert.match(await open(page, buffer), /Opened mine.py/);
      assert.equal(await download(page), MINE);
    }
    assert.match(await open(page, Buffer.from(MINE, "latin1")), /mine.py is not text in UTF-8/);
    assert.match(await open(page, Buffer.alloc(300_000, "#")), /mine.py is over 200 kB/);
    assert.equal(await download(page), MINE);
  });
});

test("where storage is refused, the page says so, and asks before it replaces code", async () => {
  const script = `Storage.prototype.setItem = () => { throw new Error("full"); }`;
  const work = async (page) => {
    await type(page, MINE);
    assert.match(await page.innerText("#unsaved:visible"), /not saving your code/);
    // Playwright answers no.
    await page.click("#reset");
    assert.equal(await download(page), MINE);
  };
  await withPage(`${ON_DISK}#tab=write`, work, { script });
});
