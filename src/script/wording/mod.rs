//! Puts failures into words: the file, the line and its text, the trace, and the likely fix.

mod foreign;
mod hints;
mod spelling;

use std::rc::Rc;

pub use self::foreign::absent_global;
use self::hints::has_word;
pub use self::hints::{MEMORY_HINT, all_code, unset_field_hint, words};
pub use self::spelling::nil_field_hint;
use super::sandbox::Sandbox;
use super::vm::{Cause, Failure, Function, HOST_CHUNK, Lua, Value};
use crate::model::error::ScriptError;
use crate::model::limits;
use crate::model::lua_text::without_comments;
use crate::model::sources::{FileId, Sources};
use crate::model::text::{decode, shortened};

const LONGEST_TRACE: usize = 8;
/// Finding the running line takes far longer than an instruction.
const LOOKING_COST: usize = 2000;

/// The file that Lua calls `chunk`. It cuts long names short at the front.
pub fn locate(sources: &Sources, chunk: &str) -> Option<FileId> {
    let whole = sources.folders.iter().enumerate().rev().find_map(|(folder, content)| {
        let path = chunk.strip_prefix(&content.label)?.strip_prefix('/')?;
        content.files.contains_key(path).then(|| FileId { folder, path: path.into() })
    });
    whole.or_else(|| {
        let tail = chunk.strip_prefix("...")?.trim_start_matches('\u{fffd}');
        sources.files().rev().find(|file| sources.label(file).ends_with(tail))
    })
}

/// The text of a script, or nothing if it could not be read.
pub fn text_of(sources: &Sources, file: &FileId) -> String {
    sources.get(file).and_then(|content| content.as_deref().ok()).map(decode).unwrap_or_default()
}

/// An error at a line of `file`, which it quotes.
pub fn at_line(sources: &Sources, file: &FileId, line: Option<u32>, message: String) -> ScriptError {
    let text = text_of(sources, file);
    let source = line.and_then(|line| text.lines().nth((line as usize).checked_sub(1)?)).map(str::trim);
    let source = source.filter(|source| !source.is_empty()).map(|source| shortened(source, 200));
    ScriptError { line, source, ..ScriptError::in_file(sources.label(file), message) }
}

/// An error at `site`, a place that [`at_function`] gave, which it quotes.
pub fn at_site(sources: &Sources, site: &ScriptError, message: String) -> ScriptError {
    let source = locate(sources, &site.file).and_then(|file| at_line(sources, &file, site.line, String::new()).source);
    ScriptError { message, source, ..site.clone() }
}

/// Splits `file:12: rest`.
fn split_place(message: &str) -> Option<(&str, u32, &str)> {
    message.lines().next()?.match_indices(": ").find_map(|(end, _)| {
        let (chunk, line) = message[..end].rsplit_once(':')?;
        Some((chunk, line.parse().ok()?, &message[end + 2..]))
    })
}

/// What putting a failure into words needs.
pub struct Explainer<'a> {
    /// The state that it happened in.
    pub lua: &'a Lua,
    /// For the names that a slip may have been meant for.
    pub sandbox: &'a Sandbox,
    /// The files as they are running.
    pub sources: Rc<Sources>,
}

