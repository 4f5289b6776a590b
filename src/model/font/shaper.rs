//! Characters to the glyphs of a font file, by its own tables: kerning, ligatures, joined letters and accents.
//!
//! The shaper works in the file's whole units, so a text has the same width on every platform.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use harfrust::{
    BufferFlags, Direction, FontRef, ShapeOptions, ShapePlan, ShaperData, ShaperInstance, Tag, UnicodeBuffer,
};
use unicode_script::Script;

use super::layout::{Glyph, Run, ShapedGlyph};

/// What is worked out once for shaping with one font.
pub(super) struct Shaper {
    data: ShaperData,
    instance: ShaperInstance,
    /// For each script and direction that has been used.
    plans: Mutex<HashMap<(Script, Direction), ShapePlan>>,
}

impl Shaper {
    /// For the font in `file`, at a `weight` if it is variable. None if the file cannot be read.
    pub fn new(file: &[u8], weight: Option<f32>) -> Option<Self> {
        let font = FontRef::from_index(file, 0).ok()?;
        let instance = ShaperInstance::from_variations(&font, weight.map(|weight| ("wght", weight)));
        Some(Self { data: ShaperData::new(&font), instance, plans: Mutex::default() })
    }

    /// Adds the glyphs of a `run` of `text`, from left to right, with the file's units divided by `capital_height`.
    pub fn shape(&self, file: &[u8], capital_height: f64, text: &str, run: &Run, glyphs: &mut Vec<ShapedGlyph>) {
        let Ok(font) = FontRef::from_index(file, 0) else { return };
        let shaper = self.data.shaper(&font).instance(Some(&self.instance)).build();
        let direction = if run.level.is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight };
        let script = harfrust::Script::from_iso15924_tag(Tag::from_u32(run.script.as_iso15924_tag()));
        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        let plan = plans.entry((run.script, direction));
        let plan = plan.or_insert_with(|| ShapePlan::new(&shaper, direction, script, None, &[]));

        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&text[run.range.clone()]);
        buffer.set_direction(direction);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        if let Some(script) = script {
            buffer.set_script(script);
        }
        let shaped = shaper.shape(buffer, ShapeOptions::new().plan(Some(plan)));
        // Glyph 0 stands for an accent that the font lacks, which is better left out.
        let found = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).filter(|(info, _)| info.glyph_id != 0);
        glyphs.extend(found.map(|(info, place)| ShapedGlyph {
            glyph: Glyph::File(info.glyph_id as u16),
            source: run.range.start + info.cluster as usize,
            offset: [f64::from(place.x_offset) / capital_height, -f64::from(place.y_offset) / capital_height],
            advance: f64::from(place.x_advance) / capital_height,
        }));
    }
}
