import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { PRESETS, SETTINGS } from "../src/choices.js";
import { ON_DISK, ON_SERVER, PAGE, command, commandJson, counts, folder } from "./support.js";
import { idle, press, raceCounts, read, replay, replayData, served } from "./support.js";
import { watch, withPage } from "./support.js";

const EVERY_SOLVER = [
  ..."bfs bidir dijkstra astar bae dfs greedy iddfs ida mm nbs dibbs".split(" "),
  ...Object.keys(SETTINGS),
].join(",");

async function assertReplayIsTheCommands(page, { from, to, solvers }) {
  command(`draw ${from} ${to} --algo ${solvers} -o replay.html`);
  const shown = await page.getAttribute("iframe", "srcdoc");
  assert.deepEqual(replayData(shown), replayData(read(`${folder}/replay.html`)));
}

for (const [place, url] of Object.entries({ "a disk": ON_DISK, "a server": ON_SERVER })) {
  test(`from ${place}, a replay plays, and replays and races are the command's`, async () => {
    await withPage(url, async (page) => {
      const frame = await replay(page);
      await frame.waitForFunction(() => document.querySelector("#clock").valueAsNumber > 2);

      await page.click("#variants summary");
      for (const box of await page.locator("#solvers .chip:visible").all()) await box.check();
      await watch(page, "1033", "1879");
      await assertReplayIsTheCommands(page, { from: 1033, to: 1879, solvers: EVERY_SOLVER });
      await press(page, "#race");
      assert.deepEqual(await counts(page), raceCounts(`--digits 4 --algo ${EVERY_SOLVER}`));
    });
    assert.deepEqual(served.splice(0), url === ON_SERVER ? ["/course/primepath.html"] : []);
  });
}

test("races of longer primes are the command's, although the page is a 32-bit build", async () => {
  await withPage(ON_DISK, async (page) => {
    for (const [solvers, digits] of [
      ["bfs,bidir,dijkstra,dfs,ida,mm,nbs", 6],
      ["astar,bae,dibbs", 10],
    ]) {
      await page.goto(`${ON_DISK}#solvers=${solvers}&race=${digits}`);
      await page.waitForSelector(`text=pairs of ${digits} digits`);
      assert.deepEqual(await counts(page), raceCounts(`--digits ${digits} --algo ${solvers}`));
    }
  });
});

test("each preset's point is true", async () => {
  const outcomes = PRESETS.map(({ from, to, solvers }) => {
    const outcome = commandJson(`${from} ${to} --algo ${solvers}`);
    return Object.fromEntries(outcome.solvers.map((solver) => [solver.name, solver]));
  });
  const [first, shines, twoEnds, fooled, cutOff] = outcomes;
  const numbers = (index) => PRESETS[index].point.match(/\d+/g).map(Number);
  assert.ok(first.bfs.expanded > 10 * first.astar.expanded);
  assert.deepEqual(numbers(1), [shines.astar.steps, shines.bfs.expanded]);
  assert.equal(shines.astar.expanded, shines.astar.steps);
  assert.deepEqual(numbers(2), [6983, twoEnds.bidir.expanded, twoEnds.astar.expanded]);
  assert.deepEqual(numbers(3), [fooled.greedy.steps, fooled.astar.steps]);
  assert.ok(cutOff.bidir.expanded < 3 && cutOff.bfs.expanded > 68_000);
  assert.equal(cutOff.astar.expanded, cutOff.bfs.expanded);
});

test("without WebAssembly, a sentence says so, and the presets still work", async () => {
  const work = async (page) => {
    assert.match(await page.innerText("#failure:visible"), /cannot run the page’s Python/);
    for (const preset of PRESETS) {
      const text = await press(page, `#presets >> text=${preset.title}`);
      assert.ok(text.includes(preset.point));
      if (preset.title === "No ladder") assert.match(text, /294001 has no prime neighbour/);
      else await assertReplayIsTheCommands(page, preset);
    }
    assert.match(await watch(page, "1033", "8179"), /cannot run the page’s Python/);
  };
  await withPage(ON_DISK, work, { script: "delete globalThis.WebAssembly" });
});

