//! Where a paragraph breaks into lines: as late as fits, at a place that Unicode's rules allow.

use std::ops::Range;

use super::layout::{Paragraph, ShapedGlyph};

/// A hyphen that shows only where a line breaks at it.
const SOFT_HYPHEN: char = '\u{ad}';
/// The share by which a line may be too long. Without it, rounding could wrap a text at its own width.
const TOLERANCE: f64 = 1e-6;

/// Characters that are never parted, such as a letter and its accents.
struct Cluster {
    /// Its place in the paragraph.
    start: usize,
    /// The width of all the clusters before it.
    before: f64,
    /// Whether a line may begin with it.
    may_break: bool,
}

/// Calls `line` with the glyphs of each line of `paragraph`. A word that is longer than `width` is cut, and every line
/// holds at least one letter.
pub(super) fn for_each_line(paragraph: &Paragraph, width: f64, mut line: impl FnMut(&[ShapedGlyph])) {
    let (whole, width) = (paragraph.shape(0..paragraph.text.len()), width * (1.0 + TOLERANCE));
    if whole.is_empty() || width_of(&whole) <= width {
        return line(&whole);
    }
    let wrapper =
        Wrapper { paragraph, clusters: clusters(paragraph.text, whole), hyphen: width_of(&paragraph.hyphen(0)) };
    let mut first = 0;
    while first + 1 < wrapper.clusters.len() {
        let mut end = wrapper.end_of_line(first, width);
        let mut glyphs = wrapper.shape(first..end);
        // Letters may take more room at the end of a line than they did beside their neighbours.
        if width_of(&glyphs) > width {
            end = wrapper.end_of_line(first, wrapper.width(first..end) * (1.0 - TOLERANCE));
            glyphs = wrapper.shape(first..end);
        }
        line(&glyphs);
        first = end;
    }
}

fn width_of(glyphs: &[ShapedGlyph]) -> f64 {
    glyphs.iter().map(|glyph| glyph.advance).sum()
}

/// The clusters of a paragraph in the order of reading, and an empty one at its end.
fn clusters(text: &str, mut glyphs: Vec<ShapedGlyph>) -> Vec<Cluster> {
    glyphs.sort_by_key(|glyph| glyph.source);
    let (mut clusters, mut before) = (Vec::new(), 0.0);
    let mut breaks = unicode_linebreak::linebreaks(text).map(|(place, _)| place).peekable();
    for cluster in glyphs.chunk_by(|a, b| a.source == b.source) {
        let start = if clusters.is_empty() { 0 } else { cluster[0].source };
        // A break before an invisible character counts for the cluster after that.
        let may_break = std::iter::from_fn(|| breaks.next_if(|&place| place <= start)).count() > 0;
        clusters.push(Cluster { start, before, may_break });
        before += width_of(cluster);
    }
    clusters.push(Cluster { start: text.len(), before, may_break: true });
    clusters
}

/// Its ranges and places count clusters.
struct Wrapper<'a> {
    paragraph: &'a Paragraph<'a>,
    clusters: Vec<Cluster>,
    /// The width of a hyphen.
    hyphen: f64,
}

impl Wrapper<'_> {
    /// Where the line that begins at `first` ends, after any spaces.
    fn end_of_line(&self, first: usize, width: f64) -> usize {
        let (last, mut allowed) = (self.clusters.len() - 1, None);
        // The width up to the last cluster that is not a space.
        let mut filled = 0.0;
        for end in first + 1..=last {
            if !self.is_space(end - 1) {
                filled = self.clusters[end].before - self.clusters[first].before;
                if filled > width && end - 1 > first {
                    return allowed.unwrap_or(end - 1);
                }
            }
            let hyphen = if self.is_hyphenated(end) { self.hyphen } else { 0.0 };
            // An indent is not worth a line of its own.
            if self.clusters[end].may_break && filled > 0.0 && filled + hyphen <= width {
                allowed = Some(end);
            }
        }
        last
    }

    /// The width that a line had within the whole paragraph.
    fn width(&self, line: Range<usize>) -> f64 {
        let hyphen = if self.is_hyphenated(line.end) { self.hyphen } else { 0.0 };
        self.clusters[self.without_spaces(line.clone())].before - self.clusters[line.start].before + hyphen
    }

    fn shape(&self, line: Range<usize>) -> Vec<ShapedGlyph> {
        let (start, end) = (self.clusters[line.start].start, self.clusters[self.without_spaces(line.clone())].start);
        let mut glyphs = self.paragraph.shape(start..end);
        if self.is_hyphenated(line.end) {
            let source = self.clusters[line.end].start - SOFT_HYPHEN.len_utf8();
            let side = if self.paragraph.level(source).is_rtl() { 0 } else { glyphs.len() };
            glyphs.splice(side..side, self.paragraph.hyphen(source));
        }
        glyphs
    }

    /// The end of a line, before the spaces that it ends in.
    fn without_spaces(&self, line: Range<usize>) -> usize {
        line.clone().rfind(|&cluster| !self.is_space(cluster)).map_or(line.start, |last| last + 1)
    }

    fn is_space(&self, cluster: usize) -> bool {
        self.paragraph.text[self.clusters[cluster].start..].starts_with([' ', '\t', '\u{3000}'])
    }

    /// Whether a line that ends at `end` breaks at a soft hyphen.
    fn is_hyphenated(&self, end: usize) -> bool {
        end + 1 < self.clusters.len() && self.paragraph.text[..self.clusters[end].start].ends_with(SOFT_HYPHEN)
    }
}
