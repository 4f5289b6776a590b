//! The likely fix for the errors that modders meet most.

use super::{Explainer, foreign, locate, spelling, text_of};
use crate::model::error::ScriptError;
use crate::model::limits;
use crate::model::lua_text::{is_in_word, without_prose};
use crate::model::sources::{Sources, is_script};
use crate::script::vm::Cause;

/// What to look for when the memory is full.
pub const MEMORY_HINT: &str = "is there a table or a string that only ever grows?";

/// The names and numbers in `text`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty())
}

pub(super) fn has_word(text: &str, word: &str) -> bool {
    words(text).any(|found| found == word)
}

/// The text of every script but those in `vendor/`, as one.
pub fn all_code(sources: &Sources) -> String {
    let scripts = sources.files().filter(|file| is_script(&file.path) && !file.path.starts_with("vendor/"));
    scripts.map(|file| text_of(sources, &file) + "\n").collect()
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
    let line = error.source.as_deref().unwrap_or("");
    if error.message.contains("has no integer representation") {
        let hint = match error.message.contains("'format'") || line.contains("format") {
            true => "%d takes only a whole number; write %.0f to round it, %.1f for a decimal, or use math.floor",
            false => "a whole number is needed here; round it with math.floor",
        };
        return Some(hint.into());
    }
    let Some((sort, name)) = nil_name(&error.message) else { return spelling::of_unnamed_nil(explainer, error) };
    let fixed = match (sort, name) {
        ("global", "self") => "define the function with a colon, as in function Kind:tick(dt, fleets)",
        ("global", "fleets" | "screen" | "dt") => "handlers are passed it: add it to the function's parameters",
        ("global", "love") => {
            return Some(foreign::love(
                line.split_once("love.").and_then(|(_, rest)| words(rest).next()).unwrap_or(""),
            ));
        }
        ("local", "self") => "call the method with a colon, as in flyer:method()",
        ("field", "super") => "super is set once the file has run, so use it inside a handler",
        // A library is not the modder's to correct.
        ("global", _) if is_in_vendor(explainer, error) => return foreign::absent_global(name, true),
        ("global", _) => {
            return foreign::absent_global(name, false).or_else(|| spelling::of_global(explainer, error, name));
        }
        ("field" | "method", _) => return spelling::of_member(explainer, error, name),
        _ => return None,
    };
    Some(fixed.into())
}

fn is_in_vendor(explainer: &Explainer, error: &ScriptError) -> bool {
    locate(&explainer.sources, &error.file).is_some_and(|file| file.path.starts_with("vendor/"))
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
    let code = without_prose(line);
    // Between two numbers, `//` divides.
    let is_prose = |text: &str| {
        text.split_whitespace().nth(1).is_some() && text.chars().all(|it| it.is_alphabetic() || " ,.'".contains(it))
    };
    let is_comment = code.split_once("//").is_some_and(|(before, after)| before.trim().is_empty() || is_prose(after));
    if is_comment || code.contains("/*") {
        return Some("a Lua comment begins with --".into());
    }
    let habits: [(&[&str], &str); 3] = [
        (&["!="], "Lua writes not-equal as ~="),
        (&["+=", "-=", "*=", "/=", "++"], "Lua has no += or ++; write x = x + 1"),
        (&["&&", "||"], "Lua writes these as `and` and `or`"),
    ];
    habits.iter().find(|(marks, _)| marks.iter().any(|mark| code.contains(mark))).map(|(_, hint)| (*hint).into())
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
