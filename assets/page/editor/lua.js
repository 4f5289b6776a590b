// Colours and indents Lua.

import { StreamLanguage, indentService } from "@codemirror/language";
import { countColumn } from "@codemirror/state";
/** @import { StringStream } from "@codemirror/language" */

export const KEYWORDS =
  "and break do else elseif end for function goto if in local not or repeat return then until while".split(" ");
const OPENERS = /\b(?:function|then|do|repeat|else)\b|[({]/g;
const CLOSERS = /\b(?:end|until|else|elseif)\b|[)}]/g;
const STARTS_WITH_CLOSER = /^\s*(?:(?:end|until|else|elseif)\b|[)}])/;
const QUOTED = /"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?/;

/**
 * @param {StringStream} stream
 * @param {{ long?: { end: string, style: string } }} state The long string or comment that is open.
 */
function token(stream, state) {
  if (!state.long) {
    if (stream.eatSpace()) return null;
    const opening = /** @type {string[] | null} */ (stream.match(/^(--)?\[(=*)\[/));
    if (opening) state.long = { end: `]${opening[2]}]`, style: opening[1] ? "comment" : "string" };
  }
  if (state.long) {
    const { end, style } = state.long;
    if (stream.skipTo(end) && stream.match(end)) state.long = undefined;
    else stream.skipToEnd();
    return style;
  }
  if (stream.match(/^--.*/)) return "comment";
  if (/["']/.test(stream.peek() ?? "") && stream.match(QUOTED)) return "string";
  if (stream.match(/^(?:0x[\da-f.]+|\d+\.?\d*(?:e[+-]?\d+)?)/i)) return "number";
  const isField = /[^.][.:]$/.test(stream.string.slice(Math.max(0, stream.pos - 2), stream.pos));
  if (!stream.match(/^\w+/)) return stream.next() ? "punctuation" : null;
  const word = stream.current();
  if (KEYWORDS.includes(word)) return "keyword";
  if (["true", "false", "nil"].includes(word)) return "atom";
  if (word === "self") return "self";
  if (stream.match(/^\s*[({"']/, false)) return "variableName.function";
  return isField ? "propertyName" : /^[A-Z]/.test(word) ? "className" : "variableName";
}

/** A line goes by the last one above it that has code, so that a mistake further up moves nothing. */
const indentation = indentService.of((context, position) => {
  const { doc } = context.state;
  const closes = STARTS_WITH_CLOSER.test(context.textAfterPos(position));
  // Enter asks before it has broken the line, so the line above is then the part before the cursor.
  let line = doc.lineAt(position);
  let above = context.simulatedBreak === position ? line.text.slice(0, position - line.from) : "";
  while (!above.trim() && line.number > 1) above = (line = doc.line(line.number - 1)).text;
  const code = above.replace(new RegExp(`${QUOTED.source}|--.*`, "g"), "");
  const rest = code.replace(/^\s*(?:(?:end|until|elseif)\b|[)}])+|^\s*else\b/, (it) => (/else$/.test(it) ? "do" : ""));
  const opens = (rest.match(OPENERS) ?? []).length > (rest.match(CLOSERS) ?? []).length;
  const column = countColumn(above, context.state.tabSize, above.search(/\S|$/));
  return Math.max(0, column + (Number(opens) - Number(closes)) * context.unit);
});

export const luaLanguage = StreamLanguage.define({
  name: "lua",
  startState: () => ({}),
  token,
  languageData: { commentTokens: { line: "--" }, indentOnInput: /^\s*(?:end|until|else|elseif|[)}])$/ },
});

export const lua = [luaLanguage, indentation];
