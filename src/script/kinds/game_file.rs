//! Reads every folder's `game.lua`.

use std::collections::BTreeMap;

use super::{fields, game_keys, touch};
use crate::model::color::Color;
use crate::model::error::ScriptError;
use crate::model::game_id::declared_id;
use crate::model::limits;
use crate::model::manifest::Manifest;
use crate::model::rules::Rules;
use crate::model::sources::{FileId, Sources, declared_base, name_in};
use crate::model::text::{quoted, shortened, unknown};
use crate::script::modules::Modules;
use crate::script::vm::{Function, Lua, Value};
use crate::script::wording;

#[rustfmt::skip]
const SETTINGS: &[&str] = &[
    "title", "description", "icon", "id", "extends",
    "size", "wrap", "background", "effects", "pixel_art",
    "players", "keys", "player_keys", "renamed", "labels", "touch", "pause_on_blur", "tool_keys",
    "start", "coins", "daily",
];
const SIDES: std::ops::RangeInclusive<f64> = 16.0..=8192.0;
const MOST_WARNINGS: usize = 20;

/// The merged `game.lua` files.
#[derive(Clone, Default)]
pub struct GameDefinition<'a> {
    /// All but the coins' code.
    pub manifest: Manifest,
    /// The coins.
    pub coins: BTreeMap<String, Function<'a>>,
    /// Settings that mean nothing to the host.
    pub warnings: Vec<ScriptError>,
    /// The setting of that name, whose default depends on another.
    pub effects: Option<bool>,
    /// The highest number in the `player_keys` of the file that is being read.
    pub most_with_keys: u8,
}

/// What is wrong with a setting, after the word to look for in the file.
pub(super) type Mistake = (String, String);

impl<'a> GameDefinition<'a> {
    /// Merges them, lowest first. One that fails is handed to `failed` and left out.
    pub fn load(lua: &'a Lua, modules: &Modules, mut failed: impl FnMut(&FileId, ScriptError)) -> Self {
        let (sources, mut merged) = (modules.sources(), Self::default());
        for file in sources.files().filter(|file| name_in(&file.path, "", &["lua"]).as_deref() == Some("game")) {
            match modules.load(lua, &file).and_then(|result| merged.clone().with(lua.rules(), &sources, &file, result))
            {
                Ok(with_this) => merged = with_this,
                Err(error) => failed(&file, *error),
            }
        }
        merged
    }

    fn with(
        mut self,
        rules: &Rules,
        sources: &Sources,
        file: &FileId,
        result: Value<'a>,
    ) -> Result<Self, Box<ScriptError>> {
        let table = result.as_table().ok_or_else(|| wording::no_table(sources, file, result))?;
        let place = |(word, message): Mistake| wording::at_word(sources, file, &word, message);
        let text = wording::text_of(sources, file);
        let (settings, old_keys) = (fields(table), self.manifest.default_keys.clone());
        let is_silent_on_touch = !settings.contains_key("touch");
        for (name, value) in settings {
            let warning = match SETTINGS.contains(&name.as_str()) && rules.has(&name) {
                true => match self.set(&name, value, &text) {
                    Ok(()) => continue,
                    Err(mistake) if rules.forgiven_settings.contains(&name.as_str()) => mistake,
                    Err(mistake) => return Err(place(mistake)),
                },
                false => (name.clone(), unknown("setting", &name, SETTINGS.iter().copied())),
            };
            if self.warnings.len() < MOST_WARNINGS {
                self.warnings.push(*place(warning));
            }
        }
        let manifest = &mut self.manifest;
        if let Err(cause) = manifest.find_player(std::mem::take(&mut self.most_with_keys).max(1).into()) {
            return Err(place(("player_keys".into(), format!("player_keys: {cause}"))));
        }
        manifest.effects = self.effects.unwrap_or(!manifest.pixel_art);
        let added = manifest.default_keys.keys().filter(|action| is_silent_on_touch && !old_keys.contains_key(*action));
        manifest.touch.follow(&manifest.default_keys, &added.collect::<Vec<_>>());
        manifest.coins = self.coins.keys().cloned().collect();
        let no_coin = |name: &str| unknown("coin", name, manifest.coins.iter().map(String::as_str));
        if let Some(daily) = manifest.daily.take_if(|daily| !manifest.coins.contains(daily)) {
            let mistake = place(("daily".into(), no_coin(&daily)));
            if !rules.forgiven_settings.contains(&"daily") {
                return Err(mistake);
            }
            self.warnings.push(*mistake);
        }
        match (&manifest.start, manifest.coins.as_slice()) {
            (None, []) => {}
            (None, [only]) => manifest.start = Some(only.clone()),
            (None, [first, ..]) => {
                let message = format!("say which coin the game begins with, as in start = {}", quoted(first));
                return Err(place(("coins".into(), message)));
            }
            (Some(start), coins) if !coins.contains(start) => return Err(place(("start".into(), no_coin(start)))),
            _ => {}
        }
        Ok(self)
    }

