// The replay page in a real browser. `.ci/replay` runs this.
const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const { mkdtempSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { test } = require("node:test");
const { chromium } = require("playwright-core");

// The functions that are given to `page.evaluate` run in the page, and use these names of its own.
/* global cellOf, clock, facts, geometry, isShaded, nameOf, panels, playbacks */
/* global isOnDiagonal, primeTip, shadedCellTip, show */

const primepath = (words) =>
  execFileSync(process.env.PRIMEPATH, words.split(" "), { encoding: "utf8" });

/** Does `work` with the path of a Python file that has this text. */
async function withFile(text, work) {
  const folder = mkdtempSync(`${tmpdir()}/solver-`);
  writeFileSync(`${folder}/mine.py`, text);
  await work(`${folder}/mine.py`).finally(() => rmSync(folder, { recursive: true }));
}

/** Opens the page for these arguments. Anything in the console, or any request, fails the test. */
async function withPage(ends, { exitCode = 0, ...options }, work) {
  const folder = mkdtempSync(`${tmpdir()}/replay-`);
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  try {
    const drawn = spawnSync(
      process.env.PRIMEPATH,
      `draw ${ends} -o ${folder}/page.html`.split(" "),
    );
    assert.equal(drawn.status, exitCode, String(drawn.stderr));
    const page = await browser.newPage(options);
    const complaints = [];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error));
    page.on("request", (request) => {
      if (!/page.html$|^data:/.test(request.url())) complaints.push(request.url());
    });
    await page.goto(`file://${folder}/page.html`);
    await work(page);
    assert.deepEqual(complaints, []);
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true });
  }
}

/** Every frame of a page's one panel: its counters, its caption, and the tips of `primes`. */
const framesOf = (page, primes) =>
  page.evaluate((primes) => {
    const indices = primes.map((name) => geometry.primes.findIndex((prime) => prime.name === name));
    return playbacks[0].trace.map((_, index) => {
      show(index + 1);
      const counters = document.querySelector(".counters").textContent;
      const caption = document.querySelector(".caption").textContent;
      return { counters, caption, tips: indices.map((prime) => primeTip(playbacks[0], prime)) };
    });
  }, primes);

/** The rows of `trace`, from its table and its JSON together. */
function traceOf(words) {
  const [heading, ...lines] = primepath(`trace ${words}`).split("\n");
  const table = lines.filter((line) => /^ *\d+ {2}(start|target)/.test(line));
  const column = heading.trim().split(/ +/).indexOf("frontier");
  const objects = primepath(`trace ${words} --format json`).trim().split("\n");
  return objects.map((line, index) => ({
    ...JSON.parse(line),
    frontier: Number(table[index].trim().split(/ +/)[column]),
  }));
}

const hamming = (a, b) => [...a].filter((digit, place) => digit !== b[place]).length;
const PRIMES = [...new Set(primepath("export 4").match(/\d+/g))];

/** The lines of a tip that give a priority, each with its side. */
const prioritiesIn = (tip, sides) =>
  [...tip.matchAll(/^(?:From the (\w+): )?((?:g|h|max|2g)\b.* = .*)$/gm)].map(
    ([, side = sides[0], words]) => [side, words],
  );

const sum = (g, h) => `g + h = ${g} + ${h} = ${g + h}`;
/** For each solver, its sides and how it ranks a prime. */
const SOLVERS = {
  astar: [["start"], sum],
  "astar:from=target": [["target"], sum],
  ida: [["start"], sum],
  greedy: [["start"], (g, h) => `h = ${h}, at g = ${g}`],
  bidir: [["start", "target"], (g) => `g = ${g}`],
  nbs: [["start", "target"], sum],
  mm: [
    ["start", "target"],
    (g, h) => `max(g + h, 2g + 1) = max(${g} + ${h}, ${2 * g + 1}) = ${Math.max(g + h, 2 * g + 1)}`,
  ],
  dibbs: [
    ["start", "target"],
    (g, h, back) => `2g + h − h′ = 2 × ${g} + ${h} − ${back} = ${2 * g + h - back}`,
  ],
};

