// The list from which a file is chosen, and the dialog that adds one.

import { ask, button, make } from "./dom.js";
import { folderOf, idOf, isAmong, pathOf } from "./game.js";
/** @import { Changes } from "./changes.js" */

/**
 * What a new file begins with. A kind is a small flyer that appears at once.
 * @param {string} path
 */
function startOf(path) {
  const words = path.replace(/^.*\/|\..*$/g, "").match(/[a-z][a-z\d]*/gi) ?? ["thing"];
  const name = words.map((word) => word[0].toUpperCase() + word.slice(1)).join("");
  if (!path.endsWith(".lua")) return "";
  if (path === "game.lua") return "return {}\n";
  if (path.includes("/")) return `local ${name} = {}\n\nreturn ${name}\n`;
  return `local ${name} = { radius = 12, color = "#60dcff", resident = true }

function ${name}:init()
  self.position = vec(space.width / 3, space.height / 3)
  self.velocity = vec(60, 20)
end

function ${name}:move(dt)
  space.drift(self, dt)
end

function ${name}:draw(screen)
  screen:circle(self.position, self.radius, self.color)
end

return ${name}
`;
}

/**
 * Asks for a name, and adds that file.
 * @param {Changes} changes
 * @returns {Promise<string | undefined>} Its id.
 */
async function addFile(changes) {
  const field = make("input", { placeholder: "comet.lua", required: true, autofocus: true, ariaLabel: "Name" });
  Object.assign(field, { autocapitalize: "off", spellcheck: false });
  const id = () => {
    const name = field.value.trim().normalize().replaceAll("\\", "/").replace(/\s+/g, "_");
    return idOf(
      changes.game.top,
      name.includes(".") ? name.replace(/\.\w+$/, (it) => it.toLowerCase()) : `${name}.lua`,
    );
  };
  field.oninput = () => {
    const rule = "Use letters, digits, _ and -, as in comet.lua, lib/aim.lua, sounds/zap.toml or data/level.txt.";
    const isTaken = isAmong(id(), [...changes.game.files.keys(), ...changes.texts.keys()]);
    field.setCustomValidity(
      isTaken ? "There is a file of that name already." : changes.game.canChange(id()) ? "" : rule,
    );
  };
  const advice =
    "A name such as comet makes a new flyer, which appears at once. Modules go in lib/, and sounds in sounds/.";
  if ((await ask("New file", [advice, make("div", { className: "row" }, field)], ["Add", "Cancel"])) !== "Add") return;
  changes.set(id(), startOf(pathOf(id())));
  return id();
}

export class FileList {
  filter = make("input", { type: "search", placeholder: "Find a file, or a word in one", ariaLabel: "Find a file" });
  rows = make("div", { className: "rows" });

  /**
   * @param {Changes} changes
   * @param {(id: string, line?: number) => void} choose
   */
  constructor(changes, choose) {
    this.changes = changes;
    this.choose = choose;
    const add = button("New file", () => addFile(changes).then((id) => id && choose(id)));
    this.element = make("div", { className: "files" }, make("div", { className: "row" }, this.filter, add), this.rows);
    Object.assign(this.filter, { autocapitalize: "off", spellcheck: false, oninput: () => this.fill() });
    this.element.onkeydown = (event) => {
      const stops = [this.filter, ...this.rows.querySelectorAll("button")];
      const here = stops.findIndex((stop) => stop === event.target);
      if (event.key === "Enter" && here === 0) stops[1]?.click();
      else if (event.key === "ArrowDown") stops[here + 1]?.focus();
      else if (event.key === "ArrowUp") stops[here - 1]?.focus();
      else return;
      event.preventDefault();
    };
  }

  /** Lists the files whose names have the filter's text, and then those that have it inside. */
  fill() {
    const { changes } = this;
    const sought = this.filter.value.trim().toLowerCase();
    const place = (/** @type {string} */ id) => pathOf(id).toLowerCase().indexOf(sought);
    const order = (/** @type {string} */ id) => `${Number(pathOf(id).includes("/"))}${changes.game.nameOf(id)}`;
    const ids = changes.ids().sort((a, b) => place(a) - place(b) || order(a).localeCompare(order(b)));
    const named = ids.filter((id) => place(id) >= 0);
    const holding = ids.filter((id) => place(id) < 0 && changes.textOf(id)?.toLowerCase().includes(sought));
    /** @type {[string, HTMLElement[]][]} */
    const groups = [
      ["Changed", named.filter((id) => changes.texts.has(id)).map((id) => this.row(id))],
      ["The game", named.filter((id) => !changes.texts.has(id) && folderOf(id) >= 0).map((id) => this.row(id))],
      ["Comes with Flyers", named.filter((id) => folderOf(id) < 0).map((id) => this.row(id))],
      ["Has that word", holding.map((id) => this.row(id, sought))],
    ];
    const filled = groups.flatMap(([title, rows]) => (rows.length ? [make("h3", {}, title), ...rows] : []));
    this.rows.replaceChildren(...(filled.length ? filled : [make("h3", {}, "No file has that")]));
  }

  /**
   * A file's name, with the line that has the text `sought` or else with the comment that it begins with.
   * @param {string} id
   * @param {string} [sought]
   */
  row(id, sought) {
    const lines = (this.changes.textOf(id) ?? "").split("\n");
    const line = sought ? lines.findIndex((it) => it.toLowerCase().includes(sought)) + 1 : undefined;
    const note = line ? lines[line - 1] : (/^(?:--|#) (.*)/.exec(lines[0])?.[1] ?? "");
    const name = make("code", { className: this.changes.texts.has(id) ? "changed" : "" }, this.changes.game.nameOf(id));
    return make("button", { onclick: () => this.choose(id, line) }, name, make("small", {}, note.trim().slice(0, 200)));
  }
}
