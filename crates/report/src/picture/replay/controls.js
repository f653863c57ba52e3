// One clock of expansions for all the panels.

const [clock, play, speed, tip] = ["clock", "play", "speed", "tip"].map((id) => document.getElementById(id));
const RATES = [1, 3, 10, 30, 100, 300, 1000, 3000, 10000].filter((rate) => rate <= Math.max(last, 3));
/** At the automatic speed, a search would take this long if it ran alone. */
const SECONDS_A_SEARCH = 15;
/** The pending frame, while it plays. */
let frame = null;
/** The expansion that the address names. */
let bookmarked = 0;

/** @param {number} time */
function show(time) {
  clock.value = time;
  document.getElementById("time").textContent = `${clock.value} of ${counted(last, "expansion")}`;
  for (const record of records) record.seek(clock.valueAsNumber);
  showScores(records);
  for (const panel of panels) panel.writeWords();
  for (const panel of panels) panel.draw();
  showTip();
}

function showTip() {
  const panel = panels.find((panel) => panel.pointed !== undefined);
  tip.hidden = !panel;
  tip.textContent = panel?.describe() ?? "";
}

function openAddress() {
  pauseAt(Number(/^#(\d{1,15})$/.exec(location.hash)?.[1] ?? 0));
  bookmarked = clock.valueAsNumber;
}

/** Browsers limit how often the address may change, so this is not called for every frame. */
function bookmark() {
  if (!isInNotebook && bookmarked !== clock.valueAsNumber) history.replaceState(null, "", `#${clock.value}`);
  bookmarked = clock.valueAsNumber;
}

/** @returns {number} Expansions a second. The automatic speed suits the search that will finish next. */
function rate() {
  const running = records.filter((record) => !record.isFinished).map((record) => record.rows.length);
  return Number(speed.value) || Math.max(1, Math.min(last, ...running) / SECONDS_A_SEARCH);
}

/** @param {number} time */
function pauseAt(time) {
  cancelAnimationFrame(frame);
  frame = null;
  play.textContent = "Play";
  show(time);
}

function playOrPause() {
  if (frame !== null) return pauseAt(clock.valueAsNumber);
  if (clock.valueAsNumber === last) show(0);
  let [time, then] = [clock.valueAsNumber, performance.now()];
  const advance = () => {
    // A hidden tab gets no frames, and should not leap on its return.
    const now = performance.now();
    time += (Math.min(now - then, 200) / 1000) * rate();
    then = now;
    if (time >= last) return pauseAt(last);
    if (Math.floor(time) !== clock.valueAsNumber) show(Math.floor(time));
    frame = requestAnimationFrame(advance);
  };
  play.textContent = "Pause";
  advance();
}

const faster = () => (speed.value = RATES.find((other) => other > rate()) ?? RATES.at(-1));
const slower = () => (speed.value = RATES.findLast((other) => other < rate()) ?? RATES[0]);

/** @type {Object<string, () => void>} */
const KEYS = {
  " ": playOrPause,
  ArrowLeft: () => pauseAt(clock.valueAsNumber - 1),
  ArrowRight: () => pauseAt(clock.valueAsNumber + 1),
  Home: () => pauseAt(0),
  End: () => pauseAt(last),
  "+": faster,
  "=": faster,
  "-": slower,
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isForControl = event.key === " " && event.target.matches("button");
  if (event.key in KEYS && !isForControl && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    KEYS[event.key]();
  }
}

/** @param {PointerEvent | Event} event Any other than a pointer's on a canvas hides the tip. */
function onPointer(event) {
  for (const panel of panels) {
    const before = panel.pointed;
    panel.pointed = event.target === panel.plot.canvas ? panel.pick(event) : undefined;
    if (panel.pointed !== before) panel.draw();
  }
  showTip();
  if (tip.hidden) return;
  const above = event.clientY - tip.offsetHeight - 28;
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${above > 0 ? above : event.clientY + 28}px`;
}

function onResize() {
  reserveRoom();
  show(clock.valueAsNumber);
}

for (const rate of RATES) speed.add(new Option(`${rate} a second`, rate));
clock.max = last;
document.getElementById("time").style.minWidth = `${2 * String(last).length + 14}ch`;

clock.addEventListener("input", () => pauseAt(clock.valueAsNumber));
play.addEventListener("click", playOrPause);
document.getElementById("back").addEventListener("click", KEYS.ArrowLeft);
document.getElementById("on").addEventListener("click", KEYS.ArrowRight);
// After a click with the pointer, space should play, and not press that button again.
addEventListener("click", (event) => event.detail > 0 && event.target.closest("button")?.blur());
addEventListener("keydown", onKey);
for (const kind of ["pointermove", "pointerdown", "scroll"]) addEventListener(kind, onPointer);
for (const kind of ["keyup", "click", "change"]) addEventListener(kind, bookmark);
setInterval(bookmark, 500);
addEventListener("hashchange", openAddress);
addEventListener("resize", onResize);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", onResize);
reserveRoom();
openAddress();
