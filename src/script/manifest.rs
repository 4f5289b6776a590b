//! Reads every folder's `game.lua`.

use std::collections::BTreeMap;

use mlua::{Function, Table, Value};

use super::kinds::fields;
use super::library::Library;
use super::report;
use super::sandbox::type_name;
use crate::model::color::Color;
use crate::model::error::ScriptError;
use crate::model::keys;
use crate::model::manifest::Manifest;
use crate::model::sources::{FileId, Sources, declared_base, name_in};
use crate::model::text::{quoted, shortened, unknown};

const SETTINGS: [&str; 11] = [
    "title",
    "extends",
    "size",
    "wrap",
    "background",
    "keys",
    "start",
    "coins",
    "pause_on_blur",
    "tool_keys",
    "effects",
];
const SIDES: std::ops::RangeInclusive<f64> = 16.0..=8192.0;

/// The merged `game.lua` files.
#[derive(Clone, Default)]
pub struct Rules {
    /// All but the coins' code.
    pub manifest: Manifest,
    /// The coins.
    pub coins: BTreeMap<String, Function>,
    /// Settings that mean nothing to the host.
    pub warnings: Vec<ScriptError>,
}

fn game_files(sources: &Sources) -> impl Iterator<Item = FileId> {
    sources.files().filter(|file| name_in(&file.path, "", &["lua"]).as_deref() == Some("game"))
}

impl Library {
    fn game_table(&self, file: &FileId) -> Result<Table, Box<ScriptError>> {
        match self.load(file)? {
            Value::Table(table) => Ok(table),
            other => Err(report::no_table(self, file, &other)),
        }
    }

    /// Merges the `game.lua` files, lowest first. One that fails is handed to `failed` and left out.
    pub fn load_rules(&self, mut failed: impl FnMut(&FileId, ScriptError)) -> Rules {
        let mut rules = Rules::default();
        for file in game_files(&self.sources()) {
            match self.merge(rules.clone(), &file) {
                Ok(merged) => rules = merged,
                Err(error) => failed(&file, *error),
            }
        }
        rules
    }

    fn merge(&self, mut rules: Rules, file: &FileId) -> Result<Rules, Box<ScriptError>> {
        for (name, value) in fields(&self.game_table(file)?) {
            if name == "extends" {
                let written = declared_base(&report::text_of(&self.sources(), file));
                if written.is_none() || written != value.as_string().map(|base| base.to_string_lossy()) {
                    let message = "extends is read before the file runs, so write the game's name there, in quotes";
                    return Err(report::at_word(self, file, &name, message.into()));
                }
            } else if SETTINGS.contains(&name.as_str()) {
                set(&mut rules, &name, &value)
                    .map_err(|(word, message)| report::at_word(self, file, &word, message))?;
            } else {
                rules.warnings.push(*report::at_word(self, file, &name, unknown("setting", &name, SETTINGS)));
            }
        }
        let manifest = &mut rules.manifest;
        manifest.coins = rules.coins.keys().cloned().collect();
        match (&manifest.start, manifest.coins.as_slice()) {
            (None, []) => {}
            (None, [only]) => manifest.start = Some(only.clone()),
            (None, [first, ..]) => {
                let message = format!("say which coin the game begins with, as in start = {}", quoted(first));
                return Err(report::at_word(self, file, "coins", message));
            }
            (Some(start), coins) if !coins.contains(start) => {
                let message = unknown("coin", start, coins.iter().map(String::as_str));
                return Err(report::at_word(self, file, "start", message));
            }
            _ => {}
        }
        Ok(rules)
    }
}

/// Takes one setting. An error comes with the word to look for in the file.
fn set(rules: &mut Rules, name: &str, value: &Value) -> Result<(), (String, String)> {
    let wrong = |should: &str| (name.to_owned(), format!("{name} should be {should}, got {}", type_name(value)));
    let text = || value.as_string().map(|text| text.to_string_lossy()).ok_or_else(|| wrong("a string"));
    let flag = || value.as_boolean().ok_or_else(|| wrong("true or false"));
    let named = |example: &str| match value.as_table() {
        Some(table) if table.raw_len() == 0 => Ok(fields(table)),
        _ => Err(wrong(&format!("a table of names, such as {example}"))),
    };
    let manifest = &mut rules.manifest;
    match name {
        "title" => manifest.title = shortened(&text()?.replace(char::is_control, " "), 80),
        "start" => manifest.start = Some(text()?),
        "background" => manifest.background = Color::parse(&text()?).map_err(|message| (name.to_owned(), message))?,
        "wrap" => manifest.space.wrap = flag()?,
        "pause_on_blur" => manifest.pause_on_blur = flag()?,
        "tool_keys" => manifest.tool_keys = flag()?,
        "effects" => manifest.effects = flag()?,
        "size" => {
            let side = |index: usize, axis: &str| {
                let size = value.as_table()?;
                size.raw_get::<f64>(index).or_else(|_| size.raw_get(axis)).ok().filter(|side| SIDES.contains(side))
            };
            let message = "size should be a width and a height from 16 to 8192, such as { 1024, 768 }";
            (manifest.space.width, manifest.space.height) =
                side(1, "x").zip(side(2, "y")).ok_or_else(|| (name.to_owned(), message.to_owned()))?;
        }
        "keys" => {
            for (action, keys) in named(r#"{ fire = { "space" } }"#)? {
                let keys = key_names(&keys).map_err(|message| (action.clone(), format!("{action}: {message}")))?;
                manifest.keys.insert(action, keys);
            }
        }
        _ => {
            for (coin, seed) in named("{ quarter = function(fleets) end }")? {
                let wrong = || (coin.clone(), format!("the coin {} should be a function", quoted(&coin)));
                rules.coins.insert(coin.clone(), seed.as_function().cloned().ok_or_else(wrong)?);
            }
        }
    }
    Ok(())
}

fn key_names(value: &Value) -> Result<Vec<String>, String> {
    let listed = match value {
        Value::Table(list) => list.sequence_values().flatten().collect(),
        single => vec![single.clone()],
    };
    let mut names = Vec::new();
    for key in listed {
        let name =
            key.as_string().ok_or_else(|| format!("a key should be a name in quotes, got {}", type_name(&key)))?;
        names.extend(keys::resolve(&name.to_string_lossy())?.into_iter().map(str::to_owned));
    }
    Ok(names)
}
