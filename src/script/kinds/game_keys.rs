//! Reads the settings of `game.lua` that give actions their keys.

use std::collections::BTreeSet;

use super::fields;
use super::game_file::Mistake;
use crate::model::keys::{self, Bindings, player_action};
use crate::model::limits::PLAYERS;
use crate::model::lua_text::Token::{Sign, Text, Word};
use crate::model::lua_text::tokens;
use crate::model::manifest::Manifest;
use crate::model::text::{quoted, unknown};
use crate::script::vm::Value;

/// The keys of each of `actions`.
pub fn bindings<'a>(actions: impl IntoIterator<Item = (String, Value<'a>)>) -> Result<Bindings, Mistake> {
    let named = |(action, keys): (String, Value)| match key_names(keys) {
        Ok(keys) => Ok((action, keys)),
        Err(message) => Err((action.clone(), format!("{action}: {message}"))),
    };
    actions.into_iter().map(named).collect()
}

/// Takes the `keys` of the file whose text is `code`. An action may go by a name that it had in a folder beneath.
pub fn set_keys(manifest: &mut Manifest, keys: Bindings, code: &str) {
    let (old, keys): (Bindings, Bindings) = keys.into_iter().partition(|(name, _)| manifest.renamed.contains_key(name));
    let mut unplaced: BTreeSet<&str> = keys.keys().map(String::as_str).collect();
    manifest.default_keys.keys().for_each(|known| _ = unplaced.remove(known.as_str()));
    // A table has no order, so that comes from where each name is first assigned to after the word `keys`.
    let tokens = tokens(code);
    for start in tokens.iter().position(|token| *token == Word("keys")).unwrap_or(0)..tokens.len() {
        if let [Word(name), Sign('='), ..] | [Text(name), Sign(']'), Sign('='), ..] = tokens[start..]
            && unplaced.remove(name)
        {
            manifest.action_order.push(name.into());
        }
    }
    manifest.default_keys.extend(keys);
    manifest.keys.clone_from(&manifest.default_keys);
    for (name, keys) in manifest.under_new_names(old) {
        let is_first = manifest.default_keys.contains_key(&name);
        (if is_first { &mut manifest.default_keys } else { &mut manifest.player_keys }).insert(name, keys);
    }
}

/// Takes `player_keys`, and returns the highest number among them.
pub fn set_player_keys(manifest: &mut Manifest, value: Value) -> Result<u8, Mistake> {
    let example = r#"{ [2] = { fire = "slash" } }"#;
    let message = format!("player_keys should give keys to players from 2 to {PLAYERS}, as in {example}");
    let (wrong, mut highest) = (|| ("player_keys".to_owned(), message.clone()), 1);
    for (number, actions) in value.as_table().ok_or_else(wrong)?.entries() {
        let number =
            number.as_integer().filter(|number| (2..=PLAYERS.into()).contains(number)).ok_or_else(wrong)? as u8;
        let actions = actions.as_table().filter(|table| table.length() == 0).ok_or_else(wrong)?;
        for (action, keys) in bindings(fields(actions))? {
            if !manifest.default_keys.contains_key(&action) {
                let message = unknown("action", &action, manifest.default_keys.keys().map(String::as_str));
                return Err((action, format!("player_keys: {message}")));
            }
            manifest.player_keys.insert(player_action(number, &action), keys);
        }
        highest = highest.max(number);
    }
    Ok(highest)
}

/// Takes `renamed`.
pub fn set_renamed<'a>(
    manifest: &mut Manifest,
    names: impl IntoIterator<Item = (String, Value<'a>)>,
) -> Result<(), Mistake> {
    for (old, new) in names {
        let wrong = |cause: String| (old.clone(), format!("renamed: {cause}"));
        let new = new.as_text().ok_or_else(|| wrong(format!("{} should have its new name in quotes", quoted(&old))))?;
        manifest.find_action(&new).map_err(wrong)?;
        manifest.renamed.insert(old, new.into());
    }
    Ok(())
}

fn key_names(value: Value) -> Result<Vec<String>, String> {
    let listed = value.as_table().map_or_else(|| vec![value], |list| list.items().collect());
    let mut names = Vec::new();
    for key in listed {
        let name = key.as_text().ok_or_else(|| format!("a key should be a name in quotes, got {}", key.type_name()))?;
        names.extend(keys::resolve(&name)?.into_iter().map(str::to_owned));
    }
    Ok(names)
}
