//! The variables of a running script, as a trace keeps them. No script runs.

use std::collections::HashMap;
use std::fmt;
use std::rc::Rc;

use super::readable::{brief, is_name, look_up, quick_fingerprint};
use crate::model::digest::stir;
use crate::model::lua_text::{Token, tokens};
use crate::model::text::shortened;
use crate::script::vm::{IntoValue, Lua, Table, Value};

/// The most that are read of the names on one line, and of one flyer's fields.
const MOST_PATHS: usize = 16;
const MOST_FIELDS: usize = 200;

/// A name and its value at one moment.
#[derive(Clone, PartialEq)]
pub struct Variable {
    /// Such as `speed` or `self.position.x`.
    pub name: String,
    /// The value, in a few words.
    pub text: Rc<str>,
    /// It shows the changes that the words round away.
    hash: u64,
}

impl Variable {
    /// Whether it says something. `self`, and `fleets = fleets`, do not.
    pub fn is_telling(&self) -> bool {
        self.name != "self" && self.name != *self.text
    }

    pub(super) fn is_part_of(&self, whole: &Self) -> bool {
        self.name.strip_prefix(&whole.name).is_some_and(|rest| rest.starts_with('.'))
    }

    pub(super) fn cleared(&self) -> Self {
        Self { name: self.name.clone(), text: "nil".into(), hash: 0 }
    }

    pub(super) fn inside(self, owner: &str) -> Self {
        Self { name: format!("{owner}.{}", self.name), ..self }
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} = {}", self.name, self.text)
    }
}

/// Puts values into words. It remembers those of tables, since most are the same from one line to the next.
#[derive(Default)]
pub struct Describer {
    tables: HashMap<u64, Rc<str>>,
    fields: (u64, Rc<[Variable]>),
}

impl Describer {
    pub fn variable(&mut self, lua: &Lua, name: &str, value: Value) -> Variable {
        let (hash, describe) = (quick_fingerprint(value), || brief(lua, value).into());
        let text = match value {
            Value::Table(table) => self.tables.entry(stir(hash, table.serial())).or_insert_with(describe).clone(),
            _ => describe(),
        };
        Variable { name: shortened(name, 100), text, hash }
    }

    /// The own fields of `flyer`, by name, but for `kind` and `id`.
    pub fn fields(&mut self, lua: &Lua, flyer: Table) -> Rc<[Variable]> {
        let entries = || flyer.entries().take(MOST_FIELDS);
        let hashes = entries().map(|(key, value)| stir(quick_fingerprint(key), quick_fingerprint(value)));
        let hash = hashes.fold(0, u64::wrapping_add);
        if hash != self.fields.0 {
            let named = entries().filter_map(|(key, value)| Some((key.as_text()?, value)));
            let own = named.filter(|(name, _)| name != "kind" && name != "id");
            let mut fields: Vec<_> = own.map(|(name, value)| self.variable(lua, &name, value)).collect();
            fields.sort_by(|a, b| a.name.cmp(&b.name));
            self.fields = (hash, fields.into());
        }
        self.fields.1.clone()
    }
}

/// The names on a line of `code`, each with the fields that follow it, such as `self.position.x`.
pub fn paths_in(code: &str) -> Vec<String> {
    let (tokens, mut paths) = (tokens(&code[..code.floor_char_boundary(1000)]), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        let Token::Word(name) = token else { continue };
        let is_member = matches!(tokens[..index], [.., Token::Sign('.' | ':')])
            && !matches!(tokens[..index], [.., Token::Sign('.'), Token::Sign('.')]);
        let (mut path, mut rest) = ((*name).to_owned(), &tokens[index + 1..]);
        while let [Token::Sign('.'), Token::Word(field), after @ ..] = rest {
            (path, rest) = (format!("{path}.{field}"), after);
        }
        if !is_member && is_name(name) && !paths.contains(&path) && paths.len() < MOST_PATHS {
            paths.push(path);
        }
    }
    paths
}

/// What the running function would read at `path`, unless that is a function or an unset global.
pub fn value_at<'a>(lua: &'a Lua, locals: &[(&str, Value<'a>)], path: &str) -> Option<Value<'a>> {
    let (function, mut names) = (lua.running_function()?, path.split('.'));
    let field = |owner: Value<'a>, name: &str| Some(look_up(owner.as_table()?, name.into_value(lua)));
    let upvalue =
        |name| (1..=u8::MAX).map_while(|index| function.upvalue(index)).find(|it| it.0 == name).map(|it| it.1);
    let first = names.next()?;
    let local = locals.iter().rfind(|(name, _)| *name == first).map(|(_, value)| *value);
    let global = || field(upvalue("_ENV")?, first).filter(|value| !value.is_nil());
    let value = names.try_fold(local.or_else(|| upvalue(first)).or_else(global)?, field)?;
    value.as_function().is_none().then_some(value)
}
