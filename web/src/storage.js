// The student's code in the browser's local storage. Every value is the plain text of a Python
// file, and these keys must keep their meaning.

const CURRENT = "primepath.code";
/** Followed by the time, in milliseconds, at which that code was replaced. */
const EARLIER = "primepath.earlier.";

/** @typedef {{ time: Date, text: string }} Version */

/** Gives null if nothing is saved, or if the browser forbids storage. */
export function loadCode() {
  try {
    return localStorage.getItem(CURRENT);
  } catch {
    return null;
  }
}

/** @returns {Version[]} The newest comes first. */
export function earlierVersions() {
  try {
    const versions = [];
    for (const [key, text] of Object.entries(localStorage)) {
      if (!key.startsWith(EARLIER)) continue;
      versions.push({ time: new Date(Number(key.slice(EARLIER.length))), text });
    }
    return versions.sort((first, second) => Number(second.time) - Number(first.time));
  } catch {
    return [];
  }
}

/**
 * Gives whether the code is now stored.
 * @param {string} text
 */
export function saveCode(text) {
  return store(CURRENT, text);
}

/**
 * Gives whether the code is now among the earlier versions. None is ever dropped.
 * @param {string} text
 */
export function keepVersion(text) {
  const isKept = earlierVersions().some((version) => version.text === text);
  return isKept || store(`${EARLIER}${Date.now()}`, text);
}

/** @param {(text: string) => void} listener Hears of code that another tab has saved. */
export function onSavedElsewhere(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key === CURRENT && newValue !== null) listener(newValue);
  });
}

/**
 * @param {string} key
 * @param {string} text
 */
function store(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    // Storage is full, or forbidden.
    return false;
  }
}