for (const [solver, [sides, rank]] of Object.entries(SOLVERS)) {
  const [from, to] = ["greedy", "ida"].includes(solver) ? ["1373", "8017"] : ["1033", "8179"];
  test(`every frame of ${solver} agrees with its trace`, () =>
    withPage(`${from} ${to} --algo ${solver}`, {}, async (page) => {
      const rows = traceOf(`${from} ${to} --algo ${solver}`);
      const frames = await framesOf(page, PRIMES);
      assert.equal(frames.length, rows.length);
      const ends = { start: [to, from], target: [from, to] };
      const ranked = (prime, side, g) => rank(g, ...ends[side].map((end) => hamming(prime, end)));
      const frontiers = { start: 1, target: 1 };
      // Worked out here from the primes that `trace` expands, and not taken from the page.
      const known = { start: new Map([[from, 0]]), target: new Map([[to, 0]]) };
      let passes = 0;
      let path = [];
      rows.forEach(({ prime, side, steps, priority, frontier, bound }, index) => {
        const { counters, caption, tips } = frames[index];
        frontiers[side] = frontier;
        passes += Number(steps === 0);
        if (bound) {
          path = [...path.slice(0, steps), prime];
          known.start = new Map(path.map((prime, g) => [prime, g]));
        }
        for (const next of PRIMES.filter((next) => hamming(prime, next) === 1)) {
          known[side].set(next, Math.min(known[side].get(next) ?? Infinity, steps + 1));
        }
        const queues =
          sides.length > 1
            ? `frontiers: start ${frontiers.start}, target ${frontiers.target}`
            : `${frontier} in the frontier`;
        assert.equal(
          counters,
          `${index + 1} expanded · ${bound ? `pass ${passes}, bound ${bound} · ${steps + 1} on its path` : queues}`,
        );
        assert.ok(
          caption
            .replace(" again (", " (")
            .includes(`xpands ${prime} (${ranked(prime, side, steps)})`),
          caption,
        );
        if (solver !== "nbs")
          assert.match(ranked(prime, side, steps), RegExp(`= ${priority}(,.*)?$`));
        assert.equal(
          caption.includes(`Starts again, with the bound raised to ${bound}`),
          Boolean(bound && index && steps === 0),
        );
        if (bound) assert.doesNotMatch(tips.join(), /Expanded/);
        PRIMES.forEach((other, at) => {
          const expected = sides
            .filter((side) => known[side].has(other))
            .map((side) => [side, ranked(other, side, known[side].get(other))]);
          assert.deepEqual(prioritiesIn(tips[at], sides), expected, tips[at]);
          assert.ok(Number(/expansion (\d+)/.exec(tips[at])?.[1] ?? 0) <= index + 1, tips[at]);
        });
      });
    }));
}

/** For each solver that states one, its rule as a key. The least key is the next to be expanded. */
const RULES = {
  astar: ({ g, h, prime }) => [g + h, -g, -prime],
  mm: ({ g, h, back, prime, side }) => [Math.max(g + h, 2 * g + 1), side, -g, h, back, -prime],
  dibbs: ({ g, h, back, prime, side }, turn) => [+(side !== turn), 2 * g + h - back, -g, h, -prime],
};
const byKey = (a, b) => a.map((value, at) => value - b[at]).find((it) => it !== 0) ?? 0;

/** The open primes before each expansion of a trace, worked out from the primes alone. */
function openLists(rows, ends) {
  const known = ends.map((end) => new Map([[end, 0]]));
  const closed = [new Set(), new Set()];
  return rows.map(({ prime, side: sideName, steps }) => {
    const open = [0, 1].flatMap((side) =>
      [...known[side]]
        .filter(([prime]) => !closed[side].has(prime))
        .map(([prime, g]) => {
          const [h, back] = [ends[1 - side], ends[side]].map((end) => hamming(prime, end));
          return { prime, side, g, h, back };
        }),
    );
    const side = sideName === "start" ? 0 : 1;
    closed[side].add(prime);
    for (const next of PRIMES.filter((next) => hamming(prime, next) === 1)) {
      known[side].set(next, Math.min(known[side].get(next) ?? Infinity, steps + 1));
    }
    return open;
  });
}

