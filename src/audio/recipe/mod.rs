//! Sounds described in TOML and synthesised at load. `docs/sound.md` explains each field.

mod fields;
mod parse;
mod synth;

use super::RATE;
use super::sound::{Room, Sound};
use crate::model::error::ScriptError;
use crate::model::text::{decode, shortened};

/// Bytes in one recipe.
const SIZE: usize = 64 << 10;

struct Recipe {
    seconds: f64,
    volume: f64,
    looped: bool,
    layers: Vec<Layer>,
}

struct Layer {
    wave: Wave,
    tune: Tune,
    start: f64,
    seconds: f64,
    volume: f64,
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

/// The sound that the recipe in `bytes` describes. `label` names its file.
pub fn render(label: &str, bytes: &[u8], room: &mut Room) -> Result<Sound, Box<ScriptError>> {
    let in_file = |message| Box::new(ScriptError::in_file(label, message));
    if bytes.len() > SIZE {
        return Err(in_file(format!("a recipe may be at most {} KB", SIZE >> 10)));
    }
    // Text pasted from a web page has no-break spaces, which nobody can see and TOML refuses.
    let text = decode(bytes).replace('\u{a0}', " ");
    let recipe = parse::recipe(&text).map_err(|mistake| {
        let mut error = in_file(mistake.message);
        if let Some(at) = mistake.at {
            let before = text.trim_end().bytes().take(at).filter(|byte| *byte == b'\n').count();
            error.line = Some(before as u32 + 1);
            error.source = text.lines().nth(before).map(|line| shortened(line.trim(), 200));
        }
        error
    })?;
    // Every layer takes as long to make as a sound of its own.
    let layered: f64 = recipe.layers.iter().map(|layer| layer.seconds).sum();
    room.take((layered - recipe.seconds).max(0.0)).map_err(in_file)?;
    room.check(recipe.seconds).map_err(in_file)?;
    room.collect(RATE, synth::samples(&recipe).into_iter().map(|sample| [sample as f32; 2])).map_err(in_file)
}
