// The way to the program, which every other script here uses. The scripts share one scope.
"use strict";

/** @type {Program | undefined} */
let program;
/** @type {Editor | undefined} */
let editor;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));

/**
 * Hands the program an event, and carries out the commands that come back.
 * @param {PageEvent} event
 * @param {number} at When it happened, on the clock of `performance.now`.
 * @returns {PageCommand[]}
 */
function send(event, at = performance.now()) {
  if (!program) return [];
  try {
    const text = program.stringToNewUTF8(JSON.stringify(event));
    /** @type {PageCommand[]} */
    const commands = JSON.parse(program.UTF8ToString(program._flyers_send(text, performance.now() - at)));
    program._free(text);
    commands.forEach(obey);
    return commands;
  } catch (error) {
    fail(`The game has stopped: ${error}`);
    return [];
  }
}

/**
 * Tells the player of something that the browser refused, once the commands in hand have been carried out.
 * @param {string} message
 */
function complain(message) {
  queueMicrotask(() => send({ type: "trouble", message }));
}

/**
 * Shows a message in place of the game, for good.
 * @param {string} message
 */
function fail(message) {
  program = undefined;
  element("message").textContent = message;
}

/**
 * Bytes in the program's memory, which last until the next event.
 * @param {Span} span
 */
function bytesAt([address, length]) {
  return new Uint8ClampedArray(/** @type {Program} */ (program).HEAPU8.buffer, address, length);
}
