//! A paragraph as lines of glyphs.
//!
//! Each line is cut into *runs* of one direction, script and font. Those are shaped, and set from left to right in the
//! order that Unicode gives them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};

use super::letters::{Letter, letters};
use super::{Typeface, wrapping};

/// No character before this one is written from right to left.
const FIRST_RIGHT_TO_LEFT: char = '\u{590}';
/// About how many bytes of layouts a font keeps. It may keep as much again of older ones.
const KEPT_BYTES: usize = 2 << 20;

/// One thing to draw of a line of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Glyph {
    /// A letter of the built-in font.
    BuiltIn(Letter),
    /// A glyph of a font file, by its number there.
    File(u16),
}

/// A glyph in its line.
#[derive(Clone, Copy, Debug)]
pub struct PlacedGlyph {
    /// What to draw.
    pub glyph: Glyph,
    /// From the left end of the line, level with the top of a capital.
    pub at: [f32; 2],
    /// The place in the paragraph of the first character that it stands for.
    pub source: u32,
}

/// A line of a [`Layout`].
#[derive(Clone, Debug)]
pub struct Line {
    /// Its part of [`Layout::glyphs`].
    pub glyphs: Range<usize>,
    /// Spaces at which it wraps do not count.
    pub width: f64,
}

/// A paragraph that is ready to draw.
#[derive(Debug, Default)]
pub struct Layout {
    /// Line by line, and from left to right.
    pub glyphs: Vec<PlacedGlyph>,
    /// At least one.
    pub lines: Vec<Line>,
}

/// A glyph, before it is put in a line.
pub(super) struct ShapedGlyph {
    pub glyph: Glyph,
    /// As in [`PlacedGlyph`].
    pub source: usize,
    /// From where the glyphs before it end.
    pub offset: [f64; 2],
    pub advance: f64,
}

/// Characters that are shaped together.
pub(super) struct Run {
    pub range: Range<usize>,
    pub level: Level,
    pub script: Script,
    in_file: bool,
}

/// A paragraph, with what is needed to shape any part of it.
pub(super) struct Paragraph<'a> {
    pub text: &'a str,
    typeface: Typeface<'a>,
    /// The depth of each byte in Unicode's bidirectional algorithm. Empty if all runs left to right.
    levels: Vec<Level>,
}

/// Sets a paragraph in lines no longer than `width`.
pub(super) fn lay_out(text: &str, typeface: Typeface, width: f64) -> Layout {
    let mixed = !text.is_ascii() && text.chars().any(|character| character >= FIRST_RIGHT_TO_LEFT);
    let levels = if mixed { ParagraphBidiInfo::new(text, None).levels } else { Vec::new() };
    let mut layout = Layout::default();
    wrapping::for_each_line(&Paragraph { text, typeface, levels }, width, |glyphs| {
        let (first, mut x) = (layout.glyphs.len(), 0.0);
        layout.glyphs.extend(glyphs.iter().map(|ShapedGlyph { glyph, source, offset, advance }| {
            let at = [(x + offset[0]) as f32, offset[1] as f32];
            x += advance;
            PlacedGlyph { glyph: *glyph, at, source: *source as u32 }
        }));
        layout.lines.push(Line { glyphs: first..layout.glyphs.len(), width: x });
    });
    layout
}

