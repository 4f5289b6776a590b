//! Which lines of a script have code.

use std::collections::BTreeSet;

use crate::model::lua_text::without_comments;
use crate::model::rules::Rules;
use crate::model::sources::{FileId, Sources};
use crate::script::vm::{Lua, Vm};
use crate::script::wording;

/// The lines of `file` that can run, from 1. One that only closes something is none, and a file that does not compile
/// has none.
pub fn lines_with_code(sources: &Sources, file: &FileId) -> BTreeSet<u32> {
    let mut text = wording::text_of(sources, file);
    if text.starts_with('#') {
        text.insert_str(0, "--");
    }
    let compile = |lua: &Lua| lua.compile(&text, "=file", lua.table()).map(|chunk| chunk.lines()).unwrap_or_default();
    let (with_instructions, code) = (Vm::new(Rules::default()).enter(&[], compile), without_comments(&text));
    let lines = (1..).zip(code.split('\n'));
    lines.filter(|(number, line)| with_instructions.contains(number) && !only_closes(line)).map(|it| it.0).collect()
}

/// Whether a `line` without its comment does no more than end a block or a list.
pub(super) fn only_closes(line: &str) -> bool {
    let mut words = line.split(|letter: char| letter.is_whitespace() || ")]},;".contains(letter));
    words.all(|word| matches!(word, "" | "end" | "else"))
}
