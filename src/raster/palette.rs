//! A few colours to stand for all those of one frame of a GIF.

use std::cmp::Reverse;

use super::canvas::channels;

/// The index of a pixel that stays as it was.
pub const UNCHANGED: u8 = 0;
/// Colours pass for the same while no channel differs by more. The faint rim of a glow is costly to follow exactly.
pub const TOLERANCE: u8 = 3;

/// The index of the background.
const BACKGROUND: u8 = 1;
/// The bits of each channel that sort colours into buckets. A bucket gets one index.
const BITS: u32 = 6;

/// At most 256 colours, and the index for each pixel.
pub struct Palette {
    pub colors: Vec<u32>,
    /// For each bucket.
    indices: Vec<u8>,
}

impl Palette {
    /// The `background` and the commonest of the `pixels` are exact. The rest are as near as there is room for.
    pub fn new(background: u32, pixels: impl Iterator<Item = u32>) -> Self {
        // Few buckets are used, so each holds only its place in a list, counting from one.
        let mut places = vec![0u32; 1 << (3 * BITS)];
        let mut buckets: Vec<(u32, MajorityVote)> = Vec::new();
        for pixel in pixels.filter(|&pixel| pixel != background) {
            let place = &mut places[bucket(pixel)];
            if *place == 0 {
                buckets.push(Default::default());
                *place = buckets.len() as u32;
            }
            let (count, vote) = &mut buckets[*place as usize - 1];
            *count += 1;
            vote.cast(pixel);
        }
        let mut palette = Self { colors: vec![background; 2], indices: vec![UNCHANGED; places.len()] };
        buckets.sort_by_key(|&(count, _)| Reverse(count));
        let mut tolerance = TOLERANCE;
        while !buckets.iter().all(|(_, vote)| palette.admit(vote.leader, tolerance)) {
            palette.colors.truncate(2);
            tolerance = tolerance.saturating_add(tolerance / 2);
        }
        palette
    }

    /// The index of the background, or of one of the pixels that the palette was made for.
    pub fn index_of(&self, pixel: u32) -> u8 {
        if pixel == self.colors[usize::from(BACKGROUND)] { BACKGROUND } else { self.indices[bucket(pixel)] }
    }

    /// Gives a colour's bucket an index: that of a colour within `tolerance`, or a new one. False if none is left.
    fn admit(&mut self, color: u32, tolerance: u8) -> bool {
        let others = self.colors.iter().enumerate().skip(BACKGROUND.into());
        let nearest = others.map(|(index, &other)| (distance(color, other), index)).min();
        let index =
            nearest.filter(|&(distance, _)| distance <= tolerance).map_or(self.colors.len(), |(_, index)| index);
        let Ok(byte) = u8::try_from(index) else { return false };
        if index == self.colors.len() {
            self.colors.push(color);
        }
        self.indices[bucket(color)] = byte;
        true
    }
}

/// Finds the colour that has a majority, if any has, without counting each (Boyer and Moore's method).
#[derive(Clone, Copy, Default)]
pub struct MajorityVote {
    pub leader: u32,
    lead: u32,
}

impl MajorityVote {
    pub fn cast(&mut self, color: u32) {
        if self.lead == 0 {
            self.leader = color;
        }
        self.lead = if color == self.leader { self.lead + 1 } else { self.lead - 1 };
    }
}

/// The greatest difference between two colours in any channel.
pub fn distance(a: u32, b: u32) -> u8 {
    let (a, b) = (channels(a), channels(b));
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

fn bucket(pixel: u32) -> usize {
    channels(pixel).iter().fold(0, |bucket, channel| bucket << BITS | usize::from(channel >> (8 - BITS)))
}
