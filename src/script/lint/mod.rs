//! Likely mistakes in scripts that load without error. It only reads, and takes time in proportion to their size.

mod kinds;
mod modules;

pub use self::modules::required_files;
use super::kinds::Blueprint;
use super::modules::Modules;
use super::vm::Lua;
use crate::model::error::ScriptError;

/// Placing a warning reads a whole file, and nobody reads more of them than this.
const MOST_WARNINGS: usize = 100;

/// What the lint has found.
pub struct Lints {
    /// Likely mistakes.
    pub warnings: Vec<ScriptError>,
    /// Likely mistakes that Flyers 0.1 passed over, and that therefore do not fail `check --strict`.
    pub advice: Vec<ScriptError>,
}

impl IntoIterator for Lints {
    type Item = ScriptError;
    type IntoIter = std::vec::IntoIter<ScriptError>;

    fn into_iter(mut self) -> Self::IntoIter {
        self.warnings.append(&mut self.advice);
        self.warnings.into_iter()
    }
}

/// Looks at every kind's own file, and at which modules are used.
pub fn lint(lua: &Lua, modules: &Modules, kinds: &[&Blueprint]) -> Lints {
    let mut lints = kinds::lint(lua, &modules.sources(), kinds);
    lints.advice.extend(modules::unused_for_their_name(modules).take(MOST_WARNINGS));
    lints
}