impl Explainer<'_> {
    /// Explains a failure of a call to `site`, which stands in for whatever the failure does not say.
    pub fn explain(&self, failure: &Failure, site: &ScriptError) -> ScriptError {
        let sources = &*self.sources;
        let frames: Vec<_> =
            failure.frames.iter().filter_map(|frame| Some((locate(sources, &frame.chunk)?, frame))).collect();
        let mut place = frames.first().map(|(file, frame)| (file.clone(), Some(frame.line)));
        let mut message = failure.message.as_str();
        // An error that was caught and raised again has several places, of which the last is the first cause.
        while let Some((chunk, line, rest)) = split_place(message) {
            match locate(sources, chunk) {
                Some(file) => place = Some((file, Some(line))),
                None if chunk == HOST_CHUNK => {}
                None => break,
            }
            message = rest;
        }
        let message = match failure.cause {
            Cause::Error | Cause::Recursion => message.to_owned(),
            Cause::Budget => "ran past its instruction budget".into(),
            Cause::Memory => format!("ran out of memory: scripts may use {} MB", limits::MEMORY >> 20),
        };
        let mut error = match failure.file.clone().map(|file| (file, None)).or(place) {
            Some((file, line)) => at_line(sources, &file, line, message),
            None => at_site(sources, site, message),
        };
        error.flyer = failure.flyer.or(site.flyer);
        error.context = match (&failure.context, &site.context) {
            (Some(inner), Some(outer)) => Some(format!("{inner}, {outer}")),
            (inner, outer) => inner.clone().or(outer.clone()),
        };
        // A mod's mistake often fails inside the game beneath it, so the mod's own line is quoted too.
        let topmost = frames.iter().map(|(file, _)| file.folder).max();
        let caller = frames.iter().position(|(file, _)| Some(file.folder) == topmost).filter(|index| *index > 0);
        error.trace = (frames.iter().enumerate())
            .map(|(index, (file, frame))| {
                let name = frame.name.as_ref().map(|name| format!(": in {name}")).unwrap_or_default();
                let line = (Some(index) == caller).then(|| at_line(sources, file, Some(frame.line), String::new()));
                let source = line.and_then(|line| line.source).map(|source| format!(" | {source}")).unwrap_or_default();
                format!("{}:{}{name}{source}", sources.label(file), frame.line)
            })
            .collect();
        error.trace.dedup();
        if matches!(error.trace.as_slice(), [only] if only.starts_with(&error.place())) {
            error.trace.clear();
        } else if error.trace.len() > LONGEST_TRACE {
            error.trace.splice(LONGEST_TRACE.., ["...".to_owned()]);
        }
        error.hint = hints::hint(self, failure.cause, &error);
        error
    }
}

/// A remark about the line of script that is running.
pub fn here(lua: &Lua, sources: &Sources, message: String) -> ScriptError {
    lua.charge(LOOKING_COST);
    let frames = lua.frames();
    match frames.iter().find_map(|frame| Some((locate(sources, &frame.chunk)?, frame.line))) {
        Some((file, line)) => at_line(sources, &file, Some(line), message),
        None => ScriptError::in_file("a script", message),
    }
}

/// The place where `function` is defined, as an error that lacks its message and the line's text.
pub fn at_function(sources: &Sources, function: Function) -> ScriptError {
    let place = function.definition().and_then(|(name, line)| Some((locate(sources, name.strip_prefix('@')?)?, line)));
    match place {
        Some((file, line)) => ScriptError { line: Some(line), ..ScriptError::in_file(sources.label(&file), "") },
        None => ScriptError::in_file("a script", ""),
    }
}

/// An error at the first line of code in `file` that has `word`.
pub fn at_word(sources: &Sources, file: &FileId, word: &str, message: String) -> Box<ScriptError> {
    let index = without_comments(&text_of(sources, file)).lines().position(|line| has_word(line, word));
    let line = index.map_or(1, |index| index as u32 + 1);
    Box::new(at_line(sources, file, Some(line), message))
}

/// The error for a file that gave `result` where a table was wanted.
pub fn no_table(sources: &Sources, file: &FileId, result: Value) -> Box<ScriptError> {
    let text = text_of(sources, file);
    let got = if result.is_nil() { "nothing".to_owned() } else { format!("a {}", result.type_name()) };
    let line = text.trim_end().lines().count().max(1) as u32;
    let mut error = at_line(sources, file, Some(line), format!("the file returns {got}, but should return a table"));
    let table = text.lines().find_map(|line| {
        let (name, value) = line.strip_prefix("local ")?.split_once('=')?;
        value.trim_start().starts_with('{').then_some(name.trim())
    });
    error.hint = Some(format!("end it with `return {}`", shortened(table.unwrap_or("{}"), 60)));
    Box::new(error)
}
