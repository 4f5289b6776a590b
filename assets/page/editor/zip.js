// The changed game as a bundle, which the desktop plays. docs/sharing.md describes the format.

import { strToU8, zipSync } from "fflate";
import { folderOf, pathOf } from "./game.js";
/** @import { Changes } from "./changes.js" */

/** With a mod over it, the game has a save of its own on the desktop. */
const MOD_FILE = 'return { description = "Changes that were made in a page." }\n';

/**
 * Whether a mod's file at `path` takes the place of the game's. A module or a `game.lua` does not.
 * @param {string} path
 */
const replacesFromAbove = (path) => path.startsWith("sounds/") || !(path.includes("/") || /^game\.lua$/i.test(path));

/**
 * A game that comes with Flyers is only named, if its changes work as a mod. Any other folder is packed whole.
 * @param {Changes} changes
 * @returns {{ name: string, bytes: Uint8Array<ArrayBuffer> }}
 */
export function zipOf({ game, texts }) {
  /** @type {[id: string, bytes: Uint8Array][]} */
  const changed = [...texts].map(([id, text]) => [id, strToU8(text)]);
  const isNamed = game.comesWithFlyers && changed.every(([id]) => folderOf(id) > 0 || replacesFromAbove(pathOf(id)));
  const unchanged = [...game.files].filter(([id]) => !texts.has(id) && folderOf(id) >= (isNamed ? 1 : 0));
  const packed = changed.concat(unchanged.map(([id, { bytes }]) => [id, bytes]));

  const plainNames = game.names.map((name) => name.replace(/[^\p{L}\p{N} +-]/gu, "_"));
  const name = `${plainNames[game.top]}-remix`;
  const folders = plainNames.map((plain, index) => (game.top ? `${index + 1}-${plain}` : plain));
  if (game.comesWithFlyers) folders[0] = name;
  const files = Object.fromEntries(packed.map(([id, bytes]) => [`${folders[folderOf(id)]}/${pathOf(id)}`, bytes]));
  if (isNamed) {
    files[`${name}/game.lua`] = strToU8(MOD_FILE.replace("{", `{ extends = "${game.names[0]}",`));
  } else if (!game.comesWithFlyers) {
    folders.push(name);
    files[`${name}/game.lua`] = strToU8(MOD_FILE);
  }
  const index = { version: 1, extends: isNamed ? game.names[0] : null, folders, title: document.title };
  const bytes = zipSync({ "flyers-bundle.json": strToU8(JSON.stringify(index, null, 2)), ...files });
  return { name: `${name}.zip`, bytes: /** @type {Uint8Array<ArrayBuffer>} */ (bytes) };
}
