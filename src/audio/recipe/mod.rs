//! Sounds described in TOML and synthesised at load. `docs/sound.md` explains each field.

mod parse;
mod signal;
mod synth;
mod tone;

use toml_edit::TableLike;

pub use self::parse::{LAYER_FIELDS, LONGEST, SHORTEST, hertz, layer, layers};
pub use self::tone::{BLOCK, Tone};
use super::fields::Mistake;
use super::sound::{Format, Room, Sound};

struct Recipe {
    seconds: f64,
    volume: f64,
    looped: bool,
    layers: Vec<Layer>,
}

/// One wave and all that shapes it, in a recipe or in an instrument of a song.
pub struct Layer {
    wave: Wave,
    tune: Tune,
    start: f64,
    /// Its length, unless it runs to the end.
    seconds: Option<f64>,
    /// Its level beside the other layers.
    pub volume: f64,
    attack: f64,
    hold: f64,
    fade: f64,
    duty: Sweep,
    vibrato: Wobble,
    tremolo: Wobble,
    lowpass: Option<Sweep>,
    highpass: Option<Sweep>,
    resonance: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    Noise,
}

enum Tune {
    Glide(Sweep),
    /// At least one pitch, in hertz, or rest.
    Notes(Vec<Option<f64>>),
}

/// At least one positive value, passed through at even steps.
struct Sweep(Vec<f64>);

#[derive(Clone, Copy, Default)]
struct Wobble {
    rate: f64,
    depth: f64,
}

/// The sound that the recipe in `table` describes.
pub fn render(table: &dyn TableLike, room: &mut Room) -> Result<Sound, Mistake> {
    let recipe = parse::recipe(table)?;
    // Every layer takes as long to make as a sound of its own.
    let layered: f64 = recipe.layers.iter().map(|layer| layer.seconds.unwrap_or(recipe.seconds - layer.start)).sum();
    room.take((layered - recipe.seconds).max(0.0))?;
    room.check(recipe.seconds)?;
    Ok(room.collect(&Format::default(), synth::samples(&recipe).into_iter().map(|sample| [sample as f32; 2]))?)
}
