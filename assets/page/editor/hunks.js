// The lines by which two texts differ.

import { structuredPatch } from "diff";

/**
 * A run of changed lines with a few unchanged ones round it: the number of its first line in the old text, and its lines.
 * Each begins with a space, or with `-` if only the old text has it, or with `+` if only the new one does.
 * @typedef {[start: number, lines: string[]]} Hunk
 */

/** Past this many changed lines, finding the shortest difference is slow, and the whole text counts as replaced. */
const MOST_EDITS = 2000;

/**
 * @param {string} sign
 * @param {string} text
 */
export const signedLines = (sign, text) => text.split("\n").map((line) => sign + line);

/**
 * @param {string} old
 * @param {string} text
 * @returns {Hunk[]}
 */
export function hunksBetween(old, text) {
  // With a newline after each, the last line needs no case of its own.
  const patch = structuredPatch("", "", `${old}\n`, `${text}\n`, "", "", { context: 2, maxEditLength: MOST_EDITS });
  if (!patch) return [[1, [...signedLines("-", old), ...signedLines("+", text)]]];
  return patch.hunks.map(({ oldStart, lines }) => [oldStart, lines]);
}

/**
 * Applies each hunk where `old` has its lines, nearest to its start. So it also fits a text that has changed elsewhere.
 * @param {string} old
 * @param {Hunk[]} hunks
 * @returns {string | undefined} Nothing if one does not fit.
 */
export function applyHunks(old, hunks) {
  const [lines, parts] = [old.split("\n"), /** @type {string[][]} */ ([])];
  let done = 0;
  for (const [start, signed] of hunks) {
    const [before, after] = ["+", "-"].map((sign) => signed.filter((it) => it[0] !== sign).map((it) => it.slice(1)));
    let best = Infinity;
    for (let at = done; at <= lines.length && Math.abs(at + 1 - start) < Math.abs(best + 1 - start); at++) {
      if (before.every((line, index) => lines[at + index] === line)) best = at;
    }
    if (best === Infinity) return undefined;
    parts.push(lines.slice(done, best), after);
    done = best + before.length;
  }
  return [...parts, lines.slice(done)].flat().join("\n");
}
