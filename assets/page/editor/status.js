// The line under the code that says whether the changes run, and whether they are kept.

import { button, make } from "./dom.js";
/** @import { Reloader } from "./reloader.js" */

/**
 * @param {Reloader} reloader
 * @param {string} shown The id of the file that is open, whose mistakes come first.
 * @param {(id: string, line: number) => void} goTo
 * @returns {HTMLElement[]}
 */
export function statusOf(reloader, shown, goTo) {
  const { changes, mistakes } = reloader;
  const say = (/** @type {string} */ className, /** @type {string} */ text) => make("p", { className }, text);
  const names = (/** @type {Set<string>} */ ids) => [...ids].map((id) => changes.game.nameOf(id)).join(", ");
  const lines = [];
  if (changes.unread.size) {
    lines.push(
      say("caution", `What is kept of ${names(changes.unread)} is damaged or from a newer Flyers, and is left alone.`),
    );
  }
  if (changes.unkept.size) {
    lines.push(say("bad", `This browser has not kept ${names(changes.unkept)}. Use Share before you leave.`));
  }
  const errors = mistakes.filter(({ isWarning }) => !isWarning);
  const mistake = errors.find(({ id }) => id === shown) ?? errors[0] ?? mistakes.find(({ id }) => id === shown);
  if (reloader.isBehind() && !reloader.isLive) return [...lines, say("caution", "Not reloaded yet")];
  if (mistake) {
    const { id, line, message, isWarning } = mistake;
    const place = id ? `${changes.game.nameOf(id)}:${line}: ` : "";
    const more = errors.length > 1 ? `\nand ${errors.length - 1} more` : "";
    const className = isWarning ? "caution" : "bad";
    return [...lines, button(place + message + more, () => id && goTo(id, line), { className })];
  }
  if (reloader.isBehind()) return [...lines, say("", "Reloading\u2026")];
  if (!changes.texts.size) return [...lines, say("", "Change a number or a colour, and the game follows.")];
  const count = changes.texts.size === 1 ? "1 changed file" : `${changes.texts.size} changed files`;
  const kept = changes.unkept.size
    ? ""
    : changes.storage === "localStorage"
      ? ", kept in this browser"
      : ", kept in this tab";
  return [...lines, say("good", `Running ${count}${kept}`)];
}
