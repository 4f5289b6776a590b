//! Saving the keys that the player gives an action in the menu.

use super::edit::{in_game, key, string};
use super::lines::{Body, statements};
use super::{Settings, change, path};
use crate::disk::home::Home;
use crate::model::text::printable;

impl Settings {
    /// Gives an action of `game` these `keys` in the file, or the game's own. Every other line stays as it is.
    pub fn save_keys(home: &Home, game: &str, action: &str, keys: Option<&[String]>) -> Result<(), String> {
        let path = path(home);
        let changed = change(&path, |text| match keys {
            Some(keys) => bind(text, game, action, keys),
            None => unbind(text, game, action),
        });
        changed.map(drop).map_err(|cause| printable(&format!("cannot save {}: {cause}", path.display())))
    }
}

fn bind(text: &mut String, game: &str, action: &str, keys: &[String]) {
    let list = format!("[{}]", keys.iter().map(|name| string(name)).collect::<Vec<_>>().join(", "));
    let line = format!("\n{} = {list}", key(action));
    let all = statements(text);
    let header = all.iter().rfind(|it| it.is_header() && in_game(it, game) == Some(&[])).map(|it| it.start);
    match (binding_lines(text, game, action).pop(), header) {
        (Some((_, value)), _) => text.replace_range(value, &list),
        (None, Some(header)) => text.insert_str(end_of_line(text, header), &line),
        (None, None) => *text = format!("{}\n\n[keys.{}]{line}\n", text.trim_end_matches('\n'), key(game)),
    }
}

fn unbind(text: &mut String, game: &str, action: &str) {
    for (start, value) in binding_lines(text, game, action).into_iter().rev() {
        // A line with an inline table binds other actions too, which must not be lost.
        if !text[start..value.start].contains('{') {
            text.replace_range(start..(end_of_line(text, value.end) + 1).min(text.len()), "");
        }
    }
}

/// Where each line that binds `action` starts, and where its value is.
fn binding_lines(text: &str, game: &str, action: &str) -> Vec<(usize, std::ops::Range<usize>)> {
    let binds = statements(text).into_iter().filter(|it| in_game(it, game).is_some_and(|rest| rest == [action]));
    binds.filter_map(|it| if let Body::Value(_, value) = it.body { Some((it.start, value)) } else { None }).collect()
}

fn end_of_line(text: &str, from: usize) -> usize {
    text[from..].find('\n').map_or(text.len(), |length| from + length)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn an_action_is_bound_rebound_and_reset_and_the_rest_of_the_file_stays() {
        for old in
            ["volume = 0.5 # mine\n", "[keys.Pong] # mine\n# up = [\"w\"]\ndown = 's'\n\n[keys.other]\nup = 'x'\n"]
        {
            let folder = tempfile::tempdir().unwrap();
            let home = Home::at(folder.path());
            fs::write(path(&home), old).unwrap();
            for keys in [vec!["k".to_owned()], vec!["mouse_left".into(), "pad_south".into()]] {
                Settings::save_keys(&home, "pong", "up", Some(&keys)).unwrap();
                let (settings, mistakes) = Settings::load(&home);
                assert_eq!((&settings.bindings("pong")["up"], mistakes), (&keys, vec![]));
            }
            Settings::save_keys(&home, "pong", "up", None).unwrap();
            assert!(!Settings::load(&home).0.bindings("pong").contains_key("up"));
            assert!(fs::read_to_string(path(&home)).unwrap().starts_with(old));
        }
    }
}
