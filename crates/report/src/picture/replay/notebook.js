// Living in a notebook's frame: its height, its theme and its keys.

/** In a notebook the page has a frame to itself, and no address. */
const isInNotebook = location.href === "about:srcdoc";
/** That frame. It is null too if the notebook does not let the page reach it. */
const notebookFrame = isInNotebook ? /** @type {HTMLElement | null} */ (frameElement) : null;

/** The keys that the page's own controls need, when one of them has the focus. */
const CONTROL_KEYS = ["Enter", " ", "ArrowUp", "ArrowDown", "PageUp", "PageDown"];
/** These move the focus, or only begin a shortcut. */
const UNSENT_KEYS = ["Tab", "Shift", "Control", "Alt", "Meta"];

/**
 * Keeps the frame as tall as the page, so that only the notebook scrolls.
 * @param {HTMLElement} frame
 */
function fitNotebook(frame) {
  const root = document.documentElement;
  const fitFrame = () => frame.style.setProperty("height", `${root.offsetHeight + 1}px`);
  new ResizeObserver(fitFrame).observe(document.body);
}

/** Each kind of notebook names its themes in its own way, but a dark one always has pale text. */
function prefersDark() {
  const textColour = notebookFrame ? getComputedStyle(notebookFrame).color : "";
  const channels = /^rgba?\((\d+), (\d+), (\d+)/.exec(textColour);
  if (!channels) return matchMedia("(prefers-color-scheme: dark)").matches;
  const [red, green, blue] = channels.slice(1).map(Number);
  return (red + green + blue) / 3 > 128;
}

/** Follows the notebook's theme, or else the system's. Gives whether that has changed. */
function updateTheme() {
  const { classList } = document.documentElement;
  const wasDark = classList.contains("dark");
  return classList.toggle("dark", prefersDark()) !== wasDark;
}

/**
 * Hands the notebook a key that the replay has no use for. Events do not leave a frame by
 * themselves, and a notebook heeds only those of an element that has the focus.
 * @param {KeyboardEvent} event
 */
function passKeyToNotebook(event) {
  if (!notebookFrame || UNSENT_KEYS.includes(event.key)) return;
  const isPlain = !event.shiftKey && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (isPlain && event.target !== document.body && CONTROL_KEYS.includes(event.key)) return;
  // Text that is selected here is copied here.
  const isCopy = (event.ctrlKey || event.metaKey) && event.key === "c";
  const cell = /** @type {HTMLElement | null} */ (notebookFrame.closest("[tabindex]"));
  if (!cell || isCopy) return;
  cell.focus({ preventScroll: true });
  const isUnused = cell.dispatchEvent(new KeyboardEvent(event.type, event));
  if (!isUnused) event.preventDefault();
}
