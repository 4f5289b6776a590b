//! Where a sound loops, and how the end of a loop is joined to its start without a gap or a click.

use super::StereoSample;

/// Frames on each side of a seam that an encoder may have spoilt.
const SPOILT: usize = 32;
/// Frames in which a patch fades in, and out again.
const FADE: usize = 128;
/// Frames on each side of a seam that [`Looping::mend`] may change.
pub const PATCH: usize = SPOILT + FADE;
/// Frames before a seam that [`Looping::mend`] looks at.
pub const BEFORE: usize = 2560;
/// Frames after a seam that [`Looping::mend`] looks at.
pub const AFTER: usize = 1024;
/// The most frames at the end of a file that [`Padding::within`] looks at.
pub const PADDED: usize = 10_240;

/// What a file says about its loop. The default is the whole of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Looping {
    /// The first frame of the loop.
    pub start: u64,
    /// The frame after its last, unless it runs to the end of the file.
    pub end: Option<u64>,
    /// Whether the encoding spoils the first and last frames, as MP3 and ADPCM do.
    pub rough_ends: bool,
    /// Set if the encoder has added silence at the end, and not said how much.
    pub padding: Option<Padding>,
}

/// The silence with which an encoder fills its last block, in frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Padding {
    /// The longest that it can be.
    pub most: usize,
    /// What to take it for when the sound ends in silence of its own.
    pub usual: usize,
    /// How far into it the encoding spreads the last of the sound.
    pub spread: usize,
}

impl Padding {
    /// How many of the last of `frames` are padding.
    pub fn within(self, frames: &[StereoSample]) -> usize {
        let frames = &frames[frames.len().saturating_sub(PADDED)..];
        let level = |frame: &StereoSample| frame[0].abs().max(frame[1].abs());
        let silent = frames.iter().rev().take_while(|frame| level(frame) < 0.0005).count();
        let last = frames.iter().rev().skip(silent).take(self.spread + 256).map(level);
        let loudest = last.clone().fold(0.0, f32::max);
        let found = silent + last.take(self.spread).take_while(|level| *level < loudest / 8.0).count();
        // Any wave is quiet for a few frames as it crosses zero.
        let padding = match found {
            0..SPOILT => 0,
            _ if found > self.most => self.usual,
            _ => found,
        };
        padding.min(frames.len() / 2)
    }
}

impl Looping {
    /// Removes the click, if there would be one, from `frames`: the end of a loop and then, from `seam` on, its start.
    /// It covers the seam with the earlier stretch that best matches both sides, so the loop keeps its length.
    pub fn mend(&self, frames: &mut [StereoSample], seam: usize) {
        if seam < 3 * PATCH || frames.len() < seam + PATCH || !self.rough_ends && !jumps(frames, seam) {
            return;
        }
        let sides = [seam - PATCH..seam - SPOILT, seam + SPOILT..seam + PATCH];
        let mismatch = |back: usize| -> f32 {
            let pairs = sides.iter().flat_map(|side| frames[side.clone()].iter().zip(&frames[side.start - back..]));
            pairs.map(|(a, b)| (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sum()
        };
        let tried = (2 * PATCH..=seam - PATCH).map(|back| (mismatch(back), back));
        let Some((_, back)) = tried.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        for index in seam - PATCH..seam + PATCH {
            let part = ((PATCH - index.abs_diff(seam)) as f32 / FADE as f32).min(1.0);
            let (own, patch) = (frames[index], frames[index - back]);
            frames[index] = [0, 1].map(|side| own[side] + (patch[side] - own[side]) * part);
        }
    }
}

/// Whether the step at `seam` is steeper than anything near it.
fn jumps(frames: &[StereoSample], seam: usize) -> bool {
    let step = |pair: &[StereoSample]| (pair[0][0] - pair[1][0]).abs().max((pair[0][1] - pair[1][1]).abs());
    let near = frames[seam.saturating_sub(AFTER)..seam].windows(2).chain(frames[seam..].windows(2));
    step(&frames[seam - 1..]) > near.map(step).fold(0.0, f32::max) * 1.5
}
