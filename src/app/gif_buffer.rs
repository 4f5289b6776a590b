//! The last ten seconds of pictures, kept for a GIF.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use crate::model::CYCLES_PER_SECOND;
use crate::model::display::{DisplayList, Figure};
use crate::raster::GIF_CYCLES;

const MOST_FRAMES: usize = (10 * CYCLES_PER_SECOND / GIF_CYCLES) as usize;
/// A game that draws a great deal gets a shorter GIF instead of all the memory.
const MOST_BYTES: usize = 128 << 20;

/// Display lists, which are far smaller than their pixels.
#[derive(Default)]
pub struct GifBuffer {
    frames: VecDeque<(Arc<DisplayList>, usize)>,
    bytes: usize,
    cycles: u64,
    /// The addresses of the images in the newest frame, which the next one shares at no cost.
    images: HashSet<usize>,
}

impl GifBuffer {
    /// Offers it one cycle's picture.
    pub fn add(&mut self, frame: &Arc<DisplayList>) {
        self.cycles += 1;
        if self.cycles % GIF_CYCLES != 1 {
            return;
        }
        let mut bytes = size_of_val(&frame.items[..])
            + size_of_val(&frame.points[..])
            + size_of_val(&frame.states[..])
            + frame.text.len();
        let known = std::mem::take(&mut self.images);
        for item in &frame.items {
            if let Figure::Sprite { image, .. } = &item.figure {
                let address = Arc::as_ptr(image).addr();
                if self.images.insert(address) && !known.contains(&address) {
                    bytes += image.rgba.len();
                }
            }
        }
        self.frames.push_back((frame.clone(), bytes));
        self.bytes += bytes;
        while self.frames.len() > MOST_FRAMES || self.bytes > MOST_BYTES && self.frames.len() > 1 {
            self.bytes -= self.frames.pop_front().map_or(0, |(_, bytes)| bytes);
        }
    }

    /// The frames kept, oldest first.
    pub fn frames(&self) -> Vec<Arc<DisplayList>> {
        self.frames.iter().map(|(frame, _)| frame.clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::color::Color;
    use crate::model::display::Image;

    fn frame_of(image: &Arc<Image>) -> Arc<DisplayList> {
        let mut list = DisplayList::new([1.0; 2]);
        list.push(Figure::sprite(image.clone(), [0.0; 2], 1.0), Color::WHITE);
        Arc::new(list)
    }

    #[test]
    fn it_keeps_every_third_cycle_of_the_last_ten_seconds() {
        let mut buffer = GifBuffer::default();
        (0..900).for_each(|cycle| buffer.add(&Arc::new(DisplayList::new([cycle as f32, 1.0]))));
        let kept: Vec<usize> = buffer.frames().iter().map(|frame| frame.size[0] as usize).collect();
        assert_eq!(kept, (300..900).step_by(3).collect::<Vec<_>>());
    }

    #[test]
    fn it_gets_shorter_rather_than_larger_but_a_shared_image_counts_once() {
        let image = || Arc::new(Image::new(1, 1, vec![0; MOST_BYTES / 4]));
        let (mut fresh, mut shared, same) = (GifBuffer::default(), GifBuffer::default(), image());
        for other in [image(), image(), image(), image()] {
            for _ in 0..GIF_CYCLES {
                fresh.add(&frame_of(&other));
                shared.add(&frame_of(&same));
            }
        }
        assert_eq!((fresh.frames().len(), shared.frames().len()), (3, 4));
    }
}
