//! The likely fix for the errors that modders meet most.

use std::collections::BTreeSet;

use super::failure::Cause;
use super::library::Library;
use super::report::text_of;
use crate::model::error::ScriptError;
use crate::model::limits;
use crate::model::text::nearest;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

pub(super) fn has_word(text: &str, word: &str) -> bool {
    words(text).any(|found| found == word)
}

/// The text of every script, as one.
pub(super) fn all_code(library: &Library) -> String {
    let sources = library.sources();
    let scripts = sources.files().filter(|file| file.path.to_lowercase().ends_with(".lua"));
    scripts.map(|file| text_of(&sources, &file) + "\n").collect()
}

pub(super) fn mentions(code: &str, word: &str) -> usize {
    words(code).filter(|found| *found == word).count()
}

/// The sort (`global`, `field`, `method`...) and name in a message such as `... a nil value (field 'x')`.
fn nil_name(message: &str) -> Option<(&str, &str)> {
    let (sort, rest) = message.split_once("a nil value (")?.1.split_once(" '")?;
    Some((sort, rest.split_once('\'')?.0))
}

pub(super) fn hint(library: &Library, cause: Cause, error: &ScriptError) -> Option<String> {
    match cause {
        Cause::Budget => {
            let millions = limits::CALL_INSTRUCTIONS / 1_000_000;
            return Some(format!("is there a loop that never ends? One call may run {millions} million instructions"));
        }
        Cause::Memory => return Some("is there a table or a string that only ever grows?".into()),
        Cause::Error if error.message.contains("stack overflow") => {
            return Some("does a function call itself for ever? Call up with Kind.super, not self.super".into());
        }
        Cause::Error => {}
    }
    let (sort, name) = nil_name(&error.message)?;
    let fixed = match (sort, name) {
        ("global", "self") => "define the function with a colon, as in function Kind:tick(dt, fleets)",
        ("global", "fleets" | "screen" | "dt") => "handlers are passed it: add it to the function's parameters",
        ("global", "io" | "os" | "debug" | "package" | "dofile" | "loadfile") => {
            "scripts have no io, os, debug or package; use require, store, input.now and print"
        }
        ("local", "self") => "call the method with a colon, as in flyer:method()",
        ("field", "super") => "super is set once the file has run, so use it inside a handler",
        ("global" | "field" | "method", _) => return spelling(library, sort == "global", name),
        _ => return None,
    };
    Some(fixed.into())
}

fn spelling(library: &Library, global: bool, name: &str) -> Option<String> {
    let (vocabulary, code) = (library.sandbox.vocabulary(), all_code(library));
    // A name that is written in several places is more likely unset than misspelt.
    if mentions(&code, name) > 2 {
        return None;
    }
    let offered = vocabulary.iter().filter(|name| name.contains(['.', ':']) != global);
    let offered: BTreeSet<&str> = offered.filter_map(|name| name.rsplit(['.', ':']).next()).collect();
    let code: String = code.lines().filter_map(|line| line.split("--").next()).collect::<Vec<_>>().join("\n");
    let near = nearest(name, offered).or_else(|| nearest(name, words(&code).collect::<BTreeSet<_>>()))?;
    Some(format!("did you mean `{near}`?"))
}

/// The hint for a flyer that is older than its kind's `code`, if `error` is about a field that `init` now sets
/// and that the flyer `lacks`.
pub fn new_field_hint(error: &ScriptError, code: &str, lacks: impl Fn(&str) -> bool) -> Option<String> {
    let inits = code.split("init").skip(1).map(|after| after.split("\nend").next().unwrap_or(after));
    let assigned = inits.flat_map(|body| body.lines()).filter_map(|line| line.split_once('=')).map(|(left, _)| left);
    let mut fields = assigned.flat_map(|left| left.split("self.").skip(1)).filter_map(|rest| words(rest).next());
    let about = format!("{} {}", error.message, error.source.as_deref().unwrap_or(""));
    let field = fields.find(|field| lacks(field) && has_word(&about, field))?;
    Some(format!(
        "`{field}` is set in init, which does not run again for flyers that were already flying. \
         Set it in `reloaded` too, or press F5 to restart this coin"
    ))
}
