import assert from "node:assert/strict";
import { test } from "node:test";
import { ON_DISK, ON_SERVER, commandJson, counts, download, press, raceCounts } from "./support.js";
import { read, replay, served, type, watch, withPage } from "./support.js";

const ASTAR = read("examples/astar.py");
const BFS = read("examples/bfs.py");
const GREEDY = ASTAR.replace("f = next_g + heuristic", "f = heuristic");
const CACHING = `${BFS}
known = {}
plain = search
def search(start, target, expand):
    def cached(prime):
        if prime not in known:
            known[prime] = expand(prime)
        return known[prime]
    return plain(start, target, cached)
`;

/** The page's card: each check's result, and its detail if it has one. */
function card(page) {
  return page.locator(".card").evaluate((card) => {
    const checks = {};
    for (const { cells } of card.querySelectorAll("tr")) {
      checks[cells[1].textContent] = { result: cells[0].textContent, detail: null };
    }
    for (const finding of card.querySelectorAll("section, details")) {
      const lines = [...finding.querySelectorAll("p")].map((line) => line.textContent);
      const name =
        finding.querySelector("h3")?.childNodes[1].data ?? finding.textContent.split(" ")[1];
      checks[name].detail = lines.join("\n");
    }
    return checks;
  });
}

async function assertCardIsTheCommands(page, source, like) {
  await type(page, source);
  await page.selectOption("#like", like);
  await press(page, "#check");
  const flags = { any: "", inexact: ":inexact" }[like] ?? ` --like ${like}`;
  const words = `check --digits 4 --algo solver.py${flags}`;
  const { checks } = commandJson(words, await download(page));
  const shown = await card(page);
  assert.deepEqual(Object.keys(shown), Object.keys(checks));
  for (const [name, { result, detail }] of Object.entries(checks)) {
    const expected = detail?.replaceAll(/solver\.py(:inexact)?/g, "your search").toLowerCase();
    assert.equal(shown[name].result, result, name);
    assert.equal(shown[name].detail?.toLowerCase(), expected, name);
  }
  return Object.keys(checks).filter((name) => checks[name].result === "fail");
}

test("from a disk, each card is the command's", async () => {
  const cases = [
    [ASTAR, "astar", []],
    [BFS, "bfs", []],
    [`${BFS}raise SystemExit`, "bfs", []],
    [GREEDY, "inexact", []],
    [BFS, "astar", ["order"]],
    [ASTAR.replace("return sum(", "return 2 * sum("), "any", ["admissible", "shortest"]],
    [BFS.replace("return None", "return [start]"), "any", []],
    [
      BFS.replace("return ladder[::-1]", "return ladder[::-1] if len(ladder) > 1 else None"),
      "any",
      ["equal_ends"],
    ],
    [CACHING, "bfs", ["uses_expand"]],
  ];
  await withPage(`${ON_DISK}#tab=write`, async (page) => {
    for (const [source, like, failed] of cases) {
      assert.deepEqual(await assertCardIsTheCommands(page, source, like), failed);
    }
  });
});

test("from a server, a counterexample replays beside the built-in search", async () => {
  await withPage(`${ON_SERVER}#tab=write`, async (page) => {
    assert.deepEqual(await assertCardIsTheCommands(page, GREEDY, "astar"), ["shortest", "order"]);
    assert.match(await press(page, "text=Replay 1009 → 1021 >> nth=0"), /your search says 5/);
    const headings = await (await replay(page)).locator("section h2").allInnerTexts();
    assert.deepEqual(
      headings.map((heading) => heading.split(":")[0]),
      ["your search", "astar"],
    );
    assert.ok(!page.url().includes("def"));

    await type(page, BFS);
    assert.match(await press(page, "#race"), /The code has changed since this check/);
    assert.deepEqual(await counts(page), raceCounts("--digits 4 --algo solver.py,astar", BFS));
  });
});

test("a check goes on while the other tab is open, and its card says what it left out", async () => {
  await withPage(`${ON_DISK}#tab=write`, async (page) => {
    await type(page, `${BFS}def heuristic(prime, target): raise NotImplementedError`);
    await page.click("#check");
    await page.click("#explore-tab");
    const text = await press(page, "#write-tab");
    assert.match(text, /No fault found[^]*Name your search[^]*Why admissible is untested/);
    assert.doesNotMatch(text, /Traceback/);
  });
});

test("prints and exceptions are text, and an exception points at its line", async () => {
  await withPage(`${ON_DISK}#tab=write`, async (page) => {
    const markup = "<img src=x onerror=alert(1)></script>";
    const source = `def search(start, target, expand):
    print("${markup} é", end="")
    raise ValueError("${markup}")`;
    await type(page, source);
    for (const button of ["#check", "#watch", "#race"]) {
      assert.ok((await press(page, button)).includes(`ValueError: ${markup}`), button);
      assert.ok((await page.innerText("#printed pre")).startsWith(`${markup} é`), button);
      assert.match(await page.innerText(".faulty-line"), /raise ValueError/);
    }
    assert.equal(await page.locator("main img").count(), 0);
    await page.click('#write-stage >> text=File "solver.py", line 3');
    await page.keyboard.type(" # here");
    assert.equal(await download(page), `${source} # here`);

    const unloadable = [
      ["x = 1\ndef search(:", /line 2[^]*SyntaxError/],
      ["import numpy", /No module named 'numpy'/],
      ["n = int(input())", /EOFError[^]*there is no input to read/],
      ["raise SystemExit", /SystemExit/],
      ["def solve(): pass", /defines no function search/],
      ["search = 3", /3 is not a function/],
      ["def search(start, target): pass", /it takes only \(start, target\)/],
    ];
    for (const [text, message] of unloadable) {
      await type(page, text);
      assert.match(await press(page, "#check"), message);
    }
  });
});

test("the worker that runs the code cannot reach even the page's own server", async () => {
  const work = async (page) => {
    await watch(page, "13", "17");
    served.length = 0;
    const canGet = (url) => {
      const request = new XMLHttpRequest();
      request.open("GET", url);
      request.send();
      return new Promise((resolve) => (request.onloadend = () => resolve(request.status !== 0)));
    };
    assert.equal(await page.workers()[0].evaluate(canGet, ON_SERVER), false);
    assert.deepEqual(served, []);
  };
  await withPage(`${ON_SERVER}#tab=write`, work, { attempted: [ON_SERVER] });
});
