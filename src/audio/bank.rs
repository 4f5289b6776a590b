//! Every sound of a game and its mods, kept up to date.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::decode::{Decoder, check_format, is_recipe};
use super::music::Choice;
use super::recipe;
use super::sound::{Room, Sound, TOTAL_SECONDS};
use crate::model::error::ScriptError;
use crate::model::sources::{Asset, Sources};
use crate::model::text::plain_name;

/// A file that lasts longer is most likely music, and is decoded whole only if it is played as a sound.
const SHORT_SECONDS: f64 = 10.0;

/// The sounds that cues and music can name.
#[derive(Default)]
pub struct Bank {
    /// The file last tried for each name, whether or not it loaded.
    tried: BTreeMap<String, Asset>,
    clips: BTreeMap<String, Arc<Clip>>,
    warnings: Arc<Mutex<Vec<ScriptError>>>,
}

/// A file that has loaded.
pub(super) struct Clip {
    label: String,
    pub samples: Samples,
}

/// How a clip is held.
pub(super) enum Samples {
    /// Ready to mix.
    Decoded(Arc<Sound>),
    /// As its file, and also as a sound once a cue has asked for that and it has proved short enough.
    Encoded { file: Arc<[u8]>, rate: u32, sound: OnceLock<Option<Arc<Sound>>> },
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
            let replaced = self.clips.get(&name).map_or(0.0, |clip| clip.seconds_taken());
            room.0 += replaced;
            match load(&asset, &mut room) {
                Ok(samples) => {
                    drop(self.clips.insert(name.clone(), Arc::new(Clip { label: asset.label.clone(), samples })))
                }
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

    /// The cues that could not be played since the last call.
    pub fn take_warnings(&self) -> Vec<ScriptError> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The error for a script that plays `name`, if no version of that sound has loaded.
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
        let waits =
            |clip: &&Arc<Clip>| matches!(&clip.samples, Samples::Encoded { sound, .. } if sound.get().is_none());
        let clip = self.clip(name).filter(waits)?.clone();
        let (mut room, warnings) = (self.room(), self.warnings.clone());
        Some(move || {
            let Samples::Encoded { file, sound, .. } = &clip.samples else { return };
            let decoded = Decoder::open(file).and_then(|decoder| {
                room.check(decoder.seconds.unwrap_or(0.0))?;
                room.collect(decoder.rate, decoder)
            });
            let refuse =
                |cause| warn(&warnings, ScriptError::in_file(&clip.label, format!("cannot play this sound: {cause}")));
            sound.set(decoded.map(Arc::new).map_err(refuse).ok()).ok();
        })
    }

    /// The track with this name, at this volume.
    pub(super) fn music(&self, music: Option<(&str, f32)>) -> Choice {
        let (name, volume) = music.filter(|(_, volume)| volume.is_finite())?;
        Some((self.clip(name)?.clone(), volume.clamp(0.0, 1.0)))
    }

    fn clip(&self, name: &str) -> Option<&Arc<Clip>> {
        self.clips.get(name).or_else(|| self.clips.get(&plain_name(name)))
    }

    fn room(&self) -> Room {
        Room(TOTAL_SECONDS - self.clips.values().map(|clip| clip.seconds_taken()).sum::<f64>())
    }
}

impl Clip {
    fn sound(&self) -> Option<&Arc<Sound>> {
        match &self.samples {
            Samples::Decoded(sound) => Some(sound),
            Samples::Encoded { sound, .. } => sound.get()?.as_ref(),
        }
    }

    fn seconds_taken(&self) -> f64 {
        self.sound().map_or(0.0, |sound| sound.seconds())
    }
}

fn warn(warnings: &Mutex<Vec<ScriptError>>, warning: ScriptError) {
    warnings.lock().unwrap_or_else(PoisonError::into_inner).push(warning);
}

fn load(asset: &Asset, room: &mut Room) -> Result<Samples, Box<ScriptError>> {
    let refusal = |cause| Box::new(ScriptError::in_file(&asset.label, format!("cannot load this sound: {cause}")));
    let file = asset.content.clone().map_err(refusal)?;
    if is_recipe(&asset.label, &file) {
        return recipe::render(&asset.label, &file, room).map(|sound| Samples::Decoded(Arc::new(sound)));
    }
    let mut decoder = check_format(&asset.label, &file).and_then(|()| Decoder::open(&file)).map_err(refusal)?;
    let rate = decoder.rate;
    if decoder.seconds.is_none_or(|seconds| seconds <= SHORT_SECONDS) {
        let start: Vec<_> = decoder.by_ref().take((SHORT_SECONDS * f64::from(rate)) as usize).collect();
        if decoder.next().is_none() {
            return room
                .collect(rate, start.into_iter())
                .map(|sound| Samples::Decoded(Arc::new(sound)))
                .map_err(refusal);
        }
    }
    Ok(Samples::Encoded { file, rate, sound: OnceLock::new() })
}