const PAIRS = [
  ["1033", "8179"],
  ["1373", "8017"],
];

test("the rules for ties decide every expansion", () => {
  for (const ends of PAIRS) {
    for (const [solver, key] of Object.entries(RULES)) {
      const rows = traceOf(`${ends.join(" ")} --algo ${solver}`);
      openLists(rows, ends).forEach((open, index) => {
        if (solver === "astar") open = open.filter(({ side }) => side === 0);
        const [first] = open.sort((a, b) => byKey(key(a, index % 2), key(b, index % 2)));
        assert.equal(rows[index].prime, first.prime, `${solver}, expansion ${index + 1}`);
      });
    }
  }
});

test("nbs names the partner and the value of the best pair", async () => {
  for (const ends of PAIRS) {
    const words = `${ends.join(" ")} --algo nbs`;
    const rows = traceOf(words);
    const lists = openLists(rows, ends);
    await withPage(words, {}, async (page) => {
      const frames = await framesOf(page, []);
      for (let index = 0; index < rows.length; index += 2) {
        const [us, vs] = [0, 1].map((side) => lists[index].filter((it) => it.side === side));
        const value = (u, v) => Math.max(u.g + u.h, v.g + v.h, u.g + 1 + v.g);
        const least = Math.min(...us.map((u) => Math.min(...vs.map((v) => value(u, v)))));
        const key = ({ g, h, back, prime }) => [g, h, back, -prime];
        const pair = [us, vs].map(
          (open) =>
            open.filter(({ g, h }) => g + h <= least).sort((a, b) => byKey(key(a), key(b)))[0],
        );
        for (const side of [0, 1]) {
          assert.equal(rows[index + side].prime, pair[side].prime);
          const partner = pair[1 - side].prime;
          assert.match(
            frames[index + side].caption,
            RegExp(`partner is ${partner}, .*\\) = ${least}:`),
          );
        }
      }
    });
  }
});

test("every frame of bae and of dfs has the steps and the frontier of its trace", async () => {
  for (const words of ["1033 8179 --algo bae", "1373 8017 --algo dfs"]) {
    await withPage(words, {}, async (page) => {
      const frames = await framesOf(page, []);
      traceOf(words).forEach(({ prime, side, steps, frontier }, index) => {
        assert.match(
          frames[index].counters,
          RegExp(`${side} ${frontier}\\b| ${frontier} in the frontier`),
        );
        assert.ok(
          frames[index].caption.includes(`xpands ${prime} (g = ${steps}`),
          frames[index].caption,
        );
      });
    });
  }
});

for (const ends of ["11 97", "1033 8179", "2 2", "440497 995833", "--base 16 101 fd3"]) {
  test(`the last frame of ${ends} has the solvers' counters, and fits a projector`, () =>
    withPage(ends, { viewport: { width: 1280, height: 720 } }, async (page) => {
      const places = () =>
        page
          .locator("canvas, aside")
          .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
      const before = await places();
      await page.keyboard.press("End");
      assert.deepEqual(await places(), before);
      assert.ok(
        await page.evaluate(
          () => document.querySelector("main").getBoundingClientRect().bottom < innerHeight + 1,
        ),
      );
      const sections = await page.locator("section").allInnerTexts();
      const scores = await page.locator("#scores tr").allInnerTexts();
      const { solvers } = JSON.parse(primepath(`--format json ${ends}`));
      assert.equal(sections.length, solvers.length);
      solvers.forEach(({ name, steps, expanded, tested, stored }, index) => {
        assert.match(
          sections[index],
          RegExp(
            `^${name}:.*\\s${expanded} expanded.*Done in ${steps} step.*\\(${tested} tested, ${stored} stored`,
            "s",
          ),
        );
        assert.match(scores[index], RegExp(`^${name}\\t${expanded}\\t[\\d.]*\\t${steps}$`));
      });
    }));
}

