// Tells the program of gamepads.
"use strict";

/** Of a gamepad whose layout the browser does not know, only the first buttons and the first stick are likely right. */
const [UNMAPPED_BUTTONS, UNMAPPED_AXES] = [10, 2];
/** Such a gamepad's axis may be a pedal that rests at one end, so it counts once it has been this near the middle. */
const CENTRED = 0.2;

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
  for (const { index: pad, mapping, buttons: allButtons, axes: allAxes } of gamepads) {
    const isMapped = mapping === "standard";
    const buttons = isMapped ? allButtons : allButtons.slice(0, UNMAPPED_BUTTONS);
    const axes = isMapped ? allAxes : allAxes.slice(0, UNMAPPED_AXES);
    const known = knownGamepads.get(pad) ?? [];
    knownGamepads.set(pad, known);
    [...buttons.map(({ value }) => value), ...axes].forEach((position, place) => {
      const isUntrusted = !isMapped && place >= buttons.length && known[place] === undefined;
      if (isUntrusted && Math.abs(position) > CENTRED) return;
      // A gamepad speaks to every page at once, so it is at rest for all but the one with the focus.
      const value = document.hasFocus() ? position : 0;
      const old = known[place] ?? 0;
      known[place] = value;
      if (value === old) return;
      if (place < buttons.length) send({ type: "pad_button", pad, index: place, value }, at);
      else send({ type: "pad_axis", pad, index: place - buttons.length, value }, at);
      if (navigator.userActivation?.isActive) startSound();
    });
  }
}
