//! The part of `input` that is about what the player is holding: its names for prompts, and a touch screen's controls.

use std::rc::Rc;

use super::Host;
use super::args::Args;
use super::input::keyboard_keys;
use super::library::Library;
use crate::model::device::Device;
use crate::model::keys::{button_of, is_button};
use crate::model::touch::TouchControls;
use crate::script::kinds::touch::read_controls;
use crate::script::sandbox::Sandbox;
use crate::script::vm::{Answer, Lua, Reply};

/// What decides the touch controls, beside `game.lua`.
#[derive(Clone, Default)]
pub struct TouchChoice {
    /// The name of the running coin.
    pub coin: Option<String>,
    /// What `input.touch` was last given in this cycle.
    pub this_cycle: Option<Rc<TouchControls>>,
}

impl Host {
    /// The touch controls that the game wants now.
    pub fn touch_controls(&self) -> TouchControls {
        let (TouchChoice { coin, this_cycle }, manifest) = (&*self.touch.borrow(), self.manifest());
        this_cycle.as_deref().unwrap_or_else(|| manifest.touch.of_coin(coin.as_deref())).clone()
    }
}

pub fn install(lua: &Lua, sandbox: &Sandbox) {
    let input = Library::named(lua, sandbox, "input");
    input.add("input.device", 0, |args| args.reply(args.host().carried.borrow().device.name()));
    input.add_costly("input.controls", 1, controls);
    input.add_costly("input.touch", 1, |args| {
        let controls = read_controls(args.get(1), &args.host().manifest().keys);
        let controls = controls.map_err(|cause| format!("input.touch: {cause}"))?;
        args.host().touch.borrow_mut().this_cycle = Some(Rc::new(controls));
        Ok(Reply::Nothing)
    });
}

fn controls(args: Args<'_>) -> Answer<'_> {
    let (host, name) = (args.host(), args.text(1, "the action")?);
    let manifest = host.manifest();
    let (named, action) = manifest.find_action(&name).map_err(|cause| format!("input.controls: {cause}"))?;
    let (player, bound) = (named.unwrap_or(1), manifest.keys_of(named.unwrap_or(1), action).iter());
    // The device is the first player's.
    let device = if player == 1 { host.carried.borrow().device } else { Device::Keyboard };
    let names: Vec<String> = match device {
        Device::Touch => host.touch_controls().names(action, &manifest),
        Device::Gamepad if bound.clone().any(|key| is_button(key)) => {
            bound.filter_map(|key| button_of(key)).map(String::from).collect()
        }
        _ => keyboard_keys(args, &manifest, named, action).into_iter().cloned().collect(),
    };
    args.reply(args.call.list(names.iter()))
}