test("the end names the winner, the floor and a ladder that is too long", () =>
  withPage("1373 8017 --algo astar,greedy,bidir,astar:h=zero", {}, async (page) => {
    await page.keyboard.press("End");
    assert.deepEqual(await page.locator(".winner, .floor").allInnerTexts(), [
      "bidir\t76\t1.3\t7",
      "floor\t60\t\t7",
    ]);
    const text = await page.innerText("body");
    assert.match(text, /Done in 9 steps, but the fewest is 7/);
    assert.match(text, /\(g \+ h = 6 \+ 0 = 6\)/);
    assert.doesNotMatch(text, /bae|mod 3|deepening/);
    const tops = await page
      .locator("canvas")
      .evaluateAll((all) => all.map((canvas) => canvas.offsetTop));
    assert.ok(tops[0] === tops[1] && tops[1] < tops[2] && tops[2] === tops[3]);
  }));

test("a stopped solver names its limit", () =>
  withPage("88259 99721 --algo astar,dijkstra --max-memory 2M", {}, async (page) => {
    await page.keyboard.press("End");
    assert.match(await page.innerText("main"), /Stopped .*: the memory limit of/);
  }));

test("the address follows the slider, and a reload keeps the frame", () =>
  withPage("1033 8179 --algo bfs,astar", {}, async (page) => {
    await page.fill("#clock", "55");
    await page.waitForURL(/#55$/);
    await page.reload();
    assert.equal(await page.inputValue("#clock"), "55");
    await page.evaluate(() => (location.hash = "9999"));
    await page.waitForFunction(() => clock.value === "704");
  }));

test("it waits to be started, and every control works", () =>
  withPage("1033 8179 --algo bfs,astar", {}, async (page) => {
    const time = async () => Number(await page.inputValue("#clock"));
    const picture = () =>
      page
        .locator("canvas")
        .first()
        .evaluate((canvas) => canvas.toDataURL());
    await page.waitForTimeout(500);
    const first = await picture();
    for (const [act, expected] of [
      [() => {}, 0],
      [() => page.click("#on"), 1],
      [() => page.keyboard.press("ArrowRight"), 2],
      [() => page.click("#back"), 1],
      [() => page.keyboard.press("End"), 704],
      [() => page.fill("#clock", "100"), 100],
      [() => page.keyboard.press("ArrowLeft"), 99],
    ]) {
      await act();
      assert.equal(await time(), expected);
    }
    const stories = await page.locator(".words").allInnerTexts();
    assert.ok(!stories[0].includes("Done") && stories[1].includes("Done in 6 steps"), stories);
    assert.notEqual(await picture(), first);

    await page.click("#on");
    await page.keyboard.press("-");
    assert.equal(await page.inputValue("#speed"), "30");
    await page.keyboard.press(" ");
    await page.waitForFunction(() => document.getElementById("clock").value > 105);
    await page.click("#play");
    const paused = await time();
    await page.waitForTimeout(300);
    assert.equal(await time(), paused);
    await page.keyboard.press("Home");
    assert.equal(await picture(), first);
  }));

test("a plot with no width or height causes no error", async () => {
  for (const ends of ["1033 8179", "11 97"]) {
    await withPage(
      `${ends} --algo astar`,
      { viewport: { width: 50, height: 400 } },
      async (page) => {
        await page.keyboard.press("End");
        assert.match(await page.innerText(".ending"), /Done in \d steps/);
        await page.evaluate(() => {
          document.body.style.display = "none";
          dispatchEvent(new Event("resize"));
        });
      },
    );
  }
});

test("the page follows the system's theme", () =>
  withPage("11 97 --algo astar", { colorScheme: "dark" }, async (page) => {
    const hasPaper = (colour) => getComputedStyle(document.body).backgroundColor === colour;
    assert.ok(await page.evaluate(hasPaper, "rgb(18, 22, 28)"));
    await page.emulateMedia({ colorScheme: "light" });
    await page.waitForFunction(hasPaper, "rgb(255, 255, 255)");
  }));

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: "dark" };

