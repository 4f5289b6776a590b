//! One file of `sounds/`, loaded as far as it must be before anything plays it.

use std::sync::{Arc, OnceLock};

use super::decode::{Decoder, check_format, is_toml};
use super::song::{self, Song};
use super::sound::{Format, Room, Sound};
use super::{fields, recipe};
use crate::model::error::ScriptError;
use crate::model::sources::Asset;

/// A file that lasts longer is most likely music, and is decoded whole only if it is played as a sound.
const SHORT_SECONDS: f64 = 10.0;

/// A file that has loaded.
pub struct Clip {
    label: String,
    /// What it holds.
    pub content: Content,
    /// A long file or a song as a sound, once a cue has asked for that. It is `None` if it has proved too long.
    decoded: OnceLock<Option<Arc<Sound>>>,
}

/// How a clip is held.
pub enum Content {
    /// A recipe or a short file, ready to mix.
    Sound(Arc<Sound>),
    /// A long file, and its frames in a second.
    File(Arc<[u8]>, u32),
    /// A song.
    Song(Arc<Song>),
}

impl Clip {
    /// Loads `asset`, and takes from `room` whatever it decodes.
    pub fn load(asset: &Asset, room: &mut Room, warn: impl FnOnce(ScriptError)) -> Result<Self, Box<ScriptError>> {
        let label = &asset.label;
        let refusal = |cause| Box::new(ScriptError::in_file(label, format!("cannot load this sound: {cause}")));
        let file = asset.content.clone().map_err(refusal)?;
        let content = if is_toml(label) {
            fields::read(label, &file, |table, text| match song::is_song(table) {
                true => Ok(Content::Song(Arc::new(song::parse(table, text)?))),
                false => Ok(Content::Sound(Arc::new(recipe::render(table, room)?))),
            })?
        } else {
            let mut decoder = check_format(label, &file).and_then(|()| Decoder::open(&file)).map_err(refusal)?;
            if let Some(cause) = decoder.bad_loop.take() {
                warn(ScriptError::in_file(label, format!("{cause}, so the whole file loops")));
            }
            content_of(file, decoder, room).map_err(refusal)?
        };
        Ok(Self { label: label.clone(), content, decoded: OnceLock::new() })
    }

    /// The whole of it, if that has been decoded.
    pub fn sound(&self) -> Option<&Arc<Sound>> {
        match &self.content {
            Content::Sound(sound) => Some(sound),
            _ => self.decoded.get()?.as_ref(),
        }
    }

    /// What it takes of the room for decoded sound.
    pub fn seconds_decoded(&self) -> f64 {
        self.sound().map_or(0.0, |sound| sound.seconds())
    }

    /// Whether [`Clip::decode`] must run before [`Clip::sound`] can give anything.
    pub fn needs_decoding(&self) -> bool {
        !matches!(self.content, Content::Sound(_)) && self.decoded.get().is_none()
    }

    /// Decodes the whole of it, or warns that there is no `room` for that.
    pub fn decode(&self, mut room: Room, warn: impl FnOnce(ScriptError)) {
        let decoded = match &self.content {
            Content::Sound(_) => return,
            Content::Song(song) => song::render(song, &mut room),
            Content::File(file, _) => Decoder::open(file).and_then(|decoder| {
                room.check(decoder.seconds.unwrap_or(0.0))?;
                room.collect(&format_of(&decoder), decoder)
            }),
        };
        let refuse = |cause| warn(ScriptError::in_file(&self.label, format!("cannot play this sound: {cause}")));
        self.decoded.set(decoded.map(Arc::new).map_err(refuse).ok()).ok();
    }
}

fn content_of(file: Arc<[u8]>, mut decoder: Decoder, room: &mut Room) -> Result<Content, String> {
    let format = format_of(&decoder);
    if decoder.seconds.is_none_or(|seconds| seconds <= SHORT_SECONDS) {
        let start: Vec<_> = decoder.by_ref().take((SHORT_SECONDS * f64::from(format.rate)) as usize).collect();
        if decoder.next().is_none() {
            return Ok(Content::Sound(Arc::new(room.collect(&format, start.into_iter())?)));
        }
    }
    Ok(Content::File(file, format.rate))
}

fn format_of(decoder: &Decoder) -> Format {
    Format { rate: decoder.rate, peak: decoder.peak(), looping: decoder.looping }
}
