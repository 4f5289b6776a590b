// Puts a colour picker before each colour that is written as "#rrggbb".

import { Decoration, MatchDecorator, ViewPlugin, WidgetType } from "@codemirror/view";
import { make } from "./dom.js";
/** @import { EditorView, ViewUpdate } from "@codemirror/view" */

class Swatch extends WidgetType {
  /** @param {string} color */
  constructor(color) {
    super();
    this.color = color;
  }

  /** @param {EditorView} view */
  toDOM(view) {
    const picker = make("input", { type: "color", value: this.color, className: "swatch", title: "Pick a colour" });
    picker.disabled = view.state.readOnly;
    picker.oninput = () => {
      const from = view.posAtDOM(picker) + 1;
      view.dispatch({
        changes: { from, to: from + picker.value.length, insert: picker.value },
        userEvent: "input.type.color",
      });
    };
    return picker;
  }

  /**
   * The element is kept, since a new one would close the picker at its first change.
   * @param {HTMLElement} picker
   */
  updateDOM(picker) {
    /** @type {HTMLInputElement} */ (picker).value = this.color;
    return true;
  }
}

const colors = new MatchDecorator({
  regexp: /["'](#[\da-f]{6})(?:[\da-f]{2})?["']/gi,
  decorate: (add, from, _, [, color]) => add(from, from, Decoration.widget({ widget: new Swatch(color), side: -1 })),
});

export const swatches = ViewPlugin.define(
  (view) => ({
    decorations: colors.createDeco(view),
    /** @param {ViewUpdate} update */
    update(update) {
      if (update.docChanged || update.viewportChanged) this.decorations = colors.createDeco(update.view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);
