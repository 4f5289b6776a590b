// Changes as the end of an address. docs/remixing.md describes the format.

import { isAmong } from "./game.js";
import { applyHunks, hunksBetween } from "./hunks.js";
/** @import { Game } from "./game.js" */
/** @import { Hunk } from "./hunks.js" */

/**
 * A file's id, with the hunks that change it or with its whole text if it is new.
 * @typedef {[id: string, difference: Hunk[] | string]} Difference
 */

export const LINK_START = "#remix=";
const VERSION = 1;
/** Letters after the `=`. */
export const LONGEST_LINK = 16_000;
/** Bytes of JSON. */
const LARGEST_UNPACKED = 256 << 10;
const MOST_FILES = 100;
/** Bytes that are unpacked at a time, which bounds how far past the limit that can go. */
const PIECE = 256;

/** Why a link is not played, in words for the visitor. */
export class Refusal extends Error {}

const damaged = () => new Refusal("It is damaged or was cut short. Ask for it again, and copy all of it.");

/**
 * @param {Game} game
 * @param {Map<string, string>} texts
 * @returns {Difference[]}
 */
export const differencesOf = (game, texts) =>
  [...texts.keys()].sort().map((id) => {
    const [old, text] = [game.textOf(id), texts.get(id) ?? ""];
    return [id, old === undefined ? text : hunksBetween(old, text)];
  });

/**
 * @param {Game} game
 * @param {Difference[]} files
 * @returns {Promise<string | undefined>} The end of an address, from its `#` on, or nothing if they are too large.
 */
export async function writeLink(game, files) {
  const json = new Blob([JSON.stringify({ game: game.key, files })]);
  if (json.size > LARGEST_UNPACKED || files.length > MOST_FILES) return undefined;
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const link = `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return link.length > LONGEST_LINK ? undefined : LINK_START + link;
}

/**
 * Throws a `Refusal` unless every change in the link fits the game.
 * @param {Game} game
 * @param {string} hash The end of an address, from its `#` on.
 * @returns {Promise<Map<string, string>>} The new text of each file that it changes.
 */
export async function readLink(game, hash) {
  if (hash.length > LINK_START.length + LONGEST_LINK) {
    throw new Refusal(`It is too long: a link may have ${LONGEST_LINK.toLocaleString("en")} letters.`);
  }
  // A link that ended a sentence is often copied with the stop or the bracket after it.
  const [, version, base64] = /^(\d+)\.([\w-]+)(?:[.,;:!?)\]']|%2[02]|%3E)*$/.exec(hash.slice(LINK_START.length)) ?? [];
  if (Number(version) > VERSION) throw new Refusal("A newer Flyers made it, so this page cannot read it.");
  if (Number(version) !== VERSION) throw damaged();
  const link = await unpack(base64);
  if (!Array.isArray(link?.files) || !link.files.length || !link.files.every(isDifference)) throw damaged();
  if (link.game !== game.key) throw new Refusal("It was made for another game.");
  if (link.files.length > MOST_FILES) throw new Refusal(`It has too many files: a link may change ${MOST_FILES}.`);
  /** @type {Map<string, string>} */
  const texts = new Map();
  for (const [id, difference] of /** @type {Difference[]} */ (link.files)) {
    if (!game.canChange(id) || isAmong(id, texts.keys())) {
      throw new Refusal(`It has a file that this game cannot take: ${JSON.stringify(id.slice(0, 80))}.`);
    }
    const text = changed(game.textOf(id), difference);
    if (text === undefined) {
      throw new Refusal(`It was made for another version of this game, in which ${game.nameOf(id)} is different.`);
    }
    texts.set(id, text);
  }
  return texts;
}

/**
 * @param {string | undefined} old
 * @param {Difference[1]} difference
 */
function changed(old, difference) {
  if (typeof difference === "string") return old === undefined ? difference : undefined;
  return old === undefined ? undefined : applyHunks(old, difference);
}

/**
 * @param {string} base64
 * @returns {Promise<any>}
 */
async function unpack(base64) {
  const [inflater, pieces] = [new DecompressionStream("deflate"), /** @type {BlobPart[]} */ ([])];
  try {
    const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
    let [read, size] = [0, 0];
    const packed = new ReadableStream({
      pull: (out) => (read < bytes.length ? out.enqueue(bytes.slice(read, (read += PIECE))) : out.close()),
    });
    const unpacked = packed.pipeThrough(inflater).getReader();
    for (let piece; (piece = (await unpacked.read()).value); pieces.push(piece)) {
      if ((size += piece.length) <= LARGEST_UNPACKED) continue;
      throw new Refusal(`It is too large: a link may unpack to ${LARGEST_UNPACKED >> 10} KB.`);
    }
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await new Blob(pieces).arrayBuffer()));
  } catch (error) {
    throw error instanceof Refusal ? error : damaged();
  }
}

/**
 * Lua ends a line at a carriage return too, so one could hide code behind what is shown as a comment.
 * @param {unknown} text
 * @returns {text is string}
 */
const isText = (text) => typeof text === "string" && !text.includes("\r");

/** @param {unknown} line */
const isSignedLine = (line) => isText(line) && /^[ +-]/.test(line) && !line.includes("\n");

/** @param {any} hunk */
const isHunk = (hunk) => Number.isSafeInteger(hunk?.[0]) && Array.isArray(hunk[1]) && hunk[1].every(isSignedLine);

/** @param {any} file */
const isDifference = (file) =>
  Array.isArray(file) && isText(file[0]) && (isText(file[1]) || (Array.isArray(file[1]) && file[1].every(isHunk)));
