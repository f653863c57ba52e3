// The editor, and the ways in which code gets into it and out of it.

import { EXAMPLES, LIKES } from "./choices.js";
import { button, find, make, onClick } from "./dom.js";
import { Editor } from "./editor.js";
import { prepared } from "./embedded.js";
import { earlierVersions, keepVersion, loadCode, onSavedElsewhere, saveCode } from "./storage.js";
import { counted } from "./text.js";

/** @import { Code } from "./messages.js" */

const FILE_NAME = "solver.py";
/** A search is a few kilobytes, and a browser stores only a few megabytes. */
const MOST_FILE_BYTES = 200_000;
/** The loss of fewer characters than this is not worth a copy. */
const LEAST_WIPE = 40;
const NOT_KEPT = "This browser cannot keep a copy of your code. Replace it all the same?";

const likeMenu = find("#like", HTMLSelectElement);
const notice = find("#notice", HTMLElement);
const unsavedWarning = find("#unsaved", HTMLElement);
const loadMenu = find("#load-menu", HTMLDetailsElement);
const fileInput = find("#file", HTMLInputElement);

export class Workbench {
  /** Whether the text is being set to what another tab has saved. */
  #isFollowing = false;

  /** @param {{ onChange: () => void, onSubmit: () => void }} listeners */
  constructor({ onChange, onSubmit }) {
    for (const [like, name] of Object.entries(LIKES)) likeMenu.add(new Option(name, like));
    const [starter] = EXAMPLES;
    this.editor = new Editor({
      parent: find("#editor", HTMLElement),
      text: loadCode() ?? prepared.sources[starter.path],
      onChange: (before, deleted) => {
        if (!this.#isFollowing) this.#save(before, deleted);
        onChange();
      },
      onSubmit,
    });
    onClick("#reset", () => this.#loadExample(starter));
    onClick("#download", () => this.#download());
    onClick("#open", () => fileInput.click());
    fileInput.addEventListener("change", () => this.#open());
    loadMenu.addEventListener("toggle", () => this.#fillLoadMenu());
    loadMenu.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") closeLoadMenu();
    });
    addEventListener("click", (event) => {
      if (!event.composedPath().includes(loadMenu)) loadMenu.open = false;
    });
    onSavedElsewhere((text) => this.#follow(text));
    addEventListener("beforeunload", (event) => {
      if (!unsavedWarning.hidden) event.preventDefault();
    });
  }

  /** @returns {Code} */
  get code() {
    return { source: this.editor.text, like: this.like };
  }

  get like() {
    return likeMenu.value;
  }

  /** One that is not on the menu becomes its first choice. */
  set like(like) {
    likeMenu.value = like;
    if (likeMenu.selectedIndex < 0) likeMenu.selectedIndex = 0;
  }

  /**
   * An edit that wipes out most of the code, such as pasting over it, leaves a copy too.
   * @param {string} before
   * @param {number} deleted
   */
  #save(before, deleted) {
    const isWipe = deleted >= Math.max(before.length / 2, LEAST_WIPE);
    if (isWipe && !isExample(before)) keepVersion(before);
    // A tab that the browser had put to sleep may have missed what another one saved.
    const saved = loadCode();
    if (saved !== null && saved !== before) keepVersion(saved);
    unsavedWarning.hidden = saveCode(this.editor.text);
  }

  /**
   * Two tabs show the same code. Otherwise a key pressed in one would wipe out the other's work.
   * @param {string} text
   */
  #follow(text) {
    this.#isFollowing = true;
    this.editor.text = text;
    this.#isFollowing = false;
  }

  /**
   * Replaces the code, and keeps the old code where the Load menu finds it.
   * @param {Code} code
   * @param {string} sentence What has happened, for the notice.
   */
  #replace(code, sentence) {
    const old = this.code;
    const isOwn = !isExample(old.source);
    if (isOwn && !keepVersion(old.source) && !confirm(NOT_KEPT)) return;
    this.editor.text = code.source;
    this.like = code.like;
    likeMenu.dispatchEvent(new Event("change"));
    const undo = button("Undo", () => this.#replace(old, "Your code is back."));
    notice.replaceChildren(
      isOwn ? `${sentence} The Load menu keeps the code that was here.` : sentence,
      " ",
      undo,
    );
  }

  /** @param {typeof EXAMPLES[number]} example */
  #loadExample({ path, like }) {
    this.#replace(
      { source: prepared.sources[path], like },
      `Loaded ${path}, and set Check to “${LIKES[like]}”.`,
    );
  }

  #fillLoadMenu() {
    const list = find("#load-list", HTMLElement);
    /** @type {(label: string, load: () => void) => void} */
    const offer = (label, load) => {
      const choose = () => {
        closeLoadMenu();
        load();
      };
      list.append(button(label, choose));
    };
    list.replaceChildren(make("h3", {}, "Examples"));
    for (const example of EXAMPLES) offer(example.title, () => this.#loadExample(example));

    const versions = earlierVersions();
    if (versions.length > 0) list.append(make("h3", {}, "Your earlier code"));
    for (const { time, text } of versions) {
      const label = `${time.toLocaleString()}, ${counted(text.trimEnd().split("\n").length, "line")}`;
      const code = { source: text, like: this.like };
      offer(label, () => this.#replace(code, "Loaded your earlier code."));
    }
  }

  async #open() {
    const file = fileInput.files?.[0];
    if (!file) return;
    try {
      this.#replace({ source: await readSource(file), like: this.like }, `Opened ${file.name}.`);
    } catch (error) {
      const cause = error instanceof Error ? error.message : error;
      notice.replaceChildren(make("span", { className: "failed" }, `${file.name} ${cause}.`));
    }
    // Otherwise the same file could not be opened again.
    fileInput.value = "";
  }

  #download() {
    const href = URL.createObjectURL(new Blob([this.editor.text], { type: "text/x-python" }));
    make("a", { href, download: FILE_NAME }).click();
  }
}

/** @param {string} text */
function isExample(text) {
  return Object.values(prepared.sources).includes(text);
}

function closeLoadMenu() {
  loadMenu.open = false;
  loadMenu.querySelector("summary")?.focus();
}

/**
 * The message of its error follows the file's name.
 * @param {File} file
 */
async function readSource(file) {
  if (file.name.endsWith(".ipynb")) throw new Error("is a notebook: open a .py file");
  if (file.size > MOST_FILE_BYTES) {
    throw new Error(`is over ${MOST_FILE_BYTES / 1000} kB, which is the most that the page opens`);
  }
  // Unlike `file.text()`, this heeds the byte order mark of UTF-16.
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(file);
  });
  const text = reader.result;
  if (typeof text !== "string") throw new Error("could not be read");
  if (text.includes("\ufffd") || text.includes("\0")) {
    throw new Error("is not text in UTF-8: save it in that encoding, and open it again");
  }
  return text;
}
