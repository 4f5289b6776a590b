// Lays out the picture, the bar of buttons and the touch controls, and holds back a game in a frame until it is clicked.
"use strict";

const stage = element("stage");
/** The bar's height above the picture and its width beside it, for a mouse, as in page.css. */
const [BAR_HEIGHT, BAR_WIDTH] = [32, 92];
/** A phone's keyboard is taken to be open when less than this share of the page's height can be seen. */
const UNCOVERED_SHARE = 0.8;

/** @type {[number, number]} The size of the game's view. */
let viewSize = [1, 1];
/** Whether the screen has been touched more recently than a keyboard or a mouse was used. */
let isTouched = matchMedia("(pointer: coarse)").matches;

/** @param {boolean} on */
function setTouched(on) {
  if (on === isTouched) return;
  isTouched = on;
  send({ type: "touched", on });
  layOut();
}

function layOut() {
  const seen = visualViewport ? visualViewport.height * visualViewport.scale : innerHeight;
  const hasKeyboard = isTouched && document.activeElement === typingField && seen < UNCOVERED_SHARE * innerHeight;
  stage.style.maxHeight = hasKeyboard ? `${seen}px` : "";
  const hasControls = showTouchControls(isTouched && !hasKeyboard);
  element("menu").hidden = !isTouched || !touchControls.escape;
  element("keyboard").hidden = !isTouched || !takesText;

  const { width, height } = stage.getBoundingClientRect();
  /** @type {(wide: number, high: number) => number} */
  const scaleIn = (wide, high) => Math.min(wide / viewSize[0], high / viewSize[1]);
  const [beside, above] = [scaleIn(width - BAR_WIDTH, height), scaleIn(width, height - BAR_HEIGHT)];
  // With a mouse, Fullscreen alone is not worth a smaller picture: F11 and the settings have it too.
  const hasMore = isTouched || element("bar").querySelector("button:not([hidden], #fullscreen)");
  const isFree = Math.max(beside, above) >= scaleIn(width, height) && !document.fullscreenElement;
  element("bar").hidden = !hasMore && !(isFree && document.fullscreenEnabled);
  stage.classList.toggle("wide", isTouched ? width > height : beside > above);
  stage.classList.toggle("controlled", hasControls);
  stage.classList.toggle("touch", isTouched);
}

/** In a frame that lacks the keyboard, waits for a click, so that no game is lost before it is seen. */
async function waitForPlayer() {
  if (window === top || document.hasFocus()) return;
  const cover = Object.assign(element("cover"), { hidden: false });
  cover.textContent = `${document.title}\n${isTouched ? "Tap" : "Click"} to play`;
  await new Promise((resolve) => cover.addEventListener("click", resolve));
  cover.hidden = true;
}
