// Tells the program of the keyboard, the mouse and gamepads.
"use strict";

const MOUSE_BUTTONS = ["mouse_left", "mouse_middle", "mouse_right"];
/** What one notch of a wheel scrolls by, for each `deltaMode`: in pixels, lines and pages. */
const NOTCHES = [100, 3, 1];
/** Beyond this, more pixels only cost time. */
const MOST_PIXEL_RATIO = 2;

/** Pixel art is even only if it is measured in the screen's own pixels, and costs no more for that. */
let showsPixelArt = false;

/** The screen's pixels that are drawn for each of the page's. */
const pixelRatio = () => (showsPixelArt ? devicePixelRatio : Math.min(devicePixelRatio, MOST_PIXEL_RATIO));

addEventListener("keydown", (event) => {
  const { code, key, repeat } = event;
  const altGr = event.getModifierState("AltGraph");
  // A key that types nothing has a name, such as "Enter", in place of a letter.
  const text = [...key].length === 1 ? key : "";
  const [ctrl, alt, logo] = [event.ctrlKey && !altGr, event.altKey && !altGr, event.metaKey];
  const commands = send({ type: "key_down", code, text, repeat, ctrl, alt, logo }, event.timeStamp);
  if (program && !commands.some(({ type }) => type === "pass_key")) event.preventDefault();
});

addEventListener("keyup", ({ code, timeStamp }) => send({ type: "key_up", code }, timeStamp));

addEventListener("paste", ({ clipboardData, timeStamp }) => {
  send({ type: "paste", text: clipboardData?.getData("text/plain") ?? "" }, timeStamp);
});

/** @param {MouseEvent} event */
function sendPointer({ clientX, clientY, timeStamp }) {
  const { left, top } = canvas.getBoundingClientRect();
  send({ type: "pointer", x: (clientX - left) * pixelRatio(), y: (clientY - top) * pixelRatio() }, timeStamp);
}

/**
 * @param {MouseEvent} event
 * @param {boolean} down
 */
function sendMouseButton(event, down) {
  const name = MOUSE_BUTTONS[Math.max(event.button, 0)];
  if (down) sendPointer(event);
  if (name) send({ type: "button", name, down }, event.timeStamp);
}

// Pointer events tell only of a mouse's first button, so its buttons come from mouse events, and a finger's from these.
canvas.addEventListener("mousedown", (event) => sendMouseButton(event, true));
addEventListener("mouseup", (event) => sendMouseButton(event, false));
addEventListener("pointermove", (event) => {
  if (event.pointerType === "mouse" || event.target === canvas) sendPointer(event);
});
for (const type of /** @type {const} */ (["pointerdown", "pointerup", "pointercancel"])) {
  canvas.addEventListener(type, (event) => {
    if (event.pointerType === "mouse") return;
    // Otherwise the browser follows a tap with the events of a mouse.
    event.preventDefault();
    sendMouseButton(event, type === "pointerdown");
  });
}
addEventListener("contextmenu", (event) => event.target !== element("licences") && event.preventDefault());
canvas.addEventListener("wheel", (event) => {
  if (event.ctrlKey) return;
  event.preventDefault();
  send({ type: "wheel", notches: -event.deltaY / NOTCHES[event.deltaMode] }, event.timeStamp);
});

/** @type {Map<number, number[]>} For each gamepad, the values of its buttons and axes that the program was told. */
const knownGamepads = new Map();

/**
 * Gamepads send no events, so every frame looks at them.
 * @param {number} at
 */
function pollGamepads(at) {
  /** @type {Gamepad[]} */
  let gamepads = [];
  try {
    gamepads = navigator.getGamepads().filter((gamepad) => gamepad !== null);
  } catch {
    // A page inside another may be refused them.
  }
  for (const pad of knownGamepads.keys()) {
    if (gamepads.some(({ index }) => index === pad)) continue;
    knownGamepads.delete(pad);
    send({ type: "pad_gone", pad }, at);
  }
  for (const { index: pad, buttons, axes } of gamepads) {
    // A gamepad speaks to every page at once, so it is at rest for all but the one with the focus.
    const values = [...buttons.map(({ value }) => value), ...axes].map((value) => (document.hasFocus() ? value : 0));
    const known = knownGamepads.get(pad) ?? [];
    knownGamepads.set(pad, values);
    values.forEach((value, place) => {
      if (value === (known[place] ?? 0)) return;
      if (place < buttons.length) send({ type: "pad_button", pad, index: place, value }, at);
      else send({ type: "pad_axis", pad, index: place - buttons.length, value }, at);
      if (navigator.userActivation?.isActive) startSound();
    });
  }
}
