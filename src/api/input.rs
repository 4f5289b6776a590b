//! `input`: the player's actions, as this cycle sees them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Host;
use super::args::Args;
use super::library::Library;
use crate::model::geometry::Vec2;
use crate::model::input::{FULL_TILT, Input};
use crate::model::keys::is_button;
use crate::model::text::unknown;
use crate::script::sandbox::Sandbox;
use crate::script::vm::{Lua, Reply, Value};

/// The actions, the mouse and the time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Controls {
    now: u64,
    down: Vec<String>,
    pressed: Vec<String>,
    released: Vec<String>,
    pressed_at: BTreeMap<String, u64>,
    typed: String,
    tilts: Vec<(String, u8)>,
    /// In the view's coordinates, once the mouse has been over it.
    pub pointer: Option<Vec2>,
}

impl Controls {
    /// Begins a cycle. A tap counts as down for one cycle, so that no way of asking misses it.
    pub fn advance(&mut self, input: &Input) {
        self.now += u64::from(input.elapsed);
        self.typed.clone_from(&input.typed);
        self.tilts.clone_from(&input.tilts);
        self.pointer = input.pointer.map(|[x, y]| Vec2::new(x.into(), y.into())).or(self.pointer);
        self.pressed = input.presses.iter().map(|press| press.action.clone()).collect();
        for press in &input.presses {
            self.pressed_at.insert(press.action.clone(), self.now.saturating_sub(press.ago.into()));
        }
        self.released = std::mem::replace(&mut self.down, [input.held.as_slice(), &self.pressed].concat());
        self.released.retain(|action| self.pressed.contains(action) || !input.held.contains(action));
    }

    /// Drops what was typed, which belongs to one cycle alone.
    pub fn forget_typing(&mut self) {
        self.typed.clear();
    }

    /// How far `action` is worked, from 0 to 1.
    fn value(&self, action: &str) -> f64 {
        match self.tilts.iter().find(|(tilted, _)| tilted == action) {
            Some((_, tilt)) => f64::from(*tilt.min(&FULL_TILT)) / f64::from(FULL_TILT),
            None => f64::from(u8::from(among(&self.down, action))),
        }
    }
}

fn among(actions: &[String], action: &str) -> bool {
    actions.iter().any(|known| known == action)
}

impl Host {
    /// Refuses an action that no `game.lua` names.
    pub fn check_action(&self, action: &str) -> Result<(), String> {
        let keys = &self.settings.borrow().manifest.keys;
        if keys.contains_key(action) {
            return Ok(());
        }
        Err(unknown("action", action, keys.keys().map(String::as_str)) + " (actions are the `keys` of game.lua)")
    }
}

pub fn install(lua: &Lua, sandbox: &Sandbox) {
    let input = Library::named(lua, sandbox, "input");
    let question = |name, answer: fn(&mut Controls, &str) -> Value<'static>| {
        input.add(name, 1, move |args| {
            let action = args.name("the action")?;
            args.host().check_action(&action)?;
            Ok(Reply::One(answer(&mut args.host().carried.borrow_mut().controls, &action)))
        });
    };
    question("input.down", |controls, action| Value::Boolean(among(&controls.down, action)));
    question("input.pressed", |controls, action| Value::Boolean(among(&controls.pressed, action)));
    question("input.released", |controls, action| Value::Boolean(among(&controls.released, action)));
    question("input.consume", |controls, action| {
        let pressed = among(&controls.pressed, action);
        controls.pressed.retain(|known| known != action);
        Value::Boolean(pressed)
    });
    question("input.pressed_at", |controls, action| {
        controls.pressed_at.get(action).map_or(Value::Nil, |time| Value::Integer(*time as i64))
    });
    input.add("input.now", 0, |args| args.reply(args.host().carried.borrow().controls.now as i64));
    input.add_costly("input.typed", 0, |args| {
        args.host().output.borrow_mut().read_typing = true;
        args.reply(&args.host().carried.borrow().controls.typed)
    });
    input.add_costly("input.keys", 1, |args| {
        let (action, manifest) = (args.text(1, "the action")?, args.host().manifest());
        args.host().check_action(&action)?;
        args.reply(args.call.list(manifest.keys[&*action].iter().filter(|key| !is_button(key))))
    });
    question("input.value", |controls, action| Value::Number(controls.value(action)));
    input.add_costly("input.actions", 0, |args| args.reply(args.call.list(args.host().manifest().keys.keys())));
    input.add("input.stick", 4, |args| args.reply(stick(args)?));
    input.add("input.pointer", 0, |args| args.reply(args.host().carried.borrow().controls.pointer));
    input.add("input.cursor", 1, |args| {
        let shown = args.get(1).as_boolean().ok_or_else(|| args.wrong(1, "the argument", "true or false"))?;
        args.host().shows_cursor.set(shown);
        Ok(Reply::Nothing)
    });
}

fn stick(args: Args) -> Result<Vec2, String> {
    let value = |index, name| -> Result<f64, String> {
        let action = args.text(index, name)?;
        args.host().check_action(&action)?;
        Ok(args.host().carried.borrow().controls.value(&action))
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
