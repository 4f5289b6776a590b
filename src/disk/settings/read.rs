//! What the statements of a settings file mean, and what is wrong with them.

use std::collections::HashMap;

use toml_edit::Value;

use super::lines::{Body, Statement, statements};
use super::{OPTIONS, Settings, VERSION};
use crate::model::keys;
use crate::model::resolution::Resolution;
use crate::model::text::{plain_name, quoted, unknown};

/// Something to tell the player about one line.
pub type Remark = (usize, String);

/// The settings in `text`. Whatever is mistaken keeps its default and gets a remark.
pub fn settings(text: &str) -> (Settings, Vec<Remark>) {
    let (mut settings, mut remarks, mut seen) = (Settings::default(), Vec::new(), HashMap::new());
    for Statement { line, path, body, .. } in statements(text) {
        let path: Vec<&str> = path.iter().map(String::as_str).collect();
        let remark = match body {
            Body::Header if matches!(path[..], ["keys"] | ["keys", _]) => continue,
            Body::Header => format!("unknown table {}; keys go under [keys.GAME]", quoted(&path.join("."))),
            Body::BadHeader(cause) => format!("{cause}; the lines under this heading are skipped"),
            Body::Mistake(cause) => format!("{cause}; this line is skipped"),
            Body::Value(value, _) => match apply(&mut settings, &path, &value) {
                Err(cause) => format!("{cause}; this line is skipped"),
                Ok(()) => match seen.insert(path.join("."), line) {
                    Some(earlier) => format!("this overrides line {earlier}, which sets the same thing"),
                    None if is_newer(&path, &value) => "a newer Flyers wrote this file, so it is never changed".into(),
                    None => continue,
                },
            },
        };
        remarks.push((line, remark));
    }
    settings.on_disk = settings.options();
    (settings, remarks)
}

/// Whether this assignment says that the file is in a later version of the format.
pub fn is_newer(path: &[impl AsRef<str>], value: &Value) -> bool {
    matches!(path, [name] if name.as_ref() == "version") && number(value).is_some_and(|version| version > VERSION)
}

fn apply(settings: &mut Settings, path: &[&str], value: &Value) -> Result<(), String> {
    let switch = |name| value.as_bool().ok_or_else(|| format!("{name} must be true or false, without quotes"));
    let volume = |name| {
        let volume = number(value).filter(|volume| (0.0..=1.0).contains(volume));
        volume.map(|volume| volume as f32).ok_or_else(|| format!("{name} must be a number from 0 to 1, such as 0.8"))
    };
    match *path {
        ["version"] => drop(number(value).ok_or("version must be a number")?),
        [name @ "volume"] => settings.volume = volume(name)?,
        [name @ "music_volume"] => settings.music_volume = volume(name)?,
        [name @ "mute"] => settings.mute = switch(name)?,
        [name @ "glow"] => settings.glow = switch(name)?,
        [name @ "afterglow"] => settings.afterglow = switch(name)?,
        [name @ "fullscreen"] => settings.fullscreen = switch(name)?,
        ["resolution"] => settings.resolution = resolution(value)?,
        [_, .., name] if OPTIONS.contains(&name) && !value.is_str() && !value.is_array() => {
            return Err(format!("{name} belongs at the top of the file, above every [heading]"));
        }
        ["keys", game, action] => {
            let keys = key_names(value)?;
            settings.keys.entry(plain_name(game)).or_default().insert(action.into(), keys);
        }
        [name] if !value.is_array() && name != "keys" => return Err(unknown("setting", name, OPTIONS)),
        _ => return Err("keys go under a heading that names their game, [keys.GAME]".into()),
    }
    Ok(())
}

fn resolution(value: &Value) -> Result<Resolution, String> {
    let text = value.as_str().map(|text| text.trim().to_ascii_lowercase());
    let rows = number(value).or_else(|| text.as_ref()?.trim_end_matches('p').parse().ok());
    match (text.as_deref(), rows) {
        (Some("auto"), _) => Ok(Resolution::Auto),
        (Some("full"), _) => Ok(Resolution::Full),
        (_, Some(rows @ 240.0..=16_384.0)) => Ok(Resolution::Rows(rows as u32)),
        _ => Err(r#"resolution must be "auto", "full", or a number of rows from 240 to 16384, such as 1080"#.into()),
    }
}

fn number(value: &Value) -> Option<f64> {
    value.as_float().or_else(|| Some(value.as_integer()? as f64))
}

/// The keys that one name, or a list of names, stands for.
fn key_names(value: &Value) -> Result<Vec<String>, String> {
    let items = value.as_array().map_or_else(|| vec![value], |list| list.iter().collect());
    let mut names = Vec::new();
    for item in items {
        let name = item.as_str().map(String::from).or_else(|| Some(item.as_integer()?.to_string()));
        for key in keys::resolve(&name.ok_or(r#"keys are names in quotes, such as "space" or ["left", "a"]"#)?)? {
            if !names.contains(&key) {
                names.push(key);
            }
        }
    }
    Ok(names.into_iter().map(String::from).collect())
}
