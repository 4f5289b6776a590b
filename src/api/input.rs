//! `input`: the players' actions, as this cycle sees them.

use super::Host;
use super::args::Args;
use super::controls::{Controls, among};
use super::library::{Library, locked_metatable};
use crate::model::geometry::Vec2;
use crate::model::keys::is_button;
use crate::model::manifest::Manifest;
use crate::script::sandbox::Sandbox;
use crate::script::vm::{Answer, Call, Lua, Reply, Table, Value};

/// A call that asks about anyone, or about the one `player` that `input.player` was given.
#[derive(Clone, Copy)]
struct Question<'a> {
    args: Args<'a>,
    player: Option<u8>,
    /// How many arguments come before its own. A player's functions may be called with a colon.
    skipped: usize,
}

type Body = fn(Question<'_>) -> Answer<'_>;

/// The functions that `input` and each player both have: the name, how many arguments it takes, and its body.
const QUESTIONS: [(&str, usize, Body); 9] = [
    ("input.down", 1, |it| it.ask(|all, player, action| Value::Boolean(among(&all.of(player).down, action)))),
    ("input.pressed", 1, |it| it.ask(|all, player, action| Value::Boolean(among(&all.of(player).pressed, action)))),
    ("input.released", 1, |it| it.ask(|all, player, action| Value::Boolean(among(&all.of(player).released, action)))),
    ("input.consume", 1, |it| it.ask(|all, player, action| Value::Boolean(all.consume(player, action)))),
    ("input.pressed_at", 1, |it| {
        it.ask(|all, player, action| {
            all.of(player).pressed_at.get(action).map_or(Value::Nil, |time| Value::Integer(*time as i64))
        })
    }),
    ("input.value", 1, |it| it.ask(|all, player, action| Value::Number(all.of(player).value(action)))),
    ("input.stick", 4, |it| it.args.reply(stick(it)?)),
    ("input.pointer", 0, |it| {
        it.args.reply(it.args.host().carried.borrow().controls.of(it.player).pointer.map(|(at, _)| at))
    }),
    ("input.keys", 1, keys),
];

impl Host {
    /// The numbers of the players who are here, as far as the game has room for them.
    pub fn players(&self) -> Vec<u8> {
        let most = self.settings.borrow().manifest.players;
        self.carried.borrow().controls.here.iter().copied().filter(|number| *number <= most).collect()
    }
}

impl Args<'_> {
    /// The number of a player that the game has room for.
    pub fn player(self, index: usize) -> Result<u8, String> {
        let number = self.get(index).to_integer().ok_or_else(|| self.wrong(index, "the player", "a whole number"))?;
        self.host().manifest().find_player(number).map_err(|cause| format!("{}: {cause}", self.function))
    }
}

impl<'a> Question<'a> {
    fn ask(self, answer: fn(&mut Controls, Option<u8>, &str) -> Value<'static>) -> Answer<'a> {
        let Self { args, skipped, .. } = self;
        let name = if skipped == 0 { args.name("the action")? } else { args.text(1 + skipped, "the action")? };
        let manifest = args.host().manifest();
        let (player, action) = self.find(&manifest, &name)?;
        Ok(Reply::One(answer(&mut args.host().carried.borrow_mut().controls, player, action)))
    }

    /// The player and the action that it asks about.
    fn find<'m>(self, manifest: &'m Manifest, name: &'m str) -> Result<(Option<u8>, &'m str), String> {
        let (named, action) = manifest.find_action(name).map_err(|cause| match cause.starts_with("unknown") {
            true => cause + " (actions are the `keys` of game.lua)",
            false => cause,
        })?;
        Ok((named.or(self.player), action))
    }
}