    /// Takes one setting of the file whose text is `code`.
    fn set(&mut self, name: &str, value: Value<'a>, code: &str) -> Result<(), Mistake> {
        let wrong = |should: &str| (name.to_owned(), format!("{name} should be {should}, got {}", value.type_name()));
        let text = || value.as_text().ok_or_else(|| wrong("a string"));
        let flag = || value.as_boolean().ok_or_else(|| wrong("true or false"));
        let named = |example: &str| match value.as_table() {
            Some(table) if table.length() == 0 => Ok(fields(table)),
            _ => Err(wrong(&format!("a table of names, such as {example}"))),
        };
        let manifest = &mut self.manifest;
        match name {
            "title" => manifest.title = one_line(&text()?, 80),
            "extends" if declared_base(code).is_none_or(|written| Some(written.into()) != value.as_text()) => {
                let message = "extends is read before the file runs, so write the game's name there, in quotes";
                return Err((name.into(), message.into()));
            }
            "id" if declared_id(code).as_deref() != Some(&text()?) => {
                let message = "id is read before the file runs, so write it in the returned table, in quotes";
                return Err((name.into(), message.into()));
            }
            "extends" | "id" => {}
            "icon" => manifest.icon = Some(text()?.into()),
            "description" => manifest.description = one_line(&text()?, 200),
            "daily" => manifest.daily = Some(text()?.into()),
            "labels" => {
                let wrong = || wrong(r#"a table of strings, such as { fire = "Fire" }"#);
                let labels = fields(value.as_table().ok_or_else(wrong)?).into_iter();
                let labels = labels.map(|(action, label)| Some((action, one_line(&label.as_text()?, 40))));
                manifest.labels.extend(labels.collect::<Option<Vec<_>>>().ok_or_else(wrong)?);
            }
            // Settings come in the order of their names, so the keys and the coins are known by now.
            "touch" => touch::read_setting(value, &manifest.default_keys, &self.coins, &mut manifest.touch)
                .map_err(|message| (name.to_owned(), format!("touch: {message}")))?,
            "start" => manifest.start = Some(text()?.into()),
            "background" => {
                manifest.background = Color::parse(&text()?).map_err(|message| (name.to_owned(), message))?
            }
            "wrap" => manifest.space.wrap = flag()?,
            "pause_on_blur" => manifest.pause_on_blur = flag()?,
            "tool_keys" => manifest.tool_keys = flag()?,
            "effects" => self.effects = Some(flag()?),
            "pixel_art" => manifest.pixel_art = flag()?,
            "players" => {
                let most = value.to_integer().filter(|most| (1..=limits::PLAYERS.into()).contains(most));
                let message =
                    || (name.into(), format!("players should be a whole number from 1 to {}", limits::PLAYERS));
                manifest.players = most.ok_or_else(message)? as u8;
            }
            "size" => {
                let side = |index: i64, axis: &str| {
                    let size = value.as_table()?;
                    size.get(index)
                        .to_number()
                        .or_else(|| size.get(axis).to_number())
                        .filter(|side| SIDES.contains(side))
                };
                let message = "size should be a width and a height from 16 to 8192, such as { 1024, 768 }";
                (manifest.space.width, manifest.space.height) =
                    side(1, "x").zip(side(2, "y")).ok_or_else(|| (name.to_owned(), message.to_owned()))?;
            }
            "keys" => game_keys::set_keys(manifest, game_keys::bindings(named(r#"{ fire = { "space" } }"#)?)?, code),
            "player_keys" => self.most_with_keys = game_keys::set_player_keys(manifest, value)?,
            "renamed" => game_keys::set_renamed(manifest, named(r#"{ shoot = "fire" }"#)?)?,
            _ => {
                for (coin, seed) in named("{ quarter = function(fleets) end }")? {
                    let wrong = || (coin.clone(), format!("the coin {} should be a function", quoted(&coin)));
                    self.coins.insert(coin.clone(), seed.as_function().ok_or_else(wrong)?);
                }
            }
        }
        Ok(())
    }
}

fn one_line(text: &str, most: usize) -> String {
    shortened(&text.replace(char::is_control, " "), most)
}
