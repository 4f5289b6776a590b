//! The last ten seconds of pictures, kept for a GIF.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use crate::model::CYCLES_PER_SECOND;
use crate::model::display::{DisplayList, Figure};
use crate::raster::GIF_CYCLES;

const MOST_FRAMES: usize = (10 * CYCLES_PER_SECOND / GIF_CYCLES) as usize;
/// A game that draws a great deal gets a shorter GIF instead of all the memory.
pub const MOST_BYTES: usize = 128 << 20;

/// Display lists, which are far smaller than their pixels.
#[derive(Default)]
pub struct Reel {
    frames: VecDeque<(Arc<DisplayList>, usize)>,
    bytes: usize,
    cycles: u64,
    /// The addresses of the images in the newest frame, which the next one shares at no cost.
    images: HashSet<usize>,
}

impl Reel {
    /// Offers it one cycle's picture.
    pub fn add(&mut self, scene: &Arc<DisplayList>) {
        self.cycles += 1;
        if self.cycles % GIF_CYCLES != 1 {
            return;
        }
        let mut bytes = size_of_val(&scene.items[..]) + size_of_val(&scene.points[..]) + scene.text.len();
        let known = std::mem::take(&mut self.images);
        for item in &scene.items {
            if let Figure::Sprite { image, .. } = &item.figure {
                let address = Arc::as_ptr(image).addr();
                if self.images.insert(address) && !known.contains(&address) {
                    bytes += image.rgba.len();
                }
            }
        }
        self.frames.push_back((scene.clone(), bytes));
        self.bytes += bytes;
        while self.frames.len() > MOST_FRAMES || self.bytes > MOST_BYTES && self.frames.len() > 1 {
            self.bytes -= self.frames.pop_front().map_or(0, |(_, bytes)| bytes);
        }
    }

    /// The frames kept, oldest first.
    pub fn frames(&self) -> Vec<Arc<DisplayList>> {
        self.frames.iter().map(|(scene, _)| scene.clone()).collect()
    }
}
