//! A number that stands for all that a list draws. Recordings store it, so it must be the same on every platform, and
//! stay the same for an unchanged list in every later release.

use super::{DisplayList, DrawState, Figure, Item, Point, Style, TextFlow};

/// Takes in 64 bits at a time. Each step is reversible, so changing any one word changes the result.
struct Checksum(u64);

impl Checksum {
    #[inline(always)]
    fn word(&mut self, word: u64) -> &mut Self {
        self.0 = (self.0.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self
    }

    #[inline(always)]
    fn pair(&mut self, first: u32, second: u32) -> &mut Self {
        self.word(u64::from(first) << 32 | u64::from(second))
    }

    #[inline(always)]
    fn point(&mut self, [x, y]: Point) -> &mut Self {
        self.pair(x.to_bits(), y.to_bits())
    }

    fn item(&mut self, Item { figure, color, style }: &Item) {
        let color = u32::from_be_bytes(color.0);
        match figure {
            Figure::Line { from, to } => self.pair(1, color).point(*from).point(*to),
            Figure::Circle { at, radius, filled } => {
                self.pair(2, color).point(*at).pair(radius.to_bits(), u32::from(*filled))
            }
            Figure::Rect { at, size, filled } => self.pair(3 + u32::from(*filled), color).point(*at).point(*size),
            Figure::Path { points, stroke } => self.pair(5, color).pair(points.end - points.start, *stroke as u32),
            Figure::Sprite { image, part, at, scale, angle } => {
                let [corner, size] = [part.corner, part.size].map(|[x, y]| u32::from(x) << 16 | u32::from(y));
                self.pair(6, color).word(image.checksum()).pair(image.width, angle.to_bits());
                self.pair(corner, size).point(*at).point(*scale)
            }
            Figure::Text { text, at, size, flow, font } => {
                self.pair(7, color).pair(text.end - text.start, flow.align as u32).point(*at);
                if *flow != TextFlow::whole(flow.align) {
                    self.pair(flow.width.to_bits(), flow.shown);
                }
                self.pair(size.to_bits(), font.as_ref().map_or(0, |font| font.checksum()))
            }
            Figure::MapLayer(view) => self.pair(20, color).word(view.checksum()),
            Figure::Nested { list, at, size } => self.pair(8, color).word(list.checksum()).point(*at).point(*size),
            Figure::Light { at, radius, cut } => {
                self.pair(10, color).point(*at).pair(radius.to_bits(), cut.end - cut.start)
            }
            Figure::Darkness => self.pair(11, color),
        };
        if *style != Style::PLAIN {
            let Style { line_width, zoom, angle } = *style;
            self.pair(9, line_width.to_bits()).point([zoom, angle]);
        }
    }

    /// The focus is left out, as the items' own places already follow from it.
    fn state(&mut self, DrawState { clip, blend, tint, focus: _ }: DrawState) {
        if let Some([at, size]) = clip {
            self.word(12).point(at).point(size);
        }
        if let Some(blend) = blend {
            self.pair(13, blend as u32);
        }
        if let Some(tint) = tint {
            self.pair(14, u32::from_be_bytes(tint.0));
        }
    }
}

impl DisplayList {
    /// A checksum of all that it draws, the pixels of its pictures and the files of its fonts included.
    pub fn checksum(&self) -> u64 {
        let mut sum = Checksum(self.items.len() as u64);
        let flags = u32::from(self.wrap) | u32::from(self.pixel_art) << 1;
        sum.point(self.size).pair(flags, u32::from_be_bytes(self.background.0));
        for (state, items) in self.groups() {
            sum.state(state);
            items.iter().for_each(|item| sum.item(item));
        }
        for point in &self.points {
            sum.point(*point);
        }
        sum.word(crc32fast::hash(self.text.as_bytes()).into());
        sum.0 ^ sum.0 >> 32
    }
}
