// Takes typed text through a hidden field, without which a dead key does not combine and a phone shows no keyboard.
"use strict";

const typingField = /** @type {HTMLInputElement} */ (element("field"));
/** What the field starts with, so that a phone's Backspace has something to erase. */
const FIELD_PADDING = "\u200b".repeat(32);

/** Whether the program is taking typed text. */
let takesText = false;
/** What the field held when the program was last told. */
let toldText = FIELD_PADDING;
let isAfterDeadKey = false;

/** @param {boolean} on */
function setTakesText(on) {
  takesText = on;
  if (!on) typingField.blur();
  focusForDeadKeys();
  layOut();
}

function focusField() {
  typingField.value = toldText = FIELD_PADDING;
  typingField.focus({ preventScroll: true });
}

/** On a touch screen that would open a keyboard, which waits for its button. */
function focusForDeadKeys() {
  if (takesText && !isTouched && document.hasFocus() && document.activeElement === document.body) focusField();
}

/**
 * Whether the field will tell of what a key types, which is then no key of its own.
 * @param {KeyboardEvent} event
 */
function isForField({ target, key, isComposing }) {
  if (target !== typingField) return false;
  if (isTouched) return key !== "Enter" && key !== "Escape";
  // Windows tells of no composition, and combines a dead key with the next letter in the field.
  const combines = isAfterDeadKey && [...key].length === 1;
  if (!["Shift", "AltGraph", "Alt", "Control"].includes(key)) isAfterDeadKey = key === "Dead";
  return combines || isComposing || key === "Dead" || key === "Process";
}

/**
 * @param {string} code
 * @param {string} text
 */
function tapKey(code, text) {
  send({ type: "key_down", code, text, repeat: false, ctrl: false, alt: false, logo: false });
  send({ type: "key_up", code });
}

/** @param {boolean} isComposing Whether the field's end may still change. A phone's keyboard composes whole words. */
function tellTyping(isComposing) {
  if (isComposing && !isTouched) return;
  const [old, now] = [[...toldText], [...typingField.value]];
  let same = 0;
  while (same < old.length && old[same] === now[same]) same++;
  if (isTouched) old.slice(same).forEach(() => tapKey("Backspace", ""));
  for (const letter of now.slice(same)) if (!FIELD_PADDING.includes(letter)) tapKey("", letter);
  toldText = typingField.value;
  isAfterDeadKey = false;
  if (!isComposing && (!isTouched || !toldText)) typingField.value = toldText = FIELD_PADDING;
}

typingField.addEventListener("input", (event) => tellTyping(/** @type {InputEvent} */ (event).isComposing));
typingField.addEventListener("compositionend", () => tellTyping(false));
typingField.addEventListener("keyup", ({ key }) => isTouched && key === "Enter" && typingField.blur());
element("keyboard").addEventListener("click", focusField);
for (const type of ["click", "focus"]) addEventListener(type, focusForDeadKeys);
