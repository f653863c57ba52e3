// Lays out the panels, and keeps only the notes that concern these solvers.

const records = facts.searches.map((search, index) => new Record(search, rowsBySearch[index]));
const panels = records.map((record) => new Panel(record));
/** The expansions of the longest search. */
const last = Math.max(...records.map((record) => record.rows.length));

/** In a notebook the page has a frame to itself, and no address. */
const isInNotebook = location.href === "about:srcdoc";

/** Folds the notes away, and keeps the frame as tall as the page, so that only the notebook scrolls. */
function fitNotebook() {
  document.documentElement.classList.add("in-notebook");
  document.querySelector("footer details").open = false;
  new ResizeObserver(() => frameElement?.style.setProperty("height", `${document.documentElement.offsetHeight + 1}px`)).observe(document.body);
}

function arrange() {
  const [main, count] = [document.querySelector("main"), panels.length];
  const columns = count === 4 ? 2 : Math.min(count, 3);
  main.prepend(...panels.map((panel) => panel.element));
  main.style.setProperty("--columns", columns);
  main.style.setProperty("--rows", Math.ceil(count / columns));
  document.getElementById("scores").classList.toggle("long-names", facts.searches.some(({ name }) => name.length > 8));
  // The results take the place of a missing last panel, if there is one.
  if (count % columns === 0) main.className = count === 1 || count === 4 ? "results-beside" : "results-below";
}

function dropNeedlessNotes() {
  const below = records.filter(({ search, rows }) => search.isExact && search.ladder && !search.incomplete && rows.length < facts.floor);
  document.getElementById("below").textContent = listed(below.map((record) => record.search.name));
  const needs = {
    backward: records.some((record) => record.sides.includes(1)),
    deepens: records.some((record) => record.deepens),
    queues: records.some((record) => !record.deepens),
    outsider: facts.searches.some((search) => search.rule === null),
    bae: facts.searches.some(isBae),
    meeting: rowsBySearch.some((rows) => rows.some((row) => row.meets !== null)),
    shaded: !geometry.labelSize && geometry.cells.some((cell) => cell.radius === null),
    floor: facts.floor !== null,
    below: below.length > 0,
    informed: facts.searches.some((search) => search.heuristic),
    back: facts.searches.some((search) => isBae(search) || search.priority?.[0] === "withError"),
    rivals: records.length > 1,
    ...facts.heuristics,
  };
  for (const note of document.querySelectorAll("[data-if]")) note.hidden = !needs[note.dataset.if];
  for (const names of document.querySelectorAll("[data-users]")) {
    const users = facts.searches.filter((search) => search.heuristic === names.dataset.users);
    names.textContent = listed(users.map((search) => search.name));
  }
}

/** For each panel, the moments of its longest caption and of its end. Later captions are like the first ones. */
const wordiest = records.map((record) => {
  let [longest, moment] = [0, 0];
  for (let time = 0; time <= Math.min(record.rows.length, 2000); time++) {
    record.seek(time);
    const { length } = caption(record);
    if (length > longest) [longest, moment] = [length, time];
  }
  return [moment, record.rows.length];
});

/** Gives each text the height that the longest of its kind needs, so that the panels match and never move. */
function reserveRoom() {
  const main = document.querySelector("main");
  const heights = { heading: 0, words: 0 };
  for (const kind in heights) main.style.removeProperty(`--${kind}`);
  panels.forEach((panel, index) => {
    for (const time of wordiest[index]) {
      panel.record.seek(time);
      panel.writeWords();
      for (const kind in heights) heights[kind] = Math.max(heights[kind], panel.element.querySelector(`.${kind}`).offsetHeight);
    }
  });
  for (const kind in heights) main.style.setProperty(`--${kind}`, `${heights[kind]}px`);
}

document.title = `${facts.title} · primepath`;
document.getElementById("title").textContent = facts.title;
document.getElementById("command").textContent = facts.command;
if (isInNotebook) fitNotebook();
arrange();
dropNeedlessNotes();
