// Shows the page of a replay, as `draw` made it, in a frame.

import { make } from "./dom.js";

/** The share of the window's height that a replay fills, which leaves room for the lines above. */
const WINDOW_SHARE = 0.76;

/**
 * This runs inside the frame. It starts the replay, and reports the height that the replay needs.
 * Someone who has asked for less motion gets its end.
 * @param {number} leastHeight
 */
function startReplay(leastHeight) {
  document.querySelector(".screen")?.setAttribute("style", `min-height: ${leastHeight}px`);
  // That paragraph tells the reader to change a call, which this page does not show.
  document.querySelector("p:has(#command)")?.remove();
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const keys = isStill ? ["End"] : ["ArrowRight", " "];
  for (const key of keys) dispatchEvent(new KeyboardEvent("keydown", { key }));
  const reportHeight = () => parent.postMessage(document.documentElement.offsetHeight, "*");
  new ResizeObserver(reportHeight).observe(document.body);
}

/** @param {string} page */
export function replayFrame(page) {
  const frame = make("iframe", { title: "A replay of the searches" });
  // A student's code runs in the Python that wrote the page, so that page gets none of our rights.
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = `${page}<script>(${startReplay})(${WINDOW_SHARE * innerHeight})</script>`;
  return frame;
}

addEventListener("message", ({ source, data }) => {
  for (const frame of document.querySelectorAll("iframe")) {
    const isHeight = frame.contentWindow === source && data > 0;
    if (isHeight) frame.style.height = `${Number(data) + 1}px`;
  }
});
