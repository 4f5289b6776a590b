// Keeps each game's recording in the browser's database as it is written, so that the game can be continued.
"use strict";

/** The pieces of the files, each under its game's name, its path and its offset in the file. */
const PIECES = "pieces";

/** @type {IDBDatabase | undefined} */
let database;
let gameName = "";
let keepingRefused = false;

/** @type {Map<string, () => void>} What lets go of each recording that this tab has to itself. */
const claims = new Map();

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * @param {string} path
 * @param {number} offset
 */
const piecesFrom = (path, offset) => IDBKeyRange.bound([gameName, path, offset], [gameName, path, Infinity]);

/**
 * Takes the recording called `name`, and says whether no other tab has it. Without locks, each tab takes it.
 * @param {string} name
 * @returns {Promise<boolean>}
 */
const claim = (name) =>
  new Promise((resolve) => {
    if (claims.has(name) || !navigator.locks) return resolve(true);
    /** @param {Lock | null} lock */
    const hold = (lock) => {
      resolve(Boolean(lock));
      return lock && new Promise((release) => claims.set(name, () => release(null)));
    };
    navigator.locks.request(`flyers/${name}`, { ifAvailable: true }, hold).catch(() => resolve(true));
  });

/** @param {string} name The one recording that this tab goes on with. */
function claimOnly(name) {
  for (const [other, release] of claims) if (other !== name && claims.delete(other)) release();
  claim(name);
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
const base64Of = (blob) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result).replace(/^[^,]*,/, ""));
    reader.readAsDataURL(blob);
  });

/**
 * Claims the recordings of the game called `name` that no other tab has.
 * @param {string} name
 * @returns {Promise<Files>} The path of each of their files, and its bytes in Base64.
 */
async function keptFiles(name) {
  gameName = name;
  try {
    const opening = indexedDB.open("flyers", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(PIECES);
    const opened = (database = await resultOf(opening));
    const pieces = () => opened.transaction(PIECES).objectStore(PIECES);
    const keys = await resultOf(pieces().getAllKeys(IDBKeyRange.bound([name], [name, []])));
    /** @type {Files} */
    const files = [];
    for (const path of new Set(keys.map((key) => /** @type {string[]} */ (key)[1]))) {
      if (!(await claim(path.replace(/^.*\/|\.[^.]*$/g, "")))) continue;
      files.push([path, await base64Of(new Blob(await resultOf(pieces().getAll(piecesFrom(path, 0)))))]);
    }
    return files;
  } catch {
    return [];
  }
}

/**
 * Replaces all that is kept of a file from `offset` on with `bytes`, or with nothing.
 * @param {string} path
 * @param {number} offset
 * @param {Uint8ClampedArray} [bytes]
 */
function keepFile(path, offset, bytes) {
  const refuse = () => {
    if (!keepingRefused) complain("this browser refuses to keep the game, so it cannot be continued later");
    keepingRefused = true;
  };
  try {
    const change = /** @type {IDBDatabase} */ (database).transaction(PIECES, "readwrite");
    change.onabort = refuse;
    change.objectStore(PIECES).delete(piecesFrom(path, offset));
    // A view would take all of the program's memory with it.
    if (bytes) change.objectStore(PIECES).put(bytes.slice(), [gameName, path, offset]);
    change.commit();
  } catch {
    refuse();
  }
}
