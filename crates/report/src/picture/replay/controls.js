// One clock for all the panels, and the keys, buttons and pointer. Time is counted in expansions.

const clock = findElement("#clock", HTMLInputElement);
const clockLabel = findElement("#time", HTMLOutputElement);
const playButton = findElement("#play", HTMLButtonElement);
const speedMenu = findElement("#speed", HTMLSelectElement);
const tip = findElement("#tip", HTMLElement);

/** The expansions of the longest search. */
const endTime = Math.max(...traces.map((trace) => trace.length));
/** In expansions a second. */
const SPEEDS = [1, 3, 10, 30, 100, 300, 1000, 3000, 10000].filter(
  (speed) => speed <= Math.max(endTime, 3),
);
/** At the automatic speed, a search would take this long if it ran alone. */
const SECONDS_A_SEARCH = 15;
/** A hidden tab gets no frames, and should not leap ahead on its return. */
const LONGEST_FRAME_MS = 200;

/** @type {number | null} This is null while the replay is paused. */
let pendingFrame = null;
/** The time that the address names. */
let bookmarkedTime = 0;

/** @param {number} time The slider keeps it between 0 and the end. */
function show(time) {
  clock.value = String(time);
  clockLabel.textContent = `${clock.value} of ${counted(endTime, "expansion")}`;
  for (const playback of playbacks) playback.seek(clock.valueAsNumber);
  showScores(playbacks);
  // A canvas fits itself to the room that the words leave, so all the words come first.
  for (const panel of panels) panel.writeWords();
  for (const panel of panels) panel.draw();
  showTip();
}

function showTip() {
  const pointedPanel = panels.find((panel) => panel.pointed !== undefined);
  tip.hidden = !pointedPanel;
  tip.textContent = pointedPanel?.tipText ?? "";
}

function openAddress() {
  const match = /^#(\d{1,15})$/.exec(location.hash);
  pauseAt(match ? Number(match[1]) : 0);
  bookmarkedTime = clock.valueAsNumber;
}

/** Browsers limit how often the address may change, so this is not called for every frame. */
function bookmark() {
  if (isInNotebook || bookmarkedTime === clock.valueAsNumber) return;
  history.replaceState(null, "", `#${clock.value}`);
  bookmarkedTime = clock.valueAsNumber;
}

/** The menu's 0 stands for the automatic speed, which suits the search that will finish next. */
function currentSpeed() {
  const chosen = Number(speedMenu.value);
  if (chosen > 0) return chosen;
  const running = playbacks.filter((playback) => !playback.isFinished);
  const nextEnd = Math.min(endTime, ...running.map((playback) => playback.trace.length));
  return Math.max(1, nextEnd / SECONDS_A_SEARCH);
}

function speedUp() {
  speedMenu.value = String(SPEEDS.find((speed) => speed > currentSpeed()) ?? SPEEDS.at(-1));
}

function slowDown() {
  speedMenu.value = String(SPEEDS.findLast((speed) => speed < currentSpeed()) ?? SPEEDS[0]);
}

/** @param {number} time */
function pauseAt(time) {
  if (pendingFrame !== null) cancelAnimationFrame(pendingFrame);
  pendingFrame = null;
  playButton.textContent = "Play";
  show(time);
}

function play() {
  if (clock.valueAsNumber === endTime) show(0);
  let time = clock.valueAsNumber;
  let lastFrameMs = performance.now();

  function onFrame() {
    const nowMs = performance.now();
    const seconds = Math.min(nowMs - lastFrameMs, LONGEST_FRAME_MS) / 1000;
    lastFrameMs = nowMs;
    time += seconds * currentSpeed();
    if (time >= endTime) {
      pauseAt(endTime);
      return;
    }
    if (Math.floor(time) !== clock.valueAsNumber) show(Math.floor(time));
    pendingFrame = requestAnimationFrame(onFrame);
  }

  playButton.textContent = "Pause";
  onFrame();
}