const dotsOf = (page) =>
  page.evaluate(() =>
    geometry.primes
      .map(({ name }, prime) => {
        const { x, y } = panels[0].plot.position(prime);
        const radius = panels[0].plot.dotRadius(prime);
        return { name, x, y, radius, isLarge: isOnDiagonal(cellOf(prime)) };
      })
      .filter((dot) => dot.radius > 0),
  );

test("a finger on a dot beside the ladder picks that dot", () =>
  withPage("1033 8179 --algo astar", PHONE, async (page) => {
    await page.keyboard.press("End");
    const dots = (await dotsOf(page)).filter((dot) => dot.isLarge);
    assert.ok(dots.length >= 20);
    for (const { name, x, y } of dots) {
      await page.locator("canvas").tap({ position: { x, y } });
      assert.match(await page.innerText("#tip"), RegExp(`^${name},`));
    }
  }));

test("a finger within 5 pixels of a large dot picks the nearest large dot", () =>
  withPage("1033 8179 --algo astar", PHONE, async (page) => {
    await page.keyboard.press("End");
    const large = (await dotsOf(page)).filter((dot) => dot.isLarge);
    for (const { x, y } of large) {
      for (let angle = 0; angle < 6; angle++) {
        const tap = { offsetX: x + 5 * Math.cos(angle), offsetY: y + 5 * Math.sin(angle) };
        const distance = (dot) => Math.hypot(dot.x - tap.offsetX, dot.y - tap.offsetY);
        const [nearest] = large.toSorted((a, b) => distance(a) - distance(b));
        const pick = (tap) => nameOf(panels[0].pick({ ...tap, pointerType: "touch" }));
        assert.equal(await page.evaluate(pick, tap), nearest.name);
      }
    }
  }));

test("on a phone the controls fit a finger, and a tip covers none of the plot", () =>
  withPage("1033 8179 --algo bidir,astar", PHONE, async (page) => {
    for (const control of await page.locator("button, select, input").all()) {
      const { width, height } = await control.boundingBox();
      assert.ok(width >= 44 && height >= 44, `${width} × ${height}`);
    }
    await page.keyboard.press("End");
    const dots = (await dotsOf(page)).filter((dot) => dot.isLarge);
    for (const canvas of await page.locator("canvas").all()) {
      await canvas.scrollIntoViewIfNeeded();
      for (const { x, y } of [dots[0], dots[9], dots.at(-1)]) {
        await canvas.tap({ position: { x, y } });
        const [plot, tip] = [await canvas.boundingBox(), await page.locator("#tip").boundingBox()];
        assert.ok(tip.y >= plot.y + plot.height - 1 || tip.y + tip.height <= plot.y + 1);
        assert.ok(tip.y >= 0 && tip.y + tip.height <= PHONE.viewport.height);
      }
    }
  }));

test("dijkstra ends by taking the target, and the page names its command", () =>
  withPage("1033 8179 --algo dijkstra,bfs,bae", {}, async (page) => {
    await page.keyboard.press("End");
    const endings = await page.locator(".ending").allInnerTexts();
    assert.deepEqual(
      endings.map((ending) => ending.includes("takes the target")),
      [true, false, false],
    );
    assert.match(
      await page.evaluate(() => primeTip(playbacks[0], facts.ends[1])),
      /Taken from the frontier/,
    );
    assert.equal(
      await page.innerText("#command"),
      "primepath draw 1033 8179 --algo dijkstra,bfs,bae -o page.html",
    );
  }));

