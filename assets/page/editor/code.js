// The CodeMirror view, which shows one file at a time and remembers the cursor and the undo history of each.

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  completionStatus,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import {
  HighlightStyle,
  StreamLanguage,
  bracketMatching,
  indentOnInput,
  syntaxHighlighting,
} from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { luaHelp } from "./completion.js";
import { lua } from "./lua.js";
import { swatches } from "./swatches.js";
/** @import { Changes } from "./changes.js" */
/** @import { Mistake } from "./reloader.js" */

/** Marks a transaction that only catches up with the changes. */
const CATCHING_UP = Annotation.define();

const COLORS = HighlightStyle.define([
  { tag: tags.comment, color: "#7d8da3" },
  { tag: tags.keyword, color: "#ff9de2" },
  { tag: tags.string, color: "#78eca0" },
  { tag: [tags.number, tags.atom], color: "#ffcc60" },
  { tag: tags.self, color: "#b9a8ff" },
  { tag: tags.function(tags.variableName), color: "#60dcff" },
  { tag: tags.className, color: "#ffb38a" },
  { tag: tags.propertyName, color: "#bcd6ee" },
  { tag: tags.punctuation, color: "#94a3b8" },
]);

const COMMON = [
  [lineNumbers(), lintGutter(), highlightActiveLine(), highlightActiveLineGutter(), highlightSpecialChars()],
  [history(), indentOnInput(), bracketMatching(), closeBrackets(), autocompletion({ icons: false })],
  [search({ top: true }), highlightSelectionMatches(), syntaxHighlighting(COLORS), swatches],
  [EditorView.lineWrapping, EditorView.darkTheme.of(true), EditorView.contentAttributes.of({ "aria-label": "Code" })],
  keymap.of([{ key: "Tab", run: acceptCompletion }, indentWithTab, ...closeBracketsKeymap, ...searchKeymap]),
  keymap.of([...historyKeymap, ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter" && key !== "Escape")]),
];

export class Code {
  /** The file that it shows. */
  id = "";
  view = new EditorView({ root: document });
  /** @type {Map<string, EditorState>} The files that it has shown before. */
  states = new Map();

  /** @param {Changes} changes */
  constructor(changes) {
    this.changes = changes;
    changes.listeners.push((id) => id === this.id && this.catchUp());
  }

  /**
   * @param {string} id
   * @param {number} [line] Where to put the cursor.
   */
  show(id, line) {
    if (id !== this.id) {
      this.states.set(this.id, this.view.state);
      this.id = id;
      this.view.setState(this.states.get(id) ?? this.newState(id));
      this.catchUp();
    }
    const { doc, selection } = this.view.state;
    const anchor = line ? doc.line(Math.min(line, doc.lines)).to : selection.main.head;
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }

  /** @param {Mistake[]} mistakes */
  mark(mistakes) {
    const { doc } = this.view.state;
    const here = mistakes.filter(({ id }) => id === this.id);
    const diagnostics = here.map(({ line, message, isWarning }) => {
      const { from, to, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
      const severity = /** @type {"warning" | "error"} */ (isWarning ? "warning" : "error");
      return { from: from + text.search(/\S|$/), to, message, severity };
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  /** Whether a list of completions is open. */
  isCompleting() {
    return completionStatus(this.view.state) === "active";
  }

  /** Takes on a text that was changed elsewhere. Only the part that differs is replaced, so that the cursor stays. */
  catchUp() {
    const [old, text] = [this.view.state.doc.toString(), this.changes.textOf(this.id) ?? ""];
    if (old === text) return;
    let [from, after] = [0, 0];
    const shorter = Math.min(old.length, text.length);
    while (from < shorter && old[from] === text[from]) from++;
    while (from + after < shorter && old.at(-1 - after) === text.at(-1 - after)) after++;
    const changes = { from, to: old.length - after, insert: text.slice(from, text.length - after) };
    this.view.dispatch({ changes, annotations: [CATCHING_UP.of(true), isolateHistory.of("full")] });
  }

  /** @param {string} id */
  newState(id) {
    const writer = EditorView.updateListener.of(({ state, transactions }) => {
      const isTyped = transactions.some((it) => it.docChanged && !it.annotation(CATCHING_UP));
      if (isTyped) this.changes.set(id, state.doc.toString());
    });
    const language = /\.lua$/i.test(id)
      ? [lua, luaHelp(this.changes)]
      : /\.toml$/i.test(id)
        ? StreamLanguage.define(toml)
        : [];
    const readOnly = EditorState.readOnly.of(!this.changes.game.canChange(id));
    return EditorState.create({ doc: this.changes.textOf(id), extensions: [COMMON, writer, language, readOnly] });
  }
}
