// Hands the changes to the running game, and holds the mistakes that it finds in them.

import { BENEATH, folderOf, pathOf } from "./game.js";
/** @import { Changes } from "./changes.js" */

/**
 * @typedef {object} Mistake
 * @property {string | undefined} id Its file, if that is one of the editor's.
 * @property {number} line
 * @property {string | undefined} source The text of that line when it was found.
 * @property {string} message
 * @property {boolean} isWarning
 */

/** How long after the last key a change reloads, in milliseconds. */
const PAUSE = 450;
/** How much longer it waits in the middle of a word. */
const PAUSE_IN_A_WORD = 1500;
const MOST_MISTAKES = 200;

export class Reloader {
  /** Whether a change reloads by itself. */
  isLive = true;
  /** @type {Mistake[]} */
  mistakes = [];
  /** @type {Map<string, string>} The changes that the game has been given. */
  sent = new Map();
  /** Whether the person is in the middle of a word, so that a reload should wait. */
  isChoosing = () => false;
  /** It is called when the mistakes have changed, or the game has been given the changes. */
  onNews = () => {};
  timer = 0;

  /** @param {Changes} changes */
  constructor(changes) {
    this.changes = changes;
    this.send();
    changes.listeners.push(() => this.reloadSoon());
  }

  /** Whether there are changes that the game has not been given. */
  isBehind() {
    const { texts } = this.changes;
    return texts.size !== this.sent.size || [...texts].some(([id, text]) => this.sent.get(id) !== text);
  }

  reloadSoon() {
    clearTimeout(this.timer);
    const soon = () => (this.timer = setTimeout(() => this.reload(), this.isChoosing() ? PAUSE_IN_A_WORD : 0));
    if (this.isLive) this.timer = setTimeout(soon, PAUSE);
  }

  reload() {
    if (!this.isBehind()) return;
    // After a reload the game tells again of each error that remains, but it tells of a warning only once.
    this.mistakes = this.mistakes.flatMap((mistake) => {
      const lines = this.changes.textOf(mistake.id ?? "")?.split("\n") ?? [];
      if (!mistake.isWarning || mistake.source === undefined) return [];
      const line = lines[mistake.line - 1] === mistake.source ? mistake.line : lines.indexOf(mistake.source) + 1;
      return line ? [{ ...mistake, line }] : [];
    });
    this.send();
    this.onNews();
  }

  /** @param {Extract<PageCommand, { type: "mistake" }>} command */
  note({ label, line, message, hint, is_warning: isWarning }) {
    const id = this.changes.idOfLabel(label);
    const text = id && (this.sent.get(id) ?? this.changes.game.textOf(id));
    const whole = [id ? message : `${label}: ${message}`, hint].filter(Boolean).join("\n");
    const mistake = { id, line: line ?? 1, source: text?.split("\n")[(line ?? 0) - 1], message: whole, isWarning };
    const others = this.mistakes.filter((it) => it.id !== id || it.line !== mistake.line || it.message !== whole);
    this.mistakes = [...others, mistake].slice(-MOST_MISTAKES);
    // The program's answer is still being carried out, and must not be sent anything until then.
    queueMicrotask(this.onNews);
  }

  send() {
    this.sent = new Map(this.changes.texts);
    // Half of a letter that takes two codes is no text to the program, and an encoder replaces it.
    const whole = (/** @type {string} */ text) => new TextDecoder().decode(new TextEncoder().encode(text));
    send({
      type: "edited",
      files: [...this.sent].map(([id, text]) => [folderOf(id) + BENEATH, pathOf(id), whole(text)]),
    });
  }
}