const WRONG_DIGITS = "sum(a != b for a, b in zip(str(prime), str(target)))";
const heuristicFile = (value) => `def heuristic(prime, target): return ${value}\n`;

test("a student's heuristic is the one that is shown, with all its digits", async () => {
  for (const [value, caption] of [
    [`${WRONG_DIGITS} / 2`, "Expands 17 (g + h = 1 + 0.5 = 1.5)"],
    ["7153146 * (prime != target)", "Expands 71 (g + h = 1 + 7153146 = 7153147)"],
    ["1234567890123.5 * (prime != target)", "(g + h = 1 + 1234567890123.5 = 1234567890124.5)"],
  ]) {
    await withFile(heuristicFile(value), (file) =>
      withPage(`11 97 --algo astar:h=${file}:inexact`, {}, async (page) => {
        const frames = await framesOf(page, []);
        assert.ok(frames[1].caption.includes(caption), frames[1].caption);
      }),
    );
  }
});

test("a declared heuristic is shown toward each side's goal, for open primes too", () => {
  const search = `def search(start, target, expand):
    expand(start), expand(target)
    return [11, 17, 97]`;
  return withFile(heuristicFile("target + 0.5") + search, (file) =>
    withPage(`11 97 --algo ${file}`, {}, async (page) => {
      const frames = await framesOf(page, ["13"]);
      assert.match(frames[0].tips[0], /g \+ h = 1 \+ 97.5 = 98.5\nIn the frontier/);
      assert.match(frames[1].caption, /expands 97 \(g \+ h = 0 \+ 11.5 = 11.5\)/);
      assert.match(await page.innerText("section .rule"), /the heuristic that it declares/);
    }),
  );
});

const PATCHY = heuristicFile(`${WRONG_DIGITS} * (prime % 4 == 1)`);

test("a prime that is opened again is in the frontier, and says when it was expanded", () =>
  withFile(PATCHY, (file) =>
    withPage(`1033 8179 --algo astar:h=${file}`, {}, async (page) => {
      const rows = traceOf(`1033 8179 --algo astar:h=${file}`);
      const frames = await framesOf(page, ["8087"]);
      const before = rows.findIndex((row) => row.prime === "8087");
      const then = `Expanded before at expansion ${before + 1}, with g = ${rows[before].steps}`;
      assert.match(frames[392].tips[0], RegExp(`In the frontier again since .*\n${then}`));
      assert.ok(frames.some(({ caption }) => caption.includes("It opens 8087 again.")));
      rows.forEach(({ frontier }, index) => {
        assert.ok(frames[index].counters.endsWith(` ${frontier} in the frontier`));
      });
      const drawnOpen = await page.evaluate(() => {
        show(393);
        const states = geometry.primes.map((_, prime) => playbacks[0].state(prime));
        return states.filter((state) => state === "forward-frontier").length;
      });
      assert.equal(drawnOpen, rows[392].frontier);
    }),
  ));

test("a solver from outside has opened a prime again only if it expands it again", async () => {
  for (const [more, status] of [
    [", 19", /In the frontier again since expansion 5\nExpanded before at expansion 4, with g = 3/],
    ["", /g = 2\nExpanded at expansion 4, with g = 3\nA shorter way came later/],
  ]) {
    const search = `def search(start, target, expand):
    for prime in 37, 31, 11, 19, 17${more}: expand(prime)
    return [37, 17, 19, 29]`;
    await withFile(search, (file) =>
      withPage(`37 29 --algo ${file}`, {}, async (page) => {
        assert.match((await framesOf(page, ["19"]))[4].tips[0], status);
      }),
    );
  }
});

