//! `sound`: calls become cues, whether or not anything plays them.

use std::rc::Rc;

use super::Host;
use super::args::Args;
use crate::model::cue::Cue;
use crate::model::limits;
use crate::model::text::{plain_name, unknown};
use crate::script::Reply;

pub fn install(host: &Rc<Host>) -> mlua::Result<()> {
    let library = host.library("sound")?;
    for (name, sustain) in [("sound.play", false), ("sound.sustain", true)] {
        let this = host.clone();
        let native = host.vm.native(move |stack| cue(&this, Args::of(stack, name), sustain))?;
        library.raw_set(name.trim_start_matches("sound."), native)?;
    }
    Ok(())
}

fn cue(host: &Host, args: Args, sustain: bool) -> Result<Reply, String> {
    let asked = args.name("the name")?;
    host.vm.charge(asked.len());
    let (name, sounds) = (plain_name(&asked), host.sounds.borrow());
    if !sounds.contains(&name) {
        return Err(unknown("sound", &asked, sounds.iter().map(String::as_str)));
    }
    let pan = if args.stack.is_nil(2) { 0.0 } else { args.place(2, "at")?.x / host.space().width * 2.0 - 1.0 };
    let volume = args.finite_or(3, "the volume", 1.0)?.clamp(0.0, 1.0) as f32;
    let pitch = args.finite_or(4, "the pitch", 1.0)?.clamp(0.25, 4.0) as f32;
    let mut cues = host.cabinet.cues.borrow_mut();
    if cues.len() < limits::CUES {
        cues.push(Cue { name, pan: pan.clamp(-1.0, 1.0) as f32, volume, pitch, sustain });
    }
    Ok(Reply::Nothing)
}
