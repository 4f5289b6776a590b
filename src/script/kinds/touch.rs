//! Reads the touch controls that `game.lua` or a call of `input.touch` asks for.

use std::collections::BTreeMap;

use crate::model::keys::Bindings;
use crate::model::text::{shortened, unknown};
use crate::model::touch::{BUTTON_KEYS, TouchButton, TouchControls, TouchSettings, WAYS};
use crate::script::vm::{Table, Value};

const PARTS: [&str; 3] = ["stick", "buttons", "tap"];
const EXAMPLE: &str = r#"{ stick = { left = "left", right = "right" }, buttons = { "fire" } }"#;
/// The bytes of a name or a label that are read, and the characters of a label that are kept.
const LONGEST_TEXT: usize = 1000;
const LONGEST_LABEL: usize = 24;

/// The controls in `value`, for a game with these `bindings`.
pub fn read_controls(value: Value, bindings: &Bindings) -> Result<TouchControls, String> {
    read_parts(value, bindings, &PARTS)
}

/// Lays the `touch` of one `game.lua` over the `settings` so far.
pub(super) fn read_setting<T>(
    value: Value,
    bindings: &Bindings,
    coins: &BTreeMap<String, T>,
    settings: &mut TouchSettings,
) -> Result<(), String> {
    let usual = read_parts(value, bindings, &[&PARTS[..], &["coins"]].concat())?;
    let Some(table) = value.as_table() else {
        *settings = TouchSettings { is_declared: true, ..TouchSettings::default() };
        return Ok(());
    };
    let by_coin = table.get("coins");
    if by_coin.is_nil() || PARTS.iter().any(|part| !table.get(*part).is_nil()) {
        (settings.usual, settings.is_declared) = (usual, true);
    }
    if by_coin.is_nil() {
        return Ok(());
    }
    let names: Vec<&str> = coins.keys().map(String::as_str).collect();
    for (coin, controls) in named(table_of(by_coin, "coins", "{ title = false }")?, "coin", &names)? {
        let controls = read_controls(controls, bindings).map_err(|cause| format!("coin {}: {cause}", names[coin]))?;
        settings.coins.insert(names[coin].into(), controls);
    }
    Ok(())
}

fn read_parts(value: Value, bindings: &Bindings, parts: &[&str]) -> Result<TouchControls, String> {
    let mut controls = TouchControls::default();
    if value.as_boolean() == Some(false) {
        return Ok(controls);
    }
    let action = |value: Value| {
        let name = text_of(value, "an action")?;
        let known = bindings.contains_key(&name);
        if known { Ok(name) } else { Err(unknown("action", &name, bindings.keys().map(String::as_str))) }
    };
    for (part, value) in named(table_of(value, "the controls", EXAMPLE)?, "part", parts)? {
        match parts[part] {
            "stick" => {
                for (way, value) in named(table_of(value, "stick", r#"{ left = "left" }"#)?, "way", &WAYS)? {
                    controls.stick[way] = vec![action(value)?];
                }
            }
            "buttons" => {
                let list = table_of(value, "buttons", r#"{ "fire", { "hyperspace", "Jump" } }"#)?;
                if list.length() > BUTTON_KEYS.len() || list.entries().nth(list.length()).is_some() {
                    return Err(format!("buttons should be a list of at most {} actions", BUTTON_KEYS.len()));
                }
                for item in list.items() {
                    let (name, label) = item.as_table().map_or((item, Value::Nil), |it| (it.get(1_i64), it.get(2_i64)));
                    let label = (!label.is_nil()).then(|| text_of(label, "a label")).transpose()?;
                    let label = label.map(|text| shortened(&text.replace(char::is_control, " "), LONGEST_LABEL));
                    controls.buttons.push(TouchButton { actions: vec![action(name)?], label });
                }
            }
            "tap" => controls.tap = Some(action(value)?),
            _ => {}
        }
    }
    Ok(controls)
}

/// The values of `table`, each with the place of its key among `names`. Messages call such a key a `what`.
fn named<'a>(table: Table<'a>, what: &str, names: &[&str]) -> Result<Vec<(usize, Value<'a>)>, String> {
    let placed = |(key, value)| {
        let name = text_of(key, &format!("the name of a {what}"))?;
        let place = names.iter().position(|known| *known == name);
        Ok((place.ok_or_else(|| unknown(what, &name, names.iter().copied()))?, value))
    };
    table.entries().map(placed).collect()
}

fn table_of<'a>(value: Value<'a>, what: &str, example: &str) -> Result<Table<'a>, String> {
    value.as_table().ok_or_else(|| format!("{what} should be a table such as {example}, got {}", value.type_name()))
}

fn text_of(value: Value, what: &str) -> Result<String, String> {
    let bytes = value.as_bytes().ok_or_else(|| format!("{what} should be a string, got {}", value.type_name()))?;
    Ok(String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST_TEXT)]).into_owned())
}
