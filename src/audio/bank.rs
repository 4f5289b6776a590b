//! Every sound of a game and its mods, kept up to date.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::clip::Clip;
use super::sound::{Room, Sound, TOTAL_SECONDS};
use crate::model::error::ScriptError;
use crate::model::sources::{Asset, Sources};

/// The sounds that cues and music can name.
#[derive(Default)]
pub struct Bank {
    /// The file last tried for each name, whether or not it loaded.
    tried: BTreeMap<String, Asset>,
    clips: BTreeMap<String, Arc<Clip>>,
    warnings: Arc<Mutex<Vec<ScriptError>>>,
}

impl Bank {
    /// A bank with no sounds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Loads what is new or changed and forgets what is gone. A bad file keeps its last good sound, and its fault
    /// is returned once.
    pub fn update(&mut self, sources: &Sources) -> Vec<ScriptError> {
        let assets = sources.assets("sounds/");
        self.tried.retain(|name, _| assets.contains_key(name));
        self.clips.retain(|name, _| assets.contains_key(name));
        let (mut errors, mut room) = (Vec::new(), self.room());
        for (name, asset) in assets {
            let same = |tried: &Asset| tried.label == asset.label && tried.content == asset.content;
            if self.tried.get(&name).is_some_and(same) {
                continue;
            }
            let replaced = self.clips.get(&name).map_or(0.0, |clip| clip.seconds_decoded());
            room.0 += replaced;
            match Clip::load(&asset, &mut room, |warning| warn(&self.warnings, warning)) {
                Ok(clip) => drop(self.clips.insert(name.clone(), Arc::new(clip))),
                Err(error) => {
                    room.0 -= replaced;
                    // A file that could not even be read has had its warning from its folder.
                    errors.extend(asset.content.is_ok().then_some(*error));
                }
            }
            self.tried.insert(name, asset);
        }
        errors
    }

    /// The loop points that made no sense, and the cues that could not be played, since the last call.
    pub fn take_warnings(&self) -> Vec<ScriptError> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The error for a script that plays `name`, if no version of that sound has loaded.
    #[cfg(desktop)]
    pub fn fault(&self, name: &str) -> Option<ScriptError> {
        let asset = self.tried.get(name).filter(|_| !self.clips.contains_key(name))?;
        Some(ScriptError::in_file(&asset.label, "a script plays this sound, which cannot be loaded"))
    }

    /// The sound called `name`, if a version of it has loaded. A long one is decoded now if it has not been.
    pub(super) fn get(&self, name: &str) -> Option<&Arc<Sound>> {
        if let Some(decode) = self.decoding(name) {
            decode();
        }
        self.clip(name)?.sound()
    }

    /// The work that must be done before [`Bank::get`] can give `name` at once, if there is any.
    pub(super) fn decoding(&self, name: &str) -> Option<impl FnOnce() + Send + use<>> {
        let clip = self.clip(name).filter(|clip| clip.needs_decoding())?.clone();
        let (room, warnings) = (self.room(), self.warnings.clone());
        Some(move || clip.decode(room, |warning| warn(&warnings, warning)))
    }

    /// The file called `name`, if a version of it has loaded.
    pub(super) fn clip(&self, name: &str) -> Option<&Arc<Clip>> {
        self.clips.get(name)
    }

    fn room(&self) -> Room {
        Room(TOTAL_SECONDS - self.clips.values().map(|clip| clip.seconds_decoded()).sum::<f64>())
    }
}

fn warn(warnings: &Mutex<Vec<ScriptError>>, warning: ScriptError) {
    warnings.lock().unwrap_or_else(PoisonError::into_inner).push(warning);
}
