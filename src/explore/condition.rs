//! The Lua expression that a search is to make true.

use crate::model::error::ScriptError;
use crate::model::lua_text::{Token, tokens};
use crate::model::text::unknown;
use crate::simulation::Simulation;

/// Makes a name that is no global an error. It would otherwise be nil, and so false for ever.
const STRICT: &str = "local _ENV = setmetatable({}, { __index = function(_, name) \
    return _ENV[name] or error('there is no global called ' .. name, 0) end })";

/// What a condition comes to at one moment.
pub enum Verdict {
    /// It is neither false nor nil.
    True,
    /// It is one of those.
    False,
    /// It looks into a nil, such as a flyer that is not there now. This is the error.
    Absent(String),
}

/// An expression, with `fleets` in scope.
pub struct Condition<'a>(pub &'a str);

impl Condition<'_> {
    /// Refuses an expression that asks `fleets` about a kind that the game does not have.
    pub fn check_kinds(&self, simulation: &Simulation) -> Result<(), String> {
        let kinds = simulation.world().host.kinds();
        let mut tokens = tokens(self.0);
        tokens.retain(|token| *token != Token::Sign('('));
        tokens.windows(3).try_for_each(|tokens| match tokens {
            [Token::Sign(':'), Token::Word("all" | "first" | "count"), Token::Text(name)]
                if !kinds.names().any(|known| known == *name) =>
            {
                Err(unknown("kind", name, kinds.names()))
            }
            _ => Ok(()),
        })
    }

    /// What it comes to now, or the mistake in it.
    pub fn ask(&self, simulation: &mut Simulation) -> Result<Verdict, String> {
        let (expression, frame) = (self.0, simulation.frame());
        let worded = |error: Box<ScriptError>| {
            let hint = error.hint.map(|hint| format!("\n  hint: {hint}")).unwrap_or_default();
            let when = if frame > 0 { format!(", after cycle {frame}") } else { String::new() };
            format!("{}{when}{hint}", error.message.trim_start_matches("console:2: "))
        };
        // An error is caught in Lua, since putting it into words in every cycle would be slow.
        let line = format!("{STRICT} return pcall(function() return not not ({expression}\n) end)");
        match simulation.evaluate(line).map_err(worded)?.split_once('\t') {
            Some(("true", "true")) => Ok(Verdict::True),
            Some(("true", _)) => Ok(Verdict::False),
            Some((_, error)) if error.contains("attempt to index a nil value") => {
                Ok(Verdict::Absent(error.trim_matches('"').trim_start_matches("console:1: ").into()))
            }
            _ => {
                simulation.evaluate(format!("{STRICT} return ({expression}\n)")).map_err(worded).map(|_| Verdict::False)
            }
        }
    }
}
