// The game's files as the page holds them, before any change.

/** The folders beneath every game: the built-in sounds and pictures, and the shared modules. */
export const BENEATH = 2;

/** Larger files are not offered for editing. */
const LARGEST_TEXT = 1 << 20;
const NAME = String.raw`[\p{L}\p{N}_][\p{L}\p{N}_-]{0,59}`;
const WITHIN = `(${NAME}/){0,4}${NAME}`;
const NEW_PATH = new RegExp(
  String.raw`^(${NAME}\.lua|(lib|vendor)/${WITHIN}\.lua|sounds/${WITHIN}\.toml|data/${WITHIN}\.(txt|json|csv))$`,
  "u",
);

/**
 * A file is known by its id: the number of its folder, a slash, and its path there. The lowest game is folder 0, each mod
 * is one more, and the folders beneath every game are below 0.
 * @param {number} folder
 * @param {string} path
 */
export const idOf = (folder, path) => `${folder}/${path}`;

/** @param {string} id */
export const folderOf = (id) => parseInt(id);

/** @param {string} id */
export const pathOf = (id) => id.slice(id.indexOf("/") + 1);

/**
 * The text of a file as scripts read it, or nothing if it is no text.
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function textOf(path, bytes) {
  if (bytes.length > LARGEST_TEXT) return undefined;
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  const text = new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
  return /\.lua$/i.test(path) || !(text.includes("\0") || text.includes("\ufffd")) ? text : undefined;
}

export class Game {
  /** @type {Map<string, { label: string, bytes: Uint8Array, text?: string }>} By id. Messages call a file by its label. */
  files = new Map();

  /** @param {GameIdentity} identity */
  constructor({ names, folders }) {
    /** The name of each of its own folders. */
    this.names = names;
    /** The number of the folder that new files go into. */
    this.top = names.length - 1;
    this.comesWithFlyers = folders[0] === null;
    /** What tells it from the other games of a site, and stays the same in its next version. */
    this.key = encodeURIComponent(folders.map((it, index) => it?.id ?? it?.placed_name ?? names[index]).join(" "));
  }

  /**
   * @param {string} id
   * @param {string} label
   * @param {Uint8Array} bytes
   */
  add(id, label, bytes) {
    this.files.set(id, { label, bytes, text: textOf(pathOf(id), bytes) });
  }

  /** @param {string} id */
  textOf(id) {
    return this.files.get(id)?.text;
  }

  /**
   * What the editor calls a file. It names the folder only if the game has several.
   * @param {string} id
   */
  nameOf(id) {
    return this.top > 0 && folderOf(id) >= 0 ? `${this.names[folderOf(id)]}/${pathOf(id)}` : pathOf(id);
  }

  /**
   * Whether a change may have this id: it is a text of the game's own folders, or a file that can be added to them.
   * @param {string} id
   */
  canChange(id) {
    if (!/^(0|[1-9]\d*)\//.test(id) || folderOf(id) > this.top) return false;
    if (this.files.has(id)) return this.textOf(id) !== undefined;
    // The desktop passes over folders called backups.
    return NEW_PATH.test(pathOf(id)) && !/\/backups\//i.test(id) && !isAmong(id, this.files.keys());
  }
}

/**
 * Whether one of `others` is the same file as `id` on a system that ignores capitals.
 * @param {string} id
 * @param {Iterable<string>} others
 */
export const isAmong = (id, others) => [...others].some((other) => other.toLowerCase() === id.toLowerCase());
