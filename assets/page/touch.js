// The stick and the buttons on a touch screen. The program says which keys they press.
"use strict";

/** How far from its middle the stick presses a key, as a share of its radius. */
const STICK_PRESS = 0.35;
/** The share of the pull that must go a key's way. Within 30 degrees of one way, the stick presses only that. */
const STICK_LEAN = 0.5;

/** @type {TouchControls} */
let touchControls = { stick: [null, null, null, null], buttons: [], escape: null };
/** @type {Set<string>} The keys that the stick is holding down. */
let stickKeys = new Set();

/** @param {TouchControls} controls */
function setTouchControls(controls) {
  if (String(controls.buttons) !== String(touchControls.buttons)) {
    // A button that is taken away hears of no release.
    for (const [index, [, name]] of touchControls.buttons.entries()) {
      const isDown = element("buttons").children[index].classList.contains("down");
      if (isDown) queueMicrotask(() => send({ type: "button", name, down: false }));
    }
    const buttons = controls.buttons.map(([label, key]) => {
      const button = Object.assign(document.createElement("button"), { textContent: label, tabIndex: -1 });
      pressesKey(button, key);
      return button;
    });
    element("buttons").replaceChildren(...buttons);
  }
  touchControls = controls;
  element("menu").textContent = controls.escape;
  layOut();
}

/**
 * Shows the controls that the game has, or hides them, and says whether any show.
 * @param {boolean} on
 */
function showTouchControls(on) {
  element("stick").hidden = !on || !touchControls.stick.some(Boolean);
  element("buttons").hidden = !on || touchControls.buttons.length === 0;
  return !element("stick").hidden || !element("buttons").hidden;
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
  const least = Math.max(STICK_PRESS, STICK_LEAN * Math.hypot(x, y));
  const held = new Set(touchControls.stick.flatMap((key, way) => (key && [-x, x, -y, y][way] > least ? [key] : [])));
  for (const name of stickKeys) if (!held.has(name)) send({ type: "button", name, down: false });
  for (const name of held) if (!stickKeys.has(name)) send({ type: "button", name, down: true });
  stickKeys = held;
});

pressesKey(element("menu"), "Escape");

// A finger counts at once, so that its press has its meaning. A mouse waits, so that nothing moves under its click.
stage.addEventListener("pointerdown", ({ pointerType }) => pointerType === "touch" && setTouched(true), true);
canvas.addEventListener("pointerup", ({ pointerType }) => pointerType === "mouse" && setTouched(false));
