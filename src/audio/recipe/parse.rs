//! From the TOML of a recipe to one whose every value is in range.

use std::ops::RangeInclusive;

use toml_edit::{Item, TableLike};

use super::{Layer, Recipe, Sweep, Tune, Wave, Wobble};
use crate::audio::fields::{Fields, Mistake, number};
use crate::model::text::unknown;

/// Seconds in the shortest recipe.
pub const SHORTEST: f64 = 0.005;
/// Seconds in the longest.
pub const LONGEST: f64 = 10.0;
const LAYERS: usize = 16;
/// Values in a sweep or a tune.
const STEPS: usize = 256;
const PITCHES: RangeInclusive<f64> = 1.0..=20_000.0;
const CUTOFFS: RangeInclusive<f64> = 20.0..=20_000.0;

/// What a layer may hold.
#[rustfmt::skip]
pub const LAYER_FIELDS: &[&str] = &[
    "wave", "pitch", "notes", "start", "seconds", "volume", "attack", "hold", "fade", "duty", "vibrato", "tremolo",
    "lowpass", "highpass", "resonance",
];
const WAVES: [(&str, Wave); 5] = [
    ("sine", Wave::Sine),
    ("triangle", Wave::Triangle),
    ("square", Wave::Square),
    ("saw", Wave::Saw),
    ("noise", Wave::Noise),
];

/// The recipe in `table`, or its first mistake.
pub(super) fn recipe(table: &dyn TableLike) -> Result<Recipe, Mistake> {
    let fields = Fields::of(table, &["seconds", "volume", "loop", "layer"])?;
    let missing = |what| Mistake::from(format!("a recipe needs {what}"));
    let seconds = fields.number("seconds", SHORTEST..=LONGEST)?;
    let seconds = seconds.ok_or_else(|| missing("its length at the top, such as seconds = 0.5"))?;
    let volume = fields.number("volume", 0.0..=1.0)?.unwrap_or(0.3);
    let looped = match fields.get("loop") {
        Some(value) => value.as_bool().ok_or_else(|| Mistake::wanted("loop", "true or false", value))?,
        None => false,
    };
    let layers = layers(&fields, seconds, looped)?;
    Ok(Recipe { seconds, volume, looped, layers: layers.ok_or_else(|| missing("at least one [[layer]]"))? })
}

/// The `[[layer]]` tables among `fields`, for a sound of `whole` seconds.
pub fn layers(fields: &Fields, whole: f64, looped: bool) -> Result<Option<Vec<Layer>>, Mistake> {
    fields.list("layer", LAYERS, |value| {
        let table = value.as_table_like().ok_or_else(|| Mistake::wanted("layer", "a [[layer]] table", value))?;
        layer(&Fields::of(table, LAYER_FIELDS)?, whole, looped)
    })
}

/// The layer that `fields` describe, in a sound of `whole` seconds.
pub fn layer(fields: &Fields, whole: f64, looped: bool) -> Result<Layer, Mistake> {
    let wave = fields.get("wave").map_or(Ok(Wave::Sine), wave)?;
    let start = fields.number("start", 0.0..=whole - SHORTEST)?.unwrap_or(0.0);
    let seconds = fields.number("seconds", SHORTEST..=whole - start)?;
    let pitches =
        |name, range| Ok::<_, Mistake>(fields.list(name, STEPS, |value| pitch(name, value, range))?.map(Sweep));
    let note = |value: &Item| match value.as_str() {
        Some(word) if word.eq_ignore_ascii_case("rest") => Ok(None),
        _ => pitch("a note", value, &PITCHES).map(Some),
    };
    let tune = match (pitches("pitch", &PITCHES)?, fields.list("notes", STEPS, note)?) {
        (Some(_), _) if let Some(notes) = fields.get("notes") => {
            return Err(Mistake::at(notes, "a layer has either a pitch or notes, not both"));
        }
        (Some(sweep), _) => Tune::Glide(sweep),
        (None, Some(notes)) => Tune::Notes(notes),
        (None, None) => Tune::Glide(Sweep(vec![if wave == Wave::Noise { 20_000.0 } else { 440.0 }])),
    };
    let duty = fields.list("duty", STEPS, |value| number("duty", value, &(0.05..=0.95)))?;
    Ok(Layer {
        wave,
        tune,
        start,
        seconds,
        volume: fields.number("volume", 0.0..=1.0)?.unwrap_or(1.0),
        attack: fields.number("attack", 0.0..=LONGEST)?.unwrap_or(0.0),
        hold: fields.number("hold", 0.0..=LONGEST)?.unwrap_or(0.0),
        fade: fields.number("fade", 0.0..=20.0)?.unwrap_or(if looped { 0.0 } else { 2.0 }),
        duty: Sweep(duty.unwrap_or_else(|| vec![0.5])),
        vibrato: wobble(fields, "vibrato", 48.0)?,
        tremolo: wobble(fields, "tremolo", 1.0)?,
        lowpass: pitches("lowpass", &CUTOFFS)?,
        highpass: pitches("highpass", &CUTOFFS)?,
        resonance: fields.number("resonance", 0.0..=1.0)?.unwrap_or(0.0),
    })
}

fn wave(value: &Item) -> Result<Wave, Mistake> {
    let name = value.as_str().ok_or_else(|| Mistake::wanted("wave", r#"a name such as "saw""#, value))?;
    let found = WAVES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|(_, wave)| *wave).ok_or_else(|| Mistake::at(value, unknown("wave", name, WAVES.map(|(known, _)| known))))
}

fn wobble(layer: &Fields, name: &str, deepest: f64) -> Result<Wobble, Mistake> {
    let Some(value) = layer.get(name) else { return Ok(Wobble::default()) };
    let wanted = || Mistake::wanted(name, "a table such as { rate = 6, depth = 0.5 }", value);
    let fields = Fields::of(value.as_table_like().ok_or_else(wanted)?, &["rate", "depth"])?;
    Ok(Wobble {
        rate: fields.number("rate", 0.0..=1_000.0)?.unwrap_or(6.0),
        depth: fields.number("depth", 0.0..=deepest)?.unwrap_or(0.5),
    })
}

/// Hertz, from a number or the name of a note.
fn pitch(name: &str, value: &Item, range: &RangeInclusive<f64>) -> Result<f64, Mistake> {
    match value.as_str() {
        None => number(name, value, range),
        Some(word) => hertz(word).ok_or_else(|| Mistake::wanted(name, r#"hertz or a note such as "c#5""#, value)),
    }
}

/// The pitch of a note such as `c#5`.
pub fn hertz(note: &str) -> Option<f64> {
    let note = note.to_ascii_lowercase().replace('♯', "#").replace('♭', "b");
    let (letter, accidental, octave) = match *note.as_bytes() {
        [letter, octave] => (letter, 0.0, octave),
        [letter, b'#', octave] => (letter, 1.0, octave),
        [letter, b'b', octave] => (letter, -1.0, octave),
        _ => return None,
    };
    let step = b"c_d_ef_g_a_b".iter().position(|known| *known == letter && letter != b'_')?;
    let semitones = step as f64 + accidental + 12.0 * f64::from(char::from(octave).to_digit(10)?);
    Some(440.0 * libm::exp2((semitones - 57.0) / 12.0))
}
