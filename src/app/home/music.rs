//! The home screen's song.

use crate::app::ShellCommand;
use crate::app::context::Context;
use crate::model::cue::Music;
use crate::model::sources::{Folder, Sources};

const SONG: &[u8] = include_bytes!("../../../assets/home.toml");
/// A game's song of the same name would be taken for a new version of this one, and would not start at its opening.
const NAME: &str = "flyers_home_screen";

/// Puts the song in place of the last game's sounds.
pub fn load(context: &mut Context) {
    let files = [(format!("sounds/{NAME}.toml"), Ok(SONG.into()))].into();
    let mistakes = context.sounds.update(&Sources { folders: vec![Folder { label: "assets".into(), files }] });
    mistakes.iter().for_each(|mistake| context.warn(mistake));
}

/// Asks for the song. A shell that starts muted drops this, so it is asked for at every tick.
pub fn play(context: &mut Context) {
    context.send(ShellCommand::PlayMusic(Some(Music { name: NAME.into(), volume: 1.0, intensity: 1.0 })));
}