test("a browser that cannot parse the script, and a file cut short, each get a sentence", async () => {
  const whole = read(PAGE);
  const damaged = [
    [whole.replace(/<script>\s*/, "<script>throw 0;"), "#too-old", /cannot run the page/],
    [whole.slice(0, 5e6), "#failure", /incomplete/],
  ];
  for (const [text, selector, sentence] of damaged) {
    writeFileSync(`${folder}/damaged.html`, text);
    const work = async (page) =>
      assert.match(await page.innerText(`${selector}:visible`), sentence);
    const script = "addEventListener('error', (event) => event.preventDefault())";
    await withPage(pathToFileURL(`${folder}/damaged.html`).href, work, { script });
  }
});

test("bad input names its cause, as text", async () => {
  await withPage(ON_DISK, async (page) => {
    const cases = [
      ["1001", /1001 is not prime \(7 × 143\); the nearest primes are 997 and 1009/],
      ["", /Type a prime in both/],
      ["0103", /starts with 0/],
      ["1,03", /“1,03” is not a prime/],
      ["<b>7</b>", /“<b>7<\/b>” is not a prime/],
      ["9".repeat(30), /19 digits/],
      ["13", /There is no ladder: 13 and 8179 differ in length/],
      [" 1,033 ", /has 6 steps/],
    ];
    for (const [from, message] of cases) assert.match(await watch(page, from, "8179"), message);
  });
});

test("a long pair has the command's ladder and counts, and a slow solver drops out", async () => {
  const ends = "6235920530161998547 1356880479361603561";
  const [from, to] = ends.split(" ");
  await withPage(`${ON_DISK}#from=${from}&to=${to}&solvers=bfs,bae`, async (page) => {
    await idle(page);
    const { ladder, solvers } = commandJson(`${ends} --algo bae`);
    assert.deepEqual(await page.locator(".prime").allInnerTexts(), ladder);
    const [{ expanded, steps, tested, stored }] = solvers;
    assert.deepEqual(await counts(page), { bfs: [], bae: [expanded, steps, tested, stored] });
    assert.match(await page.innerText(".excuse"), /did not finish/);
  });
});

test("a link opens the same view, and a race is offered only where it is quick", async () => {
  await withPage(ON_DISK, async (page) => {
    await page.selectOption("#random-digits", "5");
    await press(page, "#random");
    const ladder = await page.innerText(".answer");
    assert.match(await page.inputValue("#from"), /^\d{5}$/);
    await page.reload();
    await idle(page);
    assert.equal(await page.innerText(".answer"), ladder);

    await page.goto(`${ON_DISK}#solvers=bfs,astar:weight=3&race=19`);
    await page.waitForSelector(".counts");
    assert.deepEqual(await counts(page), raceCounts("--digits 5 --algo bfs,astar:weight=3"));
    await page.goBack();
    assert.equal(await page.innerText(".answer"), ladder);

    await page.goto(`${ON_DISK}#solvers=<img/src=x>`);
    assert.match(await page.innerText("#explore-stage .message"), /<img\/src=x>/);
  });
});

test("it fits a projector and a phone, in light and in dark", async () => {
  const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await withPage(ON_DISK, async (page) => {
    const floor = await (await replay(page)).locator("tr.floor").boundingBox();
    assert.ok(floor.y + floor.height <= 720);
  });
  const onPhone = async (page) => {
    assert.ok(await (await replay(page)).locator("html.dark").count());
    assert.equal(await overflow(page), 0);
    await press(page, "#race");
    assert.equal(await overflow(page), 0);
    await page.click("#write-tab");
    await press(page, "#check");
    assert.equal(await overflow(page), 0);
  };
  const viewport = { width: 360, height: 740 };
  await withPage(ON_DISK, onPhone, { viewport, hasTouch: true, colorScheme: "dark" });
});

test("the file is small, has its licences, and names no home folder", () => {
  assert.ok(statSync(PAGE).size < 20e6);
  const licences = /<details id="licences">.*?<\/details>/s.exec(read(PAGE))[0];
  const names = [
    "Mozilla Public License",
    "PYTHON SOFTWARE FOUNDATION",
    "@codemirror/view",
    "pyo3",
  ];
  for (const name of names) assert.ok(licences.includes(name), name);
  const packed = /data-file="primepath\/_native.so">([^<]*)/.exec(read(PAGE))[1];
  assert.ok(!gunzipSync(Buffer.from(packed, "base64")).includes(homedir()));
});
