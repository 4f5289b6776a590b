// Keeps what a changed game stores apart from what the game itself has stored.

/** @import { Changes } from "./changes.js" */

const SAVES = "saves/";

/** The person's own changes have saves of their own, which begin as a copy of the game's. */
export class OwnSaves {
  /** @param {Changes} changes */
  constructor(changes) {
    this.folder = `changed/${changes.game.key}/`;
    /** Once a change has run, the store may hold what it did, even after the change is undone. */
    this.areApart = changes.texts.size > 0;
    changes.listeners.push(() => (this.areApart ||= changes.texts.size > 0));
    addEventListener("storage", (event) => this.hearOtherTab(event), true);
  }

  /**
   * @param {Files} stored
   * @returns {Files} What the game starts with. Of two with one path, the later counts.
   */
  startingWith(stored) {
    const own = stored.filter(([path]) => this.areApart && path.startsWith(this.folder));
    return stored.concat(own.map(([path, text]) => [path.slice(this.folder.length), text]));
  }

  /**
   * Says whether it has dealt with `command`.
   * @param {PageCommand} command
   */
  obey(command) {
    if (!this.areApart || command.type !== "store" || !command.path.startsWith(SAVES)) return false;
    storeFile(this.folder + command.path, command.text);
    return true;
  }

  /** @param {StorageEvent} event */
  hearOtherTab(event) {
    const [key, own] = [event.key ?? "", STORAGE_PREFIX + this.folder];
    if (!this.areApart || event.newValue === null) return;
    if (key.startsWith(STORAGE_PREFIX + SAVES)) event.stopImmediatePropagation();
    if (key.startsWith(own)) send({ type: "stored", path: key.slice(own.length), text: event.newValue });
  }
}

/** A link's game has the visitor's keys and volume, but none of their saves, and nothing that it writes is kept. */
export class NoSaves {
  areApart = true;

  constructor() {
    addEventListener("storage", (event) => event.stopImmediatePropagation(), true);
  }

  /** @param {Files} stored */
  startingWith(stored) {
    return stored.filter(([path]) => !path.includes(SAVES));
  }

  /** @param {PageCommand} command */
  obey({ type }) {
    // The game must not claim that anything is kept. It gives its title when it has started.
    if (type === "title") queueMicrotask(() => send({ type: "storage_refused" }));
    return ["store", "keep", "forget", "claim"].includes(type);
  }
}
