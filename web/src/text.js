// The module's messages, which may hold a traceback of the student's file.

import { button, make } from "./dom.js";

/** How a traceback names a line of that file. The name is set in `web/page/student.py`. */
const PLACE = /File "solver\.py", line (\d+)/g;

/**
 * The innermost line of the first traceback that these messages have.
 * @param {string[]} messages
 */
export function faultyLine(messages) {
  for (const message of messages) {
    const place = [...message.matchAll(PLACE)].at(-1);
    if (place) return Number(place[1]);
  }
  return null;
}

/**
 * A message as text. A traceback keeps its layout, and has a button for each line that it names.
 * @param {string} message
 * @param {(line: number) => void} goToLine
 */
export function messageElement(message, goToLine) {
  const element = make("div", { className: "message" });
  for (const line of message.split("\n")) {
    const place = [...line.matchAll(PLACE)].at(0);
    const row = make("p", { className: line.startsWith(" ") ? "code" : "" });
    if (place) {
      const link = button(place[0], () => goToLine(Number(place[1])));
      link.className = "link";
      row.append(line.slice(0, place.index), link, line.slice(place.index + place[0].length));
    } else {
      row.append(line);
    }
    element.append(row);
  }
  return element;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return count === 1 ? `1 ${noun}` : `${count} ${noun}s`;
}

/** @param {string} text It may begin with a solver's name, which must stay as it is. */
export function capitalised(text) {
  return text.replace(/^(for|your|type|give|there|no|it) /, (word) => {
    return word[0].toUpperCase() + word.slice(1);
  });
}