function playOrPause() {
  if (pendingFrame === null) play();
  else pauseAt(clock.valueAsNumber);
}

const stepBack = () => pauseAt(clock.valueAsNumber - 1);
const stepOn = () => pauseAt(clock.valueAsNumber + 1);

const KEYS = new Map([
  [" ", playOrPause],
  ["ArrowLeft", stepBack],
  ["ArrowRight", stepOn],
  ["Home", () => pauseAt(0)],
  ["End", () => pauseAt(endTime)],
  ["+", speedUp],
  ["=", speedUp],
  ["-", slowDown],
]);

/** @param {KeyboardEvent} event */
function onKey(event) {
  const action = KEYS.get(event.key);
  if (!action || event.ctrlKey || event.metaKey || event.altKey) {
    passKeyToNotebook(event);
    return;
  }
  // Space presses the button that has the focus.
  if (event.key === " " && event.target instanceof HTMLButtonElement) return;
  event.preventDefault();
  action();
}

/**
 * After a click with the pointer, space should play, and not press that button again.
 * @param {MouseEvent} event
 */
function blurClickedButton(event) {
  const isFromPointer = event.detail > 0;
  if (isFromPointer && event.target instanceof HTMLButtonElement) event.target.blur();
}

/** @param {Event} event Any but a pointer's on a canvas hides the tip. */
function updateTip(event) {
  const pointer = event instanceof PointerEvent ? event : null;
  for (const panel of panels) {
    const before = panel.pointed;
    panel.pointed = pointer?.target === panel.plot.canvas ? panel.pick(pointer) : undefined;
    if (panel.pointed !== before) panel.draw();
  }
  showTip();
  if (pointer && !tip.hidden) placeTip(pointer);
}

/**
 * Puts the tip above what it must not cover, or below that if there is no room. That is the
 * pointer of a mouse. Under a finger it is the whole plot, which is small on a phone.
 * @param {PointerEvent} pointer
 */
function placeTip({ clientX, clientY, pointerType, target }) {
  let clear = { top: clientY - 28, bottom: clientY + 28 };
  if (pointerType === "touch" && target instanceof Element) clear = target.getBoundingClientRect();
  const left = Math.min(clientX + 12, innerWidth - tip.offsetWidth - 20);
  const above = clear.top - tip.offsetHeight;
  const below = Math.min(clear.bottom, innerHeight - tip.offsetHeight);
  const hasRoomBelow = below === clear.bottom;
  // The controls are above a plot, so there the tip goes below if it can.
  const goesAbove = above > 0 && !(pointerType === "touch" && hasRoomBelow);
  tip.style.left = `${Math.max(0, left)}px`;
  tip.style.top = `${goesAbove ? above : below}px`;
}

function redraw() {
  reserveRoom();
  show(clock.valueAsNumber);
}

for (const speed of SPEEDS) speedMenu.add(new Option(`${speed} a second`, String(speed)));
clock.max = String(endTime);
// The label has room for its longest text, so that the slider keeps its width.
clockLabel.style.minWidth = `${2 * String(endTime).length + 14}ch`;

clock.addEventListener("input", () => pauseAt(clock.valueAsNumber));
playButton.addEventListener("click", playOrPause);
findElement("#back", HTMLButtonElement).addEventListener("click", stepBack);
findElement("#on", HTMLButtonElement).addEventListener("click", stepOn);
addEventListener("click", blurClickedButton);
addEventListener("keydown", onKey);
for (const kind of ["pointermove", "pointerdown", "scroll"]) addEventListener(kind, updateTip);
for (const kind of ["keyup", "click", "change"]) addEventListener(kind, bookmark);
setInterval(bookmark, 500);
addEventListener("hashchange", openAddress);
addEventListener("resize", redraw);
// A notebook sends no event when its theme changes.
setInterval(() => updateTheme() && redraw(), 250);
reserveRoom();
openAddress();
