//! The likely fix for the errors that modders meet most.

use std::collections::BTreeSet;

use super::{Explainer, text_of};
use crate::model::error::ScriptError;
use crate::model::limits;
use crate::model::sources::Sources;
use crate::model::text::{code_lines, nearest};
use crate::script::vm::Cause;

/// What to look for when the memory is full.
pub const MEMORY_HINT: &str = "is there a table or a string that only ever grows?";

/// The names and numbers in `text`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

pub(super) fn has_word(text: &str, word: &str) -> bool {
    words(text).any(|found| found == word)
}

/// The text of every script, as one.
pub fn all_code(sources: &Sources) -> String {
    let scripts = sources.files().filter(|file| file.path.to_lowercase().ends_with(".lua"));
    scripts.map(|file| text_of(sources, &file) + "\n").collect()
}

fn mentions(code: &str, word: &str) -> usize {
    words(code).filter(|found| *found == word).count()
}

/// The sort (`global`, `field`, `method`...) and name in a message such as `... a nil value (field 'x')`.
fn nil_name(message: &str) -> Option<(&str, &str)> {
    let (sort, rest) = message.split_once("a nil value (")?.1.split_once(" '")?;
    Some((sort, rest.split_once('\'')?.0))
}

pub(super) fn hint(explainer: &Explainer, cause: Cause, error: &ScriptError) -> Option<String> {
    match cause {
        Cause::Budget => {
            let millions = limits::CALL_INSTRUCTIONS / 1_000_000;
            return Some(format!("is there a loop that never ends? One call may run {millions} million instructions"));
        }
        Cause::Memory => return Some(MEMORY_HINT.into()),
        Cause::Recursion => {
            return Some("does a function call itself for ever? Call up with Kind.super, not self.super".into());
        }
        Cause::Error if error.message.contains(" near ") => return syntax(error),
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
        ("global" | "field" | "method", _) => return spelling(explainer, sort == "global", name),
        _ => return None,
    };
    Some(fixed.into())
}

/// Habits from other languages, and what a web page or a word processor leaves in pasted code.
fn syntax(error: &ScriptError) -> Option<String> {
    let line = error.source.as_deref().unwrap_or("");
    if error.message.contains("near '<\\") {
        let stray = line.chars().find(|letter| !(' '..='~').contains(letter) && *letter != '\t');
        let which = stray.map(|letter| format!(" U+{:04X}", u32::from(letter))).unwrap_or_default();
        return Some(format!(
            "the character{which} may stand only in a string or a comment; is it a no-break space or a curly quote?"
        ));
    }
    let habits: [(&[&str], &str); 4] = [
        (&["!="], "Lua writes not-equal as ~="),
        (&["+=", "-=", "*=", "/=", "++"], "Lua has no += or ++; write x = x + 1"),
        (&["&&", "||"], "Lua writes these as `and` and `or`"),
        (&["// ", "/*"], "a Lua comment begins with --"),
    ];
    habits.iter().find(|(marks, _)| marks.iter().any(|mark| line.contains(mark))).map(|(_, hint)| (*hint).into())
}

fn spelling(explainer: &Explainer, global: bool, name: &str) -> Option<String> {
    let (vocabulary, code) = (explainer.sandbox.vocabulary(explainer.lua), all_code(&explainer.sources));
    // A name that is written in several places is more likely unset than misspelt.
    if mentions(&code, name) > 2 {
        return None;
    }
    let offered = vocabulary.iter().filter(|name| name.contains(['.', ':']) != global);
    let offered: BTreeSet<&str> = offered.filter_map(|name| name.rsplit(['.', ':']).next()).collect();
    let code: String = code_lines(&code).collect::<Vec<_>>().join("\n");
    let longer = offered.iter().copied().find(|known| name.len() > 1 && known.starts_with(name));
    let written = || nearest(name, words(&code).filter(|word| word.len() > 2).collect::<BTreeSet<_>>());
    let near = nearest(name, offered).or_else(written).or(longer)?;
    Some(format!("did you mean `{near}`?"))
}

/// The hint for an `error` about a field that an `init` in the kind's `code` sets, and that the flyer `lacks`.
/// Either the flyer `predates` that code, or an `init` did not call up.
pub fn unset_field_hint(
    error: &ScriptError,
    code: &str,
    predates: bool,
    lacks: impl Fn(&str) -> bool,
) -> Option<String> {
    let inits = || code.split(":init(").skip(1).map(|after| after.split("\nend").next().unwrap_or(after));
    let assigned = inits().flat_map(|body| body.lines()).filter_map(|line| line.split_once('=')).map(|(left, _)| left);
    let mut fields = assigned.flat_map(|left| left.split("self.").skip(1)).filter_map(|rest| words(rest).next());
    let about = format!("{} {}", error.message, error.source.as_deref().unwrap_or(""));
    let is_about_nil = has_word(&error.message, "nil") || error.message.contains("has no ");
    let field = fields.find(|field| is_about_nil && lacks(field) && has_word(&about, field))?;
    if inits().count() > 1 && inits().next().is_some_and(|own| !own.contains("super.init")) {
        return Some(format!(
            "`{field}` is set in an init that this kind replaces; call Kind.super.init(self, fleets)"
        ));
    }
    predates.then(|| {
        format!(
            "`{field}` is set in init, which does not run again for flyers that were already flying. \
             Set it in `reloaded` too, or press F5 to restart this coin"
        )
    })
}