impl Paragraph<'_> {
    /// The glyphs of a line that holds `range` of the text, from left to right.
    pub fn shape(&self, range: Range<usize>) -> Vec<ShapedGlyph> {
        let (runs, mut glyphs) = (self.runs(range.clone()), Vec::with_capacity(range.len()));
        let levels: Vec<Level> = runs.iter().map(|run| run.level).collect();
        for run in ParagraphBidiInfo::reorder_visual(&levels).into_iter().map(|index| &runs[index]) {
            if let Some(file) = self.typeface.file.filter(|_| run.in_file) {
                file.shape(self.text, run, &mut glyphs);
                continue;
            }
            let (first, advance) = (glyphs.len(), self.typeface.advance());
            glyphs.extend(letters(&self.text[run.range.clone()]).map(|(start, letter)| {
                let letter = if run.level.is_rtl() { mirrored(letter) } else { letter };
                ShapedGlyph {
                    glyph: Glyph::BuiltIn(letter),
                    source: run.range.start + start,
                    offset: [0.0; 2],
                    advance,
                }
            }));
            if run.level.is_rtl() {
                glyphs[first..].reverse();
            }
        }
        glyphs
    }

    /// The hyphen that a line shows where it breaks at the soft one at `source`.
    pub fn hyphen(&self, source: usize) -> Vec<ShapedGlyph> {
        let mut glyphs = Paragraph { text: "-", typeface: self.typeface, levels: Vec::new() }.shape(0..1);
        glyphs.iter_mut().for_each(|glyph| glyph.source = source);
        glyphs
    }

    /// The depth of the character at `place`, which is odd if it is written from right to left.
    pub fn level(&self, place: usize) -> Level {
        self.levels.get(place).copied().unwrap_or(Level::ltr())
    }

    /// The runs of a part of the text, in the order of reading.
    fn runs(&self, range: Range<usize>) -> Vec<Run> {
        if self.typeface.file.is_none() && self.levels.is_empty() {
            return vec![Run { range, level: Level::ltr(), script: Script::Common, in_file: false }];
        }
        let mut runs: Vec<Run> = Vec::new();
        for (start, Letter { base, .. }) in letters(&self.text[range.clone()]) {
            let start = range.start + start;
            let (level, in_file) = (self.level(start), self.typeface.file.is_some_and(|file| file.has(base)));
            // Spaces, digits and punctuation belong to the script round them.
            let script = if in_file { base.script() } else { Script::Common };
            let script = if matches!(script, Script::Inherited | Script::Unknown) { Script::Common } else { script };
            let joins = |run: &Run| {
                let same_script = run.script == script || [run.script, script].contains(&Script::Common);
                run.level == level && run.in_file == in_file && same_script
            };
            match runs.last_mut() {
                Some(run) if joins(run) => run.script = if script == Script::Common { run.script } else { script },
                Some(run) => {
                    run.range.end = start;
                    runs.push(Run { range: start..range.end, level, script, in_file });
                }
                None => runs.push(Run { range: range.clone(), level, script, in_file }),
            }
        }
        runs
    }
}

/// The letter as right-to-left text shows it, where brackets face the other way.
fn mirrored(letter: Letter) -> Letter {
    let pairs = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>'], ['«', '»']];
    let pair = pairs.into_iter().find(|pair| pair.contains(&letter.base));
    Letter { base: pair.map_or(letter.base, |pair| pair[usize::from(pair[0] == letter.base)]), ..letter }
}

/// The paragraphs that a font has lately laid out. It only saves time, so all who hold the font share it.
#[derive(Default)]
pub(super) struct LayoutCache(Mutex<KeptLayouts>);

/// A paragraph, and the bits of the other numbers that its layout depends on.
type LayoutKey = (String, [u64; 2]);

#[derive(Default)]
struct KeptLayouts {
    newer: HashMap<LayoutKey, Arc<Layout>>,
    /// What `newer` was when it last became full. A layout that is asked for again moves back.
    older: HashMap<LayoutKey, Arc<Layout>>,
    bytes: usize,
}

impl LayoutCache {
    /// The layout that was kept for this paragraph and these `settings`, or else a `fresh` one.
    pub fn get(&self, paragraph: &str, settings: [f64; 2], fresh: impl FnOnce() -> Layout) -> Arc<Layout> {
        let key = (paragraph.to_owned(), settings.map(f64::to_bits));
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(layout) = kept.newer.get(&key) {
            return layout.clone();
        }
        let layout = kept.older.remove(&key).unwrap_or_else(|| fresh().into());
        if kept.bytes > KEPT_BYTES {
            (kept.older, kept.bytes) = (std::mem::take(&mut kept.newer), 0);
        }
        kept.bytes += 200 + paragraph.len() + size_of_val(&layout.glyphs[..]) + size_of_val(&layout.lines[..]);
        kept.newer.insert(key, layout.clone());
        layout
    }
}