test("a failure has a subject and a colour of its own, and panels follow --algo", () =>
  withFile("def search(start, target, expand): return 1 / 0", (file) =>
    withPage(`11 97 --algo nbs,${file},astar,bfs`, { exitCode: 4 }, async (page) => {
      await page.keyboard.press("End");
      const names = (await page.locator("h2").allInnerTexts()).map((it) => it.split(":")[0]);
      assert.deepEqual(names, ["nbs", file, "astar", "bfs"]);
      const endings = page.locator(".ending");
      assert.match(await endings.nth(1).innerText(), /mine.py raised ZeroDivisionError/);
      const colours = await endings.evaluateAll((all) =>
        all.map((it) => getComputedStyle(it).color),
      );
      assert.ok(colours[0] === colours[2] && colours[0] !== colours[1], colours);
    }),
  ));

test("a search that goes round and round is replayed only in part", () =>
  withFile("def search(start, target, expand):\n    while True: expand(start)", (file) =>
    withPage(`11 97 --algo ${file},astar --max-memory 60M`, {}, async (page) => {
      await page.keyboard.press("End");
      assert.equal(await page.inputValue("#clock"), "80000");
      assert.match(await page.innerText(".ending.failed"), /Only its first 80000 expansions/);
    }),
  ));

test("the name that is nearest to the latest expansion's ring is its own", () =>
  withPage("1033 8179 --algo bfs,astar", PHONE, async (page) => {
    const mislabelled = await page.evaluate(() => {
      const faults = [];
      for (const { plot, playback } of panels) {
        let drawn = [];
        plot.pen.strokeText = (name, x, y) => drawn.push({ name, x, y });
        for (let time = 1; time <= playback.trace.length; time++) {
          drawn = [];
          show(time);
          const ring = plot.position(playback.latest.prime);
          const ringed = [playback.latest.prime, playback.meeting].filter((it) => it !== null);
          const others = drawn.filter(({ name }) => !ringed.map(nameOf).includes(name));
          const isBeside = ({ x, y }) => Math.abs(x - ring.x) < 24 && Math.abs(y - ring.y) < 16;
          if (drawn[0].name !== nameOf(ringed[0]) || others.some(isBeside)) faults.push(time);
        }
      }
      return faults;
    });
    assert.deepEqual(mislabelled, []);
  }));

test("the shaded cells' tips count every expansion outside the dots", () =>
  withPage("440497 995833 --algo bidir", {}, async (page) => {
    await page.keyboard.press("End");
    const [tips, expected] = await page.evaluate(() => [
      geometry.cells.filter(isShaded).map((cell) => shadedCellTip(playbacks[0], cell)),
      playbacks[0].trace.filter((row) => isShaded(cellOf(row.prime))).length,
    ]);
    assert.ok(expected > 0);
    assert.equal(
      tips.reduce((sum, tip) => sum + Number(/has expanded (\d+) so far/.exec(tip)[1]), 0),
      expected,
    );
  }));

for (const [ends, time] of [
  ["1033 8179 --algo astar", 55],
  ["440497 995833 --algo bfs", 20000],
]) {
  test(`on a phone ${ends} fits, and a tap inside the ring gives the ringed prime, unless another dot claims it`, () =>
    withPage(ends, PHONE, async (page) => {
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await page.fill("#clock", String(time));
      const { name, x, y } = await page.evaluate(() => {
        const { prime } = playbacks[0].latest;
        return { name: nameOf(prime), ...panels[0].plot.position(prime) };
      });
      const picture = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
      const unmarked = await picture();
      const dots = await dotsOf(page);
      for (let angle = 0; angle < 6; angle++) {
        const position = { x: x + 7 * Math.cos(angle), y: y + 7 * Math.sin(angle) };
        // A large dot wins whenever it is the nearer.
        const reach = (dot) => (dot.isLarge && dot.name !== name ? 8 : dot.radius + 1);
        if (dots.some((dot) => Math.hypot(dot.x - position.x, dot.y - position.y) < reach(dot)))
          continue;
        await page.locator("canvas").tap({ position });
        assert.match(
          await page.innerText("#tip"),
          RegExp(`^${name},.*Expanded at expansion ${time}\n\nIn truth: `, "s"),
        );
      }
      assert.notEqual(await picture(), unmarked);
    }));
}
