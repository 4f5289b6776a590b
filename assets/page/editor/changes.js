// The files that have been changed or added, each written to the browser's storage as it is typed.
//
// Each file has a key of its own, so that two tabs never write over each other's work on different files.

import { folderOf, pathOf } from "./game.js";
/** @import { Game } from "./game.js" */

const VERSION = 1;

export class Changes {
  /** @type {Map<string, string>} The text of each, by id. */
  texts = new Map();
  /** @type {Set<string>} The ids whose newest change the browser has refused to keep. */
  unkept = new Set();
  /** @type {Set<string>} The ids whose stored change is damaged or from a newer Flyers. Those are never written over. */
  unread = new Set();
  /** @type {((id: string) => void)[]} Each is told when a file's text has changed, here or in another tab. */
  listeners = [];

  /**
   * @param {Game} game
   * @param {"localStorage" | "sessionStorage"} storage Even looking at one throws where it is refused.
   * @param {string} prefix What the keys begin with.
   */
  constructor(game, storage, prefix) {
    this.game = game;
    this.storage = storage;
    this.prefix = prefix;
    try {
      Object.keys(window[storage]).forEach((key) => this.read(key));
    } catch {
      // The first change will be refused too, and that is when it is told.
    }
    addEventListener("storage", ({ key }) => key !== null && this.read(key));
  }

  /**
   * The person's own changes to `game`.
   * @param {Game} game
   */
  static own(game) {
    return new Changes(game, "localStorage", `flyers-changes/${game.key}/`);
  }

  /** @param {string} id */
  textOf(id) {
    return this.texts.get(id) ?? this.game.textOf(id);
  }

  /** The id of every text, changed or not. */
  ids() {
    const all = new Set([...this.game.files.keys(), ...this.texts.keys()]);
    return [...all].filter((id) => this.textOf(id) !== undefined);
  }

  /**
   * The id of the file that the program's messages call `label`.
   * @param {string} label
   */
  idOfLabel(label) {
    const added = [...this.texts.keys()].filter((id) => folderOf(id) === this.game.top && !this.game.files.has(id));
    const longestFirst = added.sort((a, b) => b.length - a.length);
    return (
      this.ids().find((id) => this.game.files.get(id)?.label === label) ??
      longestFirst.find((id) => label.endsWith(`/${pathOf(id)}`))
    );
  }

  /**
   * @param {string} id
   * @param {string | undefined} text With none, the file is as the game has it, or is gone.
   */
  set(id, text) {
    const change = text === this.game.textOf(id) ? undefined : text;
    this.unkept.add(id);
    try {
      if (!this.unread.has(id)) {
        if (change === undefined) window[this.storage].removeItem(this.prefix + id);
        else window[this.storage].setItem(this.prefix + id, JSON.stringify({ version: VERSION, text: change }));
        this.unkept.delete(id);
      }
    } catch {
      // The storage is full or refused, and `unkept` now says so.
    }
    if (change === undefined) this.unkept.delete(id);
    this.take(id, change);
  }

  /** @param {string} key */
  read(key) {
    const id = key.slice(this.prefix.length);
    if (!key.startsWith(this.prefix) || !this.game.canChange(id) || this.unkept.has(id)) return;
    const stored = window[this.storage].getItem(key);
    const text = stored === null ? undefined : textIn(stored);
    if (stored !== null && text === undefined) this.unread.add(id);
    else this.unread.delete(id);
    this.take(id, text === this.game.textOf(id) ? undefined : text);
  }

  /**
   * @param {string} id
   * @param {string | undefined} change
   */
  take(id, change) {
    if (change === undefined) this.texts.delete(id);
    else this.texts.set(id, change);
    this.listeners.forEach((listener) => listener(id));
  }
}

/**
 * @param {string} stored
 * @returns {string | undefined}
 */
function textIn(stored) {
  try {
    const { version, text } = JSON.parse(stored);
    return version === VERSION && typeof text === "string" ? text : undefined;
  } catch {
    return undefined;
  }
}
