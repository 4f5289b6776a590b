// Keeps saves and settings in the browser's storage. Where that is refused, they last until the page is closed.
"use strict";

/** Other pages from the same place share the storage. */
const STORAGE_PREFIX = "flyers/";

let storageRefused = false;

/** @returns {Files} The path and the text of each file. */
function storedFiles() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(STORAGE_PREFIX));
    return ours.map(([key, text]) => [key.slice(STORAGE_PREFIX.length), text]);
  } catch {
    return [];
  }
}

/**
 * @param {string} path
 * @param {string} text
 */
function storeFile(path, text) {
  try {
    localStorage.setItem(STORAGE_PREFIX + path, text);
  } catch {
    if (storageRefused) return;
    storageRefused = true;
    queueMicrotask(() => send({ type: "storage_refused" }));
    complain("this browser refuses to keep scores, so they last until the page is closed");
  }
}

// The program merges its next save with what another tab has saved meanwhile.
addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith(STORAGE_PREFIX) && newValue !== null) {
    send({ type: "stored", path: key.slice(STORAGE_PREFIX.length), text: newValue });
  }
});
