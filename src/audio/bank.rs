//! Every sound of a game and its mods, decoded and kept up to date.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::sound::{Room, Sound, TOTAL_SECONDS};
use super::{recipe, vorbis, wav};
use crate::model::error::ScriptError;
use crate::model::sources::{Asset, Sources};
use crate::model::text::plain_name;

/// The sounds that cues can name.
#[derive(Default)]
pub struct Bank {
    /// The file last tried for each name, whether or not it loaded.
    tried: BTreeMap<String, Asset>,
    sounds: BTreeMap<String, Arc<Sound>>,
}

impl Bank {
    /// A bank with no sounds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Decodes what is new or changed and forgets what is gone.
    /// A bad file keeps its last good sound, and is reported once.
    pub fn update(&mut self, sources: &Sources) -> Vec<ScriptError> {
        let names = sources.sound_names();
        self.tried.retain(|name, _| names.contains(name));
        self.sounds.retain(|name, _| names.contains(name));
        let mut room = Room(TOTAL_SECONDS - self.sounds.values().map(|sound| sound.seconds()).sum::<f64>());
        let mut errors = Vec::new();
        for name in names {
            let Some(asset) = sources.sound(&name).filter(|asset| self.tried.get(&name) != Some(asset)) else {
                continue;
            };
            let replaced = self.sounds.get(&name).map_or(0.0, |sound| sound.seconds());
            room.0 += replaced;
            match decode(&asset, &mut room) {
                Ok(sound) => drop(self.sounds.insert(name.clone(), Arc::new(sound))),
                Err(error) => {
                    room.0 -= replaced;
                    errors.push(*error);
                }
            }
            self.tried.insert(name, asset);
        }
        errors
    }

    /// The sound called `name`, if a version of it has loaded.
    pub(super) fn get(&self, name: &str) -> Option<&Arc<Sound>> {
        self.sounds.get(name).or_else(|| self.sounds.get(&plain_name(name)))
    }
}

/// Goes by what a file holds rather than by its ending, since people rename files to convert them.
fn decode(asset: &Asset, room: &mut Room) -> Result<Sound, Box<ScriptError>> {
    let sound = match asset.content.as_deref() {
        Err(cause) => Err(cause.clone()),
        Ok(bytes @ [b'R', b'I', b'F', b'F', ..]) => wav::decode(bytes, room),
        Ok(bytes @ [b'O', b'g', b'g', b'S', ..]) => vorbis::decode(bytes, room),
        Ok(bytes) if asset.label.to_lowercase().ends_with(".toml") => return recipe::render(&asset.label, bytes, room),
        Ok([]) => Err("the file is empty".into()),
        Ok([b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xfd, ..]) => Err("it is an MP3; convert it to WAV or Ogg".into()),
        Ok(_) => Err("it is neither a WAV nor an Ogg Vorbis file".into()),
    };
    sound.map_err(|cause| Box::new(ScriptError::in_file(&asset.label, format!("cannot load this sound: {cause}"))))
}
