// A row of the keys that Lua needs and that a phone's keyboard hides.

import { insertBracket } from "@codemirror/autocomplete";
import { cursorCharLeft, cursorCharRight, indentMore, redo, undo } from "@codemirror/commands";
import { button, make } from "./dom.js";
/** @import { EditorView } from "@codemirror/view" */

/** @type {[label: string, title: string, command: (view: EditorView) => unknown][]} */
const COMMANDS = [
  ["\u21b6", "Undo", undo],
  ["\u21b7", "Redo", redo],
  ["\u2190", "Left", cursorCharLeft],
  ["\u2192", "Right", cursorCharRight],
  ["\u21e5", "Indent", indentMore],
];

/** @param {EditorView} view */
export function touchKeys(view) {
  const type = (/** @type {string} */ sign) => {
    const typed = view.state.update(view.state.replaceSelection(sign), {
      userEvent: "input.type",
      scrollIntoView: true,
    });
    if (!view.state.readOnly) view.dispatch(insertBracket(view.state, sign) ?? typed);
  };
  const commands = COMMANDS.map(([label, title, command]) => button(label, () => command(view), { ariaLabel: title }));
  const signs = [...'=.:(),"{}_+-*/<>~#[]'].map((sign) => button(sign, () => type(sign)));
  // The code keeps the focus, so that the phone's keyboard stays up.
  return make("div", { className: "keys", onmousedown: (event) => event.preventDefault() }, ...commands, ...signs);
}
