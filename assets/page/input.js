// Tells the program of the keyboard and the mouse. What it has no use for stays the browser's.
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

const showsLicences = () => location.hash === "#licences";

/**
 * Whether an event is for the game, and not for something else on the page.
 * @param {Event} event
 */
const isForGame = ({ target }) =>
  !showsLicences() && (!(target instanceof Element) || target === document.body || stage.contains(target));

/** @param {PageCommand[]} commands What the program answered to a key or the wheel. */
const wasTaken = (commands) => Boolean(program) && !commands.some(({ type }) => type === "pass_key");

addEventListener("keydown", (event) => {
  if (!isForGame(event) || isForField(event)) return;
  const { code, key, repeat } = event;
  const altGr = event.getModifierState("AltGraph");
  // A key that types nothing has a name, such as "Enter", in place of a letter.
  const text = [...key].length === 1 ? key : "";
  const [ctrl, alt, logo] = [event.ctrlKey && !altGr, event.altKey && !altGr, event.metaKey];
  const commands = send({ type: "key_down", code, text, repeat, ctrl, alt, logo }, event.timeStamp);
  if (!wasTaken(commands)) return;
  event.preventDefault();
  if (event.target !== typingField) setTouched(false);
});

addEventListener("keyup", ({ code, timeStamp }) => send({ type: "key_up", code }, timeStamp));

addEventListener("paste", (event) => {
  if (!isForGame(event)) return;
  event.preventDefault();
  send({ type: "paste", text: event.clipboardData?.getData("text/plain") ?? "" }, event.timeStamp);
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
canvas.addEventListener("mousedown", (event) => {
  // The field would lose the focus, and a dead key its letter.
  if (document.activeElement === typingField) event.preventDefault();
  sendMouseButton(event, true);
});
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
stage.addEventListener("contextmenu", (event) => event.preventDefault());
canvas.addEventListener("wheel", (event) => {
  if (event.ctrlKey || !event.deltaY) return;
  const notches = -event.deltaY / NOTCHES[event.deltaMode];
  if (wasTaken(send({ type: "wheel", notches }, event.timeStamp))) event.preventDefault();
});
