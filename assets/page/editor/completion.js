// Completes the API's names, the game's own, and the names of its kinds, sounds and modules.

import { syntaxTree } from "@codemirror/language";
import { hoverTooltip } from "@codemirror/view";
import API_TEXT from "../../types/flyers.lua";
import { definitionsIn } from "./definitions.js";
import { make } from "./dom.js";
import { pathOf } from "./game.js";
import { KEYWORDS, luaLanguage } from "./lua.js";
/** @import { Completion, CompletionContext } from "@codemirror/autocomplete" */
/** @import { Changes } from "./changes.js" */
/** @import { Definition } from "./definitions.js" */

const API = definitionsIn(API_TEXT);
/** @type {Record<string, string>} The names of Lua's own that scripts have. */
const STANDARD = {
  "": "assert coroutine error ipairs math next pairs pcall print require select setmetatable string table tonumber tostring type utf8",
  math: "abs acos asin atan ceil cos deg exp floor fmod huge log max min pi rad random sin sqrt tan tointeger",
  string: "byte char find format gmatch gsub len lower match rep reverse sub upper",
  table: "concat insert move pack remove sort unpack",
  coroutine: "create resume status wrap yield",
};
/** @type {[RegExp, RegExp][]} What comes before a string that names a file, and the paths of such files. */
const NAMED_FILES = [
  [/(?::(?:add|all|first|count|is)\(|\bextends =) ?$/, /^(?!game\.)([^/]+)\.lua$/],
  [/\bsound\.(?:play|sustain|music)[( ]$/, /^sounds\/(.+)\.\w+$/],
  [/\bsprite[( ]$/, /^images\/(.+)\.\w+$/],
  [/:font[( ]$/, /^fonts\/(.+)\.[ot]tf$/],
  [/\brequire[( ]$/, /^((?:lib|vendor)\/.+?)(?:\/init)?\.lua$/],
];

/** @param {string} owner */
const apiOf = (owner) => API.get(owner) ?? [];

/**
 * @param {Changes} changes
 * @param {RegExp} pattern
 */
const namesOfFiles = ({ game, texts }, pattern) =>
  [...game.files.keys(), ...texts.keys()].flatMap((id) => pattern.exec(pathOf(id))?.[1] ?? []);

/**
 * What the table that a file returns has.
 * @param {string} text
 */
const returnedBy = (text) => definitionsIn(text).get(/^return (\w+)\s*$/m.exec(text)?.[1] ?? "?") ?? [];

/**
 * What the value called `owner` has, as far as its name and the `text` of its file tell.
 * @param {Changes} changes
 * @param {string} text
 * @param {string} owner
 * @returns {Definition[] | undefined}
 */
function membersOf(changes, text, owner) {
  const topmost = (/** @type {string[]} */ ...paths) => changes.ids().findLast((id) => paths.includes(pathOf(id)));
  const module = new RegExp(`^local ${owner} = require[( ]?["']([\\w.]+)`, "m").exec(text)?.[1].replaceAll(".", "/");
  const file = module ? topmost(`${module}.lua`, `${module}/init.lua`) : topmost(`${owner}.lua`);
  const ofFile = returnedBy(changes.textOf(file ?? "") ?? "");
  if (module) return ofFile;
  if (owner === "self") return [...returnedBy(text), ...apiOf("Flyer")];
  const type = API.has(owner) ? owner : owner.replace(/^./, (letter) => letter.toUpperCase());
  if (API.has(type)) return apiOf(type);
  if (file) return [...ofFile, ...apiOf("Flyer")];
  const typed = [...API.values()].flat().find(({ name, gives }) => name === owner && API.has(gives ?? ""));
  return typed ? apiOf(typed.gives ?? "") : definitionsIn(text).get(owner);
}

/**
 * What may follow `before`, which is a line up to the start of a word.
 * @param {Changes} changes
 * @param {string} text
 * @param {string} before
 * @returns {{ known: Definition[], words: string[] }}
 */
function candidates(changes, text, before) {
  const wordsLike = (/** @type {RegExp} */ pattern) => [...text.matchAll(pattern)].map(([, word]) => word);
  if (/^function \w+:$/.test(before)) {
    const handlers = apiOf("Flyer").filter(({ name, sort }) => sort === "method" && name !== "is");
    const meetings = namesOfFiles(changes, NAMED_FILES[0][1]).map((kind) => {
      const [name, detail] = [`interact_with_${kind}`, `(${kind}, fleets)`];
      return { name, sort: /** @type {const} */ ("method"), detail, about: "" };
    });
    return { known: [...handlers, ...meetings], words: [] };
  }
  const [, owner, sign] = /(\w{0,60})(?:\(.*\))?((?<!\.)\.|:)$/.exec(before.slice(-200)) ?? [];
  if (!sign) {
    const words = [...KEYWORDS, "true", "false", "nil", ...STANDARD[""].split(" ")];
    const ofKind = /^\s+$|\{ $/.test(before) ? apiOf("Flyer").filter(({ sort }) => sort === "property") : [];
    const code = text.replace(/--.*|"[^"\n]*"/g, "");
    return { known: [...apiOf(""), ...ofKind], words: [...words, ...(code.match(/(?<![\w.:])[a-z_]\w+/gi) ?? [])] };
  }
  const members = owner ? membersOf(changes, text, owner) : undefined;
  const guessed = members ?? ["Vec", "Flyer", "Sprite"].flatMap(apiOf);
  const known = guessed.filter(({ sort }) => (sort === "method") === (sign === ":"));
  if (sign === "." && owner && Object.hasOwn(STANDARD, owner)) {
    return { known: members ?? [], words: STANDARD[owner].split(" ") };
  }
  const used = owner === "self" ? "\\bself" : members ? "(?!)" : "";
  return { known, words: wordsLike(new RegExp(`${used}\\${sign}([a-zA-Z_]\\w*)`, "g")) };
}

/**
 * @param {Changes} changes
 * @param {CompletionContext} context
 */
function complete(changes, { state, pos, explicit }) {
  const line = state.doc.lineAt(pos);
  const [head, inside] = [line.text.slice(0, pos - line.from), syntaxTree(state).resolveInner(pos, -1).name];
  if (inside === "comment" || inside === "number") return null;
  if (inside === "string") {
    const [quoted] = /["'][\w./]*$/.exec(head) ?? [];
    const [lead, paths] = NAMED_FILES.find(([lead]) => quoted && lead.test(head.slice(0, -quoted.length))) ?? [];
    if (!quoted || !paths) return null;
    const names = namesOfFiles(changes, paths).map((it) => (lead?.test("require ") ? it.replaceAll("/", ".") : it));
    return { from: pos - quoted.length + 1, options: [...new Set(names)].map((label) => ({ label })) };
  }
  const word = /\w*$/.exec(head.slice(-80))?.[0] ?? "";
  const before = head.slice(0, head.length - word.length);
  // Enter after a whole keyword must start a new line.
  if (!explicit && !/[\w)][.:]$/.test(before) && (word.length < 2 || KEYWORDS.includes(word))) return null;
  const text = state.sliceDoc(0, pos - word.length) + state.sliceDoc(pos);
  const { known, words } = candidates(changes, text, before);
  /** @type {Map<string, Completion>} */
  const options = new Map(words.map((label) => [label, { label }]));
  for (const { name: label, sort, detail, about } of known) {
    const apply = before.startsWith("function ") && !line.text.includes("(") ? label + detail : label;
    options.set(label, { label, type: sort, detail, info: about || undefined, apply, boost: 1 });
  }
  return { from: pos - word.length, options: [...options.values()] };
}

/**
 * Completion, and a note on the name under the mouse.
 * @param {Changes} changes
 */
export const luaHelp = (changes) => [
  luaLanguage.data.of({ autocomplete: (/** @type {CompletionContext} */ context) => complete(changes, context) }),
  hoverTooltip(({ state }, position) => {
    const word = state.wordAt(position);
    if (!word || /comment|string/.test(syntaxTree(state).resolveInner(word.from, 1).name)) return null;
    const before = state.sliceDoc(state.doc.lineAt(position).from, word.from);
    const { known } = candidates(changes, state.doc.toString(), before);
    const found = known.find(({ name }) => name === state.sliceDoc(word.from, word.to));
    if (!found || (found.sort === "property" && !found.about)) return null;
    const heading = make("code", {}, found.name + (found.sort === "property" ? "" : found.detail));
    return {
      pos: word.from,
      above: true,
      create: () => ({ dom: make("div", { className: "note" }, heading, found.about) }),
    };
  }),
];
