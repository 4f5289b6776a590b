// Reads what a Lua file defines, with its LuaLS annotations. It reads the API's definitions and the game's modules alike.

/**
 * @typedef {object} Definition
 * @property {string} name
 * @property {"function" | "method" | "property"} sort A method is called with a colon.
 * @property {string} detail Its parameters in brackets, or its type.
 * @property {string} about
 * @property {string} [gives] The type of its value, or of what it returns.
 */

/**
 * @param {string} text
 * @returns {Map<string, Definition[]>} What each table or class has, by its name. The globals are under "".
 */
export function definitionsIn(text) {
  /** @type {Map<string, Definition[]>} */
  const owners = new Map();
  const add = (/** @type {string} */ owner, /** @type {Definition} */ definition) => {
    if (!owners.get(owner)?.push(definition)) owners.set(owner, [definition]);
  };
  /** @type {string[]} */
  let notes = [];
  // The class that is being declared, and the table whose fields are being listed.
  let [declared, table] = ["", ""];
  for (const line of text.split("\n")) {
    let found;
    if ((found = /^---@class (\w+)/.exec(line))) {
      // The class of a global such as `space` is called `spacelib`.
      declared = found[1].replace(/lib$/, "");
    } else if ((found = /^---@field (\w+)\?? (fun\((.*?)\)|\w+<.*?>|\[.*?\]|\S+) ?(.*)/.exec(line))) {
      const [, name, type, parameters, about] = found;
      if (parameters === undefined) add(declared, { name, sort: "property", detail: type, about, gives: type });
      else
        add(declared, { name, sort: "method", detail: `(${parameters.replace(/^self: \w+,? ?|: \w+/g, "")})`, about });
    } else if (line.startsWith("---")) {
      notes.push(line.slice(3));
    } else {
      const about = notes
        .map((note) => note.replace(/^@param (\w+)\?? \S+ (?=[A-Z])/, "$1: "))
        .filter(isProse)
        .join("\n");
      if ((found = /^function (?:(\w+)([.:]))?(\w+)(\(.*?\))/.exec(line))) {
        const [, owner = "", sign, name, detail] = found;
        const gives = /^@return (\w+)/m.exec(notes.join("\n"))?.[1];
        add(owner, { name, sort: sign === ":" ? "method" : "function", detail, about, gives });
      } else if ((found = /^(local )?(\w+) = \{(.*)/.exec(line))) {
        if (!found[1]) add("", { name: found[2], sort: "property", detail: "", about });
        for (const [, name] of found[3].matchAll(/(\w+) =/g))
          add(found[2], { name, sort: "property", detail: "", about: "" });
        table = found[3].includes("}") ? "" : found[2];
      } else if (table && (found = /^(?: {2}|\t)(\w+) = (.*?),?(?: -- (.*))?$/.exec(line))) {
        add(table, { name: found[1], sort: "property", detail: found[2].slice(0, 24), about: found[3] ?? "" });
      } else if (line.startsWith("}")) {
        table = "";
      }
      notes = [];
    }
  }
  return owners;
}

/** @param {string} note */
const isProse = (note) => !note.startsWith("@");
