//! `input`: the player's actions, as this cycle sees them.

use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::Value;

use super::Host;
use super::args::{self, Args};
use crate::model::input::Input;
use crate::model::keys::is_button;
use crate::model::text::unknown;
use crate::script::Reply;

/// The actions, and the time.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    now: u64,
    down: Vec<String>,
    pressed: Vec<String>,
    released: Vec<String>,
    pressed_at: BTreeMap<String, u64>,
    typed: String,
}

impl Controls {
    /// Begins a cycle. A tap counts as down for one cycle, so that no way of asking misses it.
    pub fn advance(&mut self, input: &Input) {
        self.now += u64::from(input.elapsed);
        self.typed.clone_from(&input.typed);
        self.pressed = input.presses.iter().map(|press| press.action.clone()).collect();
        for press in &input.presses {
            self.pressed_at.insert(press.action.clone(), self.now.saturating_sub(press.ago.into()));
        }
        self.released = std::mem::replace(&mut self.down, [input.held.as_slice(), &self.pressed].concat());
        self.released.retain(|action| self.pressed.contains(action) || !input.held.contains(action));
    }
}

impl Host {
    /// Refuses an action that no `game.lua` names.
    pub fn check_action(&self, action: &str) -> Result<(), String> {
        let keys = &self.rules.borrow().manifest.keys;
        if keys.contains_key(action) {
            return Ok(());
        }
        Err(unknown("action", action, keys.keys().map(String::as_str)) + " (actions are the `keys` of game.lua)")
    }
}

pub fn install(host: &Rc<Host>) -> mlua::Result<()> {
    fn among(actions: &[String], action: &str) -> Reply {
        Reply::Boolean(actions.iter().any(|known| known == action))
    }
    type Question = fn(&mut Controls, &str) -> Reply;
    let questions: [(&str, Question); 5] = [
        ("input.down", |controls, action| among(&controls.down, action)),
        ("input.pressed", |controls, action| among(&controls.pressed, action)),
        ("input.released", |controls, action| among(&controls.released, action)),
        ("input.consume", |controls, action| {
            let pressed = among(&controls.pressed, action);
            controls.pressed.retain(|known| known != action);
            pressed
        }),
        ("input.pressed_at", |controls, action| {
            controls.pressed_at.get(action).map_or(Reply::Nil, |time| Reply::Integer(*time as i64))
        }),
    ];
    let library = host.library("input")?;
    for (name, question) in questions {
        let this = host.clone();
        let native = host.vm.native(move |stack| {
            let action = Args::of(stack, name).name("the action")?;
            this.check_action(&action)?;
            Ok(question(&mut this.cabinet.carried.borrow_mut().controls, &action))
        })?;
        library.raw_set(name.trim_start_matches("input."), native)?;
    }
    let cabinet = host.cabinet.clone();
    library
        .raw_set("now", host.vm.native(move |_| Ok(Reply::Integer(cabinet.carried.borrow().controls.now as i64)))?)?;
    let cabinet = host.cabinet.clone();
    library
        .raw_set("typed", host.sandbox().function(move |_, ()| Ok(cabinet.carried.borrow().controls.typed.clone()))?)?;
    let this = host.clone();
    let keys = host.sandbox().function(move |_, action: Value| {
        let action = args::text(&action, "input.keys", "the action")?;
        this.check_action(&action)?;
        Ok(this.rules.borrow().manifest.keys[&action].iter().filter(|key| !is_button(key)).cloned().collect::<Vec<_>>())
    })?;
    library.raw_set("keys", keys)
}
