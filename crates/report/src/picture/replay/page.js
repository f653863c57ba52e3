// Lays out the panels, and keeps only the notes that concern these solvers.

const playbacks = facts.searches.map((search, index) => new Playback(search, traces[index]));
const panels = playbacks.map((playback) => new Panel(playback));
const main = findElement("main", HTMLElement);

function arrangePanels() {
  const count = panels.length;
  const columns = count === 4 ? 2 : Math.min(count, 3);
  main.prepend(...panels.map((panel) => panel.element));
  main.style.setProperty("--columns", String(columns));
  main.style.setProperty("--rows", String(Math.ceil(count / columns)));
  // If the last row of panels has a gap, the results fill it and need no class.
  if (count % columns === 0) {
    main.className = count === 1 || count === 4 ? "results-beside" : "results-below";
  }
  const hasLongName = facts.searches.some((search) => search.name.length > 8);
  findElement("#scores", HTMLElement).classList.toggle("long-names", hasLongName);
}

/** @param {Playback} playback */
function isBelowFloor({ search, trace }) {
  if (facts.floor === null || !search.isExact || !search.ladder || search.incomplete) return false;
  return trace.length < facts.floor;
}

/** Each note names in `data-if` the condition under which it is shown. */
function hideNeedlessNotes() {
  const { searches } = facts;
  /** @type {Record<string, boolean>} */
  const conditions = {
    backward: playbacks.some((playback) => playback.sides.includes(1)),
    deepens: playbacks.some((playback) => playback.deepens),
    queues: playbacks.some((playback) => !playback.deepens),
    outsider: searches.some((search) => search.rule === null),
    declared: searches.some(showsDeclaredH),
    bae: searches.some(isBae),
    meeting: traces.some((trace) => trace.some((expansion) => expansion.meets !== null)),
    shaded: !geometry.labelSize && geometry.cells.some(isShaded),
    floor: facts.floor !== null,
    below: playbacks.some(isBelowFloor),
    informed: searches.some((search) => search.heuristic !== null),
    back: searches.some(goesByHBack),
    rivals: searches.length > 1,
  };
  for (const heuristic of Object.keys(facts.heuristics)) conditions[heuristic] = true;
  for (const note of document.querySelectorAll("[data-if]")) {
    note.toggleAttribute("hidden", !conditions[note.getAttribute("data-if") ?? ""]);
  }
}

function nameSolversInNotes() {
  const below = playbacks.filter(isBelowFloor).map((playback) => playback.search.name);
  findElement("#below", HTMLElement).textContent = LIST_FORMAT.format(below);
  for (const element of document.querySelectorAll("[data-users]")) {
    const heuristic = element.getAttribute("data-users");
    const users = facts.searches.filter((search) => search.heuristic === heuristic);
    element.textContent = LIST_FORMAT.format(users.map((search) => search.name));
  }
}

/** Later captions are like the first ones, so only so many are measured. */
const MOST_CAPTIONS_MEASURED = 2000;

/** @param {Playback} playback */
function timeOfLongestCaption(playback) {
  let longest = { time: 0, length: 0 };
  for (let time = 0; time <= Math.min(playback.trace.length, MOST_CAPTIONS_MEASURED); time++) {
    playback.seek(time);
    const { length } = caption(playback);
    if (length > longest.length) longest = { time, length };
  }
  return longest.time;
}

const longestCaptionTimes = playbacks.map(timeOfLongestCaption);

/** Makes each text as tall as the tallest of its kind, so that the panels match and never move. */
function reserveRoom() {
  main.style.removeProperty("--heading");
  main.style.removeProperty("--words");
  let headingHeight = 0;
  let wordsHeight = 0;
  for (const [index, panel] of panels.entries()) {
    for (const time of [longestCaptionTimes[index], panel.playback.trace.length]) {
      panel.playback.seek(time);
      panel.writeWords();
      headingHeight = Math.max(headingHeight, panel.part(".heading").offsetHeight);
      wordsHeight = Math.max(wordsHeight, panel.part(".words").offsetHeight);
    }
  }
  main.style.setProperty("--heading", `${headingHeight}px`);
  main.style.setProperty("--words", `${wordsHeight}px`);
}

document.title = `${facts.title} · primepath`;
findElement("#title", HTMLElement).textContent = facts.title;
findElement("#command", HTMLElement).textContent = facts.command;
document.documentElement.classList.toggle("in-notebook", isInNotebook);
findElement("footer details", HTMLDetailsElement).open = !isInNotebook;
if (notebookFrame) fitNotebook(notebookFrame);
updateTheme();
arrangePanels();
hideNeedlessNotes();
nameSolversInNotes();
