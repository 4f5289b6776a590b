// The stick and the buttons on a touch screen. The program says which keys they press.
"use strict";

/** How far from its middle the stick presses a key, as a share of its radius. */
const STICK_PRESS = 0.35;

/** @type {TouchControls | undefined} */
let touchControls;
let hasTouchScreen = matchMedia("(pointer: coarse)").matches;
/** @type {Set<string>} The keys that the stick is holding down. */
let stickKeys = new Set();

/** @param {TouchControls} controls */
function setTouchControls(controls) {
  touchControls = controls;
  const buttons = controls.buttons.map(([label, key]) => {
    const button = Object.assign(document.createElement("button"), { textContent: label, tabIndex: -1 });
    pressesKey(button, key);
    return button;
  });
  element("buttons").replaceChildren(...buttons);
  showTouchControls();
}

function showTouchControls() {
  element("controls").hidden = element("menu").hidden = !hasTouchScreen || !touchControls;
  document.body.classList.toggle("touch", hasTouchScreen);
}

/**
 * Calls `follow` for each event of a pointer that went down on `target`, and with nothing when it comes up.
 * @param {HTMLElement} target
 * @param {(event?: PointerEvent) => void} follow
 */
function followPointer(target, follow) {
  target.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    target.setPointerCapture(event.pointerId);
    follow(event);
  });
  target.addEventListener("pointermove", (event) => target.hasPointerCapture(event.pointerId) && follow(event));
  target.addEventListener("lostpointercapture", () => follow());
}

/**
 * @param {HTMLElement} button
 * @param {string} name
 */
function pressesKey(button, name) {
  followPointer(button, (event) => {
    const down = event !== undefined;
    if (down === button.classList.contains("down")) return;
    button.classList.toggle("down", down);
    send({ type: "button", name, down });
  });
}

followPointer(element("stick"), (event) => {
  const { left, top, width } = element("stick").getBoundingClientRect();
  const radius = width / 2;
  const pull = event ? [event.clientX - left - radius, event.clientY - top - radius] : [0, 0];
  const [x, y] = pull.map((part) => part / Math.max(radius, Math.hypot(...pull)));
  element("knob").style.translate = `${x * radius * 0.6}px ${y * radius * 0.6}px`;
  const held = new Set(touchControls?.stick.filter((_, direction) => [-x, x, -y, y][direction] > STICK_PRESS));
  for (const name of stickKeys) if (!held.has(name)) send({ type: "button", name, down: false });
  for (const name of held) if (!stickKeys.has(name)) send({ type: "button", name, down: true });
  stickKeys = held;
});

pressesKey(element("menu"), "Escape");

addEventListener("pointerdown", ({ pointerType }) => {
  hasTouchScreen ||= pointerType === "touch";
  showTouchControls();
});
