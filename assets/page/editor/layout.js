// Shares the window between the game and the panel.

import { make } from "./dom.js";

const { style, classList } = document.documentElement;

/** A phone's keyboard covers part of the window without resizing it. Zooming also shrinks what is seen, and must not count. */
function followKeyboard() {
  const { height, offsetTop, scale } = /** @type {VisualViewport} */ (visualViewport);
  style.setProperty("--seen-height", `${height * scale}px`);
  style.setProperty("--seen-top", `${scale > 1.01 ? 0 : offsetTop}px`);
}

for (const type of ["resize", "scroll"]) visualViewport?.addEventListener(type, followKeyboard);

/** @param {boolean} isOpen */
export function makeRoom(isOpen) {
  followKeyboard();
  classList.toggle("editing", isOpen);
}

/** The edge between the two, which can be dragged. */
export function divider() {
  const edge = make("div", { className: "divider" });
  edge.onpointerdown = ({ pointerId }) => edge.setPointerCapture(pointerId);
  edge.onpointermove = ({ pointerId, clientX }) => {
    if (edge.hasPointerCapture(pointerId)) style.setProperty("--game-width", `${(100 * clientX) / innerWidth}%`);
  };
  return edge;
}
