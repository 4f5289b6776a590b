//! The frames and tags of an animation, from an Aseprite file or from a sheet that was exported with its JSON.

mod aseprite;
mod blend;
mod compose;
mod exported;

use std::sync::Arc;

pub use self::aseprite::{Document, is_aseprite};
pub use self::exported::Export;
use super::image::Image;
use super::limits::{SPRITE_FRAMES, SPRITE_PIXELS};
use super::text::quoted;

/// The ways in which a tag can run, by the numbers of Aseprite's files and with the names of its JSON.
const DIRECTIONS: [&str; 4] = ["forward", "reverse", "pingpong", "pingpong_reverse"];

/// One picture of an animation.
pub struct Frame {
    /// The whole canvas, with nothing trimmed.
    pub image: Arc<Image>,
    /// How long it shows. It is at least 1.
    pub milliseconds: u32,
}

/// A named run of frames.
#[derive(Clone)]
pub struct Tag {
    /// What the artist called it.
    pub name: String,
    /// Its first frame, counted from 0.
    pub from: usize,
    /// Its last frame.
    pub to: usize,
    /// One of [`DIRECTIONS`].
    pub direction: &'static str,
    /// How many times it runs, where each way of a ping-pong counts. 0 is for ever.
    pub repeats: u16,
}

/// An animation.
pub struct Sheet {
    /// There is at least one.
    pub frames: Vec<Frame>,
    /// Each lies among the frames.
    pub tags: Vec<Tag>,
}

impl Sheet {
    fn new(frames: Vec<Frame>, tags: Vec<Tag>) -> Result<Self, String> {
        if let Some(Tag { name, from, to, .. }) = tags.iter().find(|tag| tag.from > tag.to || tag.to >= frames.len()) {
            let (name, last) = (quoted(name), frames.len() - 1);
            return Err(format!("the tag {name} runs from frame {from} to {to}, but the frames are 0 to {last}"));
        }
        Ok(Self { frames, tags })
    }

    /// The bytes of all its pictures.
    pub fn bytes(&self) -> usize {
        self.frames.iter().map(|frame| frame.image.rgba.len()).sum()
    }
}

/// Refuses an animation of so many `frames`, with so many `pixels` in all, before any of it is made.
fn check_total(frames: usize, pixels: u64) -> Result<(), String> {
    if !(1..=SPRITE_FRAMES).contains(&frames) {
        return Err(format!("there are {frames} frames, and there must be 1 to {SPRITE_FRAMES}"));
    } else if pixels > SPRITE_PIXELS as u64 {
        return Err(format!("the {frames} frames have {pixels} pixels in all, and the most is {SPRITE_PIXELS}"));
    }
    Ok(())
}
