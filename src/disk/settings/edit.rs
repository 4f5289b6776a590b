//! Changes to the text of a settings file that leave the rest of it as it was.

use std::collections::BTreeSet;

use super::lines::{Body, Statement, statements};
use super::read::Remark;
use crate::model::keys::Bindings;
use crate::model::text::{plain_name, unknown};

/// Gives the option `name` this `value`, in the line that sets it or else in a new one.
pub fn set(text: &mut String, name: &str, value: &str) {
    let all = statements(text);
    let top = || all.iter().take_while(|statement| !statement.is_header());
    let place = top().filter(|statement| statement.path == [name]).filter_map(|statement| match &statement.body {
        Body::Value(_, place) => Some(place.clone()),
        _ => None,
    });
    let (place, last_line) = (place.last(), top().last().map_or(0, |statement| statement.start));
    match place {
        Some(place) => text.replace_range(place, value),
        // Before a statement is the one place that is sure not to be inside another.
        None => text.insert_str(last_line, &format!("{name} = {value}\n")),
    }
}

/// Adds a commented line for each of `defaults` that the table of `game` does not mention, and the table if need be.
pub fn offer(text: &mut String, game: &str, defaults: &Bindings) {
    let all = statements(text);
    let header = all.iter().position(|statement| statement.is_header() && in_game(statement, game) == Some(&[]));
    let table = match header {
        Some(header) => {
            let next = all[header + 1..].iter().find(|statement| statement.is_header());
            all[header].start..next.map_or(text.len(), |next| next.start)
        }
        // The table is there in some other form, or may be under a heading with a slip in it.
        None if all.iter().any(|it| in_game(it, game).is_some() || matches!(it.body, Body::BadHeader(_))) => return,
        None => text.len()..text.len(),
    };
    let names = text[table.clone()].lines().filter_map(|line| Some(line.split_once('=')?.0));
    let mentioned: BTreeSet<&str> = names.map(|name| name.trim_matches(['#', ' ', '\t', '"', '\''])).collect();
    let mut lines = String::new();
    for (action, keys) in defaults.iter().filter(|(action, _)| !mentioned.contains(key(action).trim_matches('"'))) {
        let keys: Vec<String> = keys.iter().map(|name| string(name)).collect();
        lines += &format!("\n# {} = [{}]", key(action), keys.join(", "));
    }
    if header.is_none() && !lines.is_empty() {
        lines.insert_str(0, &format!("\n\n[keys.{}]", key(game)));
    }
    let end = text[..table.end].trim_end_matches('\n').len();
    text.insert_str(end, &lines);
}

/// The lines that bind an action which `game` does not have.
pub fn unknown_actions(text: &str, game: &str, defaults: &Bindings, others: &[String]) -> Vec<Remark> {
    let is_known = |action: &String| defaults.contains_key(action) || others.contains(action);
    let remark = |statement: &Statement| match (in_game(statement, game)?, &statement.body) {
        ([action], Body::Value(value, _)) if !is_known(action) && (value.is_str() || value.is_array()) => {
            Some((statement.line, unknown("action", action, defaults.keys().map(String::as_str))))
        }
        _ => None,
    };
    statements(text).iter().filter_map(remark).collect()
}

/// The rest of the path of a statement within the table of `game`.
pub fn in_game<'a>(statement: &'a Statement, game: &str) -> Option<&'a [String]> {
    match &statement.path[..] {
        [keys, name, rest @ ..] if keys == "keys" && plain_name(name) == plain_name(game) => Some(rest),
        _ => None,
    }
}

/// `name` as a TOML key.
pub fn key(name: &str) -> String {
    if !name.is_empty() && name.chars().all(is_bare) { name.into() } else { string(name) }
}

/// `text` as a TOML string on one line, with nothing in it that looks like TOML's own punctuation.
pub fn string(text: &str) -> String {
    let spelt = |letter: char| match is_bare(letter) || matches!(letter, ' ' | ':') || letter.is_alphanumeric() {
        true => letter.to_string(),
        false => format!("\\U{:08x}", u32::from(letter)),
    };
    format!("\"{}\"", text.chars().map(spelt).collect::<String>())
}

fn is_bare(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-')
}
