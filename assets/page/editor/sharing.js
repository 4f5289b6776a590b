// The dialogs for passing changes on, and for taking someone else's.

import { Changes } from "./changes.js";
import { ask, button, make } from "./dom.js";
import { signedLines } from "./hunks.js";
import { LINK_START, Refusal, differencesOf, readLink, writeLink } from "./link.js";
import { zipOf } from "./zip.js";
/** @import { Game } from "./game.js" */
/** @import { Difference } from "./link.js" */

/** The address of the page with no link in it. */
const plainAddress = () => location.href.replace(/#.*/, "");

/** Loads the page again with no link. The browser's Back returns to the link. */
export const leaveLink = () => location.assign(plainAddress());

/**
 * @param {Game} game
 * @param {Difference[]} files
 */
function viewOf(game, files) {
  const views = files.map(([id, difference]) => {
    const hunks = typeof difference === "string" ? [signedLines("+", difference)] : difference.map(([, it]) => it);
    const count = (/** @type {string} */ sign) => hunks.flat().filter((line) => line[0] === sign).length;
    const counts = [make("ins", {}, `+${count("+")}`), make("del", {}, `\u2212${count("-")}`)];
    const name = game.nameOf(id) + (typeof difference === "string" ? " (new)" : "");
    const runs = hunks.map((lines) => {
      const run = make("pre", {});
      for (const [text, sign] of `${lines.join("\n")}\n`.matchAll(/([ +-])[^\n]*\n(?:\1[^\n]*\n)*/g)) {
        // Letters that are unseen or that turn the text round are spelt out.
        const shown = text.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (it) => `\\u{${it.codePointAt(0)?.toString(16)}}`);
        run.append(make(sign === "+" ? "ins" : sign === "-" ? "del" : "span", {}, shown));
      }
      return run;
    });
    return make("details", { open: true }, make("summary", {}, name, ...counts), ...runs);
  });
  return make("div", { className: "differences" }, ...views);
}

/**
 * Asks about the link in the page's address, if it has one.
 * @param {Game} game
 * @returns {Promise<Changes | undefined>} Its changes, if they are to be played. They last as long as the tab.
 */
export async function visitLink(game) {
  const { hash } = location;
  if (!hash.startsWith(LINK_START)) return undefined;
  try {
    const texts = await readLink(game, hash);
    const advice = "Its scores are not kept. Your own scores, games in progress and changes stay as they are.";
    const parts = [advice, viewOf(game, differencesOf(game, texts))];
    const [yes, no] = ["Play with these changes", "Play without"];
    if ((await ask(`This link changes ${document.title}`, parts, [yes, no])) === yes) {
      const changes = new Changes(game, "sessionStorage", `flyers-visit/${hash}/`);
      if (!changes.texts.size) texts.forEach((text, id) => changes.set(id, text));
      // The link itself still holds them.
      changes.unkept.clear();
      return changes;
    }
  } catch (error) {
    const cause = error instanceof Refusal ? error.message : `This browser cannot read it: ${error}`;
    await ask("This link cannot be played", [cause, "Nothing has been changed."], ["Play without it"]);
  }
  history.replaceState(null, "", plainAddress());
  return undefined;
}

/**
 * Adds a link's changes to the visitor's own, and leaves the link.
 * @param {Changes} visit
 */
export async function keepVisit({ game, texts }) {
  const own = Changes.own(game);
  const lost = [...texts].filter(([id, text]) => (own.texts.get(id) ?? text) !== text).map(([id]) => game.nameOf(id));
  const question = `You have changed ${lost.join(", ")} yourself. The link's version would replace yours for good.`;
  if (lost.length && (await ask("Replace your own changes?", [question], ["Replace", "Cancel"])) !== "Replace") return;
  texts.forEach((text, id) => own.set(id, text));
  if (!own.unkept.size) return leaveLink();
  await ask("Not all could be kept", ["This browser refuses to keep them. Share has them as a zip."], ["Close"]);
}

/** @param {Changes} changes */
export async function share(changes) {
  const { game, texts } = changes;
  const files = differencesOf(game, texts);
  const link = files.length ? await writeLink(game, files).catch(() => undefined) : undefined;
  const download = button("Download zip", () => {
    const { name, bytes } = zipOf(changes);
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/zip" }));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  const noLink = files.length ? "These changes do not fit in a link." : "Change a file, and there is a link here.";
  const zip = make("div", { className: "row" }, make("p", {}, "Flyers on a desktop plays the zip."), download);
  await ask("Share your changes", [...(link ? linkRow(link) : [noLink]), zip, viewOf(game, files)], ["Close"]);
}

/** @param {string} link */
function linkRow(link) {
  const field = make("input", { value: plainAddress() + link, readOnly: true, ariaLabel: "Link" });
  field.onfocus = () => field.select();
  const copy = button("Copy link", copyLink, { className: "main" });
  async function copyLink() {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      copy.textContent = "Copied";
    } catch {
      // A frame, or a page that is served over plain HTTP, may have only the older way.
      copy.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
    }
  }
  const caution =
    "This page is a file on this computer, so the link works only here. Put the page on a site to send it.";
  return [make("div", { className: "row" }, field, copy), ...(location.protocol === "file:" ? [caution] : [])];
}
