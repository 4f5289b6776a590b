//! Likely mistakes in scripts that load without error. It only reads, and takes time in proportion to their size.

mod kinds;
mod modules;

#[cfg(desktop)]
pub use self::modules::required_files;
use super::kinds::Blueprint;
use super::modules::Modules;
use super::vm::Lua;
use crate::model::error::ScriptError;

/// Placing a warning reads a whole file, and nobody reads more of them than this.
const MOST_WARNINGS: usize = 100;

/// Looks at every kind's own file, and at which modules are used.
pub fn lint(lua: &Lua, modules: &Modules, kinds: &[&Blueprint]) -> Vec<ScriptError> {
    let mut warnings = kinds::lint(lua, &modules.sources(), kinds);
    warnings.extend(modules::unused_for_their_name(modules).take(MOST_WARNINGS));
    warnings
}