pub fn install(lua: &Lua, sandbox: &Sandbox) {
    let input = Library::named(lua, sandbox, "input");
    for (name, most, body) in QUESTIONS {
        match name {
            "input.keys" => input.add_costly(name, most, move |args| body(Question { args, player: None, skipped: 0 })),
            _ => input.add(name, most, move |args| body(Question { args, player: None, skipped: 0 })),
        }
    }
    input.add("input.now", 0, |args| args.reply(args.host().carried.borrow().controls.now as i64));
    input.add_costly("input.typed", 0, |args| {
        args.host().output.borrow_mut().read_typing = true;
        args.reply(&args.host().carried.borrow().controls.typed)
    });
    input.add_costly("input.actions", 0, |args| args.reply(args.call.list(args.host().manifest().keys.keys())));
    input.add("input.cursor", 1, |args| {
        let shown = args.get(1).as_boolean().ok_or_else(|| args.wrong(1, "the argument", "true or false"))?;
        args.host().shows_cursor.set(shown);
        Ok(Reply::Nothing)
    });
    input.add("input.share_keyboard", 0, |args| {
        args.host().shares_keyboard.set(true);
        Ok(Reply::Nothing)
    });
    input.add_costly("input.players", 0, |args| {
        args.reply(args.call.list(args.host().players().into_iter().map(i64::from)))
    });
    input.add("input.player", 1, |args| {
        let number = args.player(1)?;
        let made = &args.host().player_inputs[usize::from(number) - 1];
        let slot = made.get().unwrap_or_else(|| args.call.hold(new_player(args.call, number)));
        made.set(Some(slot));
        Ok(Reply::One(args.call.held(slot)))
    });
}

/// What `input.player(number)` gives. Every file shares it, so it cannot be changed.
fn new_player(lua: &Lua, number: u8) -> Table<'_> {
    let (player, functions, metatable) = (lua.table(), lua.table(), locked_metatable(lua, "player"));
    for (function, _, body) in QUESTIONS {
        let native = lua.native(&[], move |call: &Call| {
            let skipped = usize::from(call.argument(1).as_table().is_some());
            body(Question { args: Args { call, function }, player: Some(number), skipped })
        });
        functions.set(function.trim_start_matches("input."), native);
    }
    metatable.set("__index", functions);
    metatable.set("__newindex", lua.native(&[], |_| Err("what input.player gives cannot be changed".into())));
    player.set_metatable(Some(metatable));
    player
}

fn keys(question: Question<'_>) -> Answer<'_> {
    let Question { args, skipped, .. } = question;
    let (name, manifest) = (args.text(1 + skipped, "the action")?, args.host().manifest());
    let (player, action) = question.find(&manifest, &name)?;
    args.reply(args.call.list(keyboard_keys(args, &manifest, player, action)))
}

/// The keys of an action that are on no gamepad. A key that a later player has too is theirs once they have joined, so
/// for a named `player` it comes last.
pub fn keyboard_keys<'m>(args: Args, manifest: &'m Manifest, player: Option<u8>, action: &str) -> Vec<&'m String> {
    let mut keys: Vec<_> = manifest.keys_of(player.unwrap_or(1), action).iter().filter(|key| !is_button(key)).collect();
    if let Some(player) = player {
        args.call.charge(keys.len() * manifest.all_keys.len());
        keys.sort_by_cached_key(|key| manifest.players_with(key).last() != Some(&player));
    }
    keys
}

fn stick(question: Question) -> Result<Vec2, String> {
    let (args, manifest) = (question.args, question.args.host().manifest());
    let value = |index: usize, name| -> Result<f64, String> {
        let name = args.text(index + question.skipped, name)?;
        let (player, action) = question.find(&manifest, &name)?;
        Ok(args.host().carried.borrow().controls.of(player).value(action))
    };
    let [left, right] = [value(1, "the action for left")?, value(2, "the action for right")?];
    let [up, down] = [value(3, "the action for up")?, value(4, "the action for down")?];
    let stick = Vec2::new(right - left, down - up);
    if stick.length() <= 1.0 {
        return Ok(stick);
    }
    // Dividing by the length can round to a vector that is a hair longer than 1.
    let unit = stick * (1.0 / stick.length());
    Ok(if unit.length() > 1.0 { unit * (1.0 - f64::EPSILON) } else { unit })
}
