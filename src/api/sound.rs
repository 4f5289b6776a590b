//! `sound`: calls become cues, whether or not anything plays them.

use super::args::Args;
use super::library::Library;
use crate::model::cue::{Cue, Music};
use crate::model::limits;
use crate::model::sources::asset_name;
use crate::model::text::{plain_name, unknown};
use crate::script::sandbox::Sandbox;
use crate::script::vm::{Answer, IntoValue, Lua, Reply};

pub fn install(lua: &Lua, sandbox: &Sandbox) {
    let sound = Library::named(lua, sandbox, "sound");
    sound.add("sound.play", 4, |args| cue(args, false));
    sound.add("sound.sustain", 4, |args| cue(args, true));
    sound.add("sound.music", if lua.rules().ignores_intensity { 2 } else { 3 }, |args| {
        args.host().carried.borrow_mut().music = (!args.get(1).is_nil()).then(|| music(args)).transpose()?;
        Ok(Reply::Nothing)
    });
    sound.add("sound.track", 0, |args| {
        let name = args.host().carried.borrow().music.as_ref().map(|music| music.name.clone());
        Ok(Reply::One(name.into_value(args.call)))
    });
}

fn music(args: Args) -> Result<Music, String> {
    let (name, volume) = (sound_name(args)?, volume(args, 2)?);
    let intensity = if args.call.rules().ignores_intensity { 1.0 } else { args.finite_or(3, "the intensity", 1.0)? };
    Ok(Music { name, volume, intensity: intensity.clamp(0.0, 1.0) as f32 })
}

fn sound_name(args: Args) -> Result<String, String> {
    let asked = args.name("the name")?;
    args.call.charge(asked.len());
    let (name, sounds) = (plain_name(&asked), &args.host().settings.borrow().sounds);
    if sounds.contains(&name) {
        return Ok(name);
    }
    // The name may have its ending, or accents in another form.
    let found = args.host().modules.sources().named(args.call.rules(), "sounds/", &asked);
    let name = found.and_then(|sound| asset_name(&sound.file.path, "sounds/"));
    let name = name.ok_or_else(|| unknown("sound", &asked, sounds.iter().map(String::as_str)))?;
    args.call.charge(sounds.len() * 16);
    Ok(name)
}

fn volume(args: Args, index: usize) -> Result<f32, String> {
    Ok(args.finite_or(index, "the volume", 1.0)?.clamp(0.0, 1.0) as f32)
}

fn cue(args: Args<'_>, sustain: bool) -> Answer<'_> {
    let (host, name) = (args.host(), sound_name(args)?);
    let at = (!args.get(2).is_nil()).then(|| args.place(2, "at")).transpose()?;
    let in_view = at.map(|at| host.in_nearest_view(at).x).filter(|x| !x.is_nan());
    let pan = in_view.map_or(0.0, |x| x / host.space().width * 2.0 - 1.0);
    let (volume, pitch) = (volume(args, 3)?, args.finite_or(4, "the pitch", 1.0)?.clamp(0.25, 4.0) as f32);
    let cues = &mut host.carried.borrow_mut().cues;
    if cues.len() < limits::CUES {
        cues.push(Cue { name, pan: pan.clamp(-1.0, 1.0) as f32, volume, pitch, sustain });
    }
    Ok(Reply::Nothing)
}
