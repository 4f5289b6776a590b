//! From the TOML of a song to one whose every value is in range.

use std::f64::consts::SQRT_2;
use std::ops::RangeInclusive;
use std::sync::Arc;

use toml_edit::{Item, TableLike};

use super::notes::VoiceReader;
use super::{Instrument, Section, Song, Voice};
use crate::audio::fields::{Fields, Mistake, number};
use crate::audio::mixer::panned;
use crate::audio::recipe::{self, LAYER_FIELDS, LONGEST, SHORTEST};
use crate::model::text::{quoted, unknown};

const INSTRUMENTS: usize = 32;
/// Entries in the opening, and in the loop.
const SECTIONS: usize = 256;
/// Patterns that play together.
const TOGETHER: usize = 8;
const INSTRUMENT_FIELDS: &[&str] = &["seconds", "volume", "ring", "pan", "intensity", "layer"];

/// A name, and its table.
type Named<'a> = (&'a str, &'a Item, &'a dyn TableLike);

/// Whether the file whose top is `table` is meant as a song rather than a recipe.
pub fn is_song(table: &dyn TableLike) -> bool {
    ["tempo", "instrument", "pattern"].iter().any(|field| table.contains_key(field))
}

/// The song in `table`, which was parsed from `file`, or its first mistake.
pub fn parse(table: &dyn TableLike, file: &str) -> Result<Song, Mistake> {
    let fields = Fields::of(table, &["tempo", "beats", "volume", "opening", "loop", "instrument", "pattern"])?;
    let tempo = pair(&fields, "tempo", 20.0..=400.0)?;
    let tempo = tempo.ok_or_else(|| missing("its beats in a minute at the top, such as tempo = 120"))?;
    let beats = fields.number("beats", 1.0..=32.0)?.unwrap_or(4.0);
    let volume = fields.number("volume", 0.0..=1.0)?.unwrap_or(0.05);
    let named = tables(&fields, "instrument")?;
    if let Some((_, extra, _)) = named.get(INSTRUMENTS) {
        return Err(Mistake::at(extra, format!("a song may have at most {INSTRUMENTS} instruments")));
    }
    let instruments = named.iter().map(|(_, _, table)| instrument(*table, volume)).collect::<Result<_, _>>()?;
    let names: Vec<&str> = named.iter().map(|(name, ..)| *name).collect();
    let patterns = tables(&fields, "pattern")?.into_iter().map(|named| pattern(named, &names, beats, file));
    let patterns = patterns.collect::<Result<Vec<_>, _>>()?;
    let (order, loop_start) = order(&fields, patterns)?;
    Ok(Song { tempo, beats, instruments, order, loop_start })
}

fn missing(what: &str) -> Mistake {
    format!("a song needs {what}").into()
}

/// The field `name`: two numbers, or one that stands for both.
fn pair(fields: &Fields, name: &str, range: RangeInclusive<f64>) -> Result<Option<[f64; 2]>, Mistake> {
    Ok(fields.list(name, 2, |value| number(name, value, &range))?.map(|list| [list[0], list[list.len() - 1]]))
}

/// Each `[sort.NAME]` table: at least one.
fn tables<'a>(fields: &Fields<'a>, sort: &str) -> Result<Vec<Named<'a>>, Mistake> {
    let wanted = format!("a table with a name of its own, such as [{sort}.one]");
    let table =
        |name: &str, value: &'a Item| value.as_table_like().ok_or_else(|| Mistake::wanted(name, &wanted, value));
    let all = fields.get(sort).map(|value| table(sort, value)).transpose()?.filter(|all| !all.is_empty());
    let all = all.ok_or_else(|| missing(&format!("at least one [{sort}.NAME]")))?;
    all.iter().map(|(name, value)| Ok((name, value, table(&format!("each {sort}"), value)?))).collect()
}

fn instrument(table: &dyn TableLike, song_volume: f64) -> Result<Instrument, Mistake> {
    // An instrument of one layer has that layer's fields as its own.
    let own = LAYER_FIELDS.iter().filter(|name| !table.contains_key("layer") && !INSTRUMENT_FIELDS.contains(name));
    let fields = Fields::of(table, &own.chain(INSTRUMENT_FIELDS).copied().collect::<Vec<_>>())?;
    let seconds = fields.number("seconds", SHORTEST..=LONGEST)?;
    let layers = match recipe::layers(&fields, seconds.unwrap_or(LONGEST), false)? {
        Some(layers) => layers,
        None => vec![recipe::layer(&fields, LONGEST, false)?],
    };
    // The layers share the instrument's volume, in proportion to their own.
    let shares = layers.iter().map(|layer| layer.volume).sum::<f64>().max(1e-9);
    let volume = song_volume * fields.number("volume", 0.0..=1.0)?.unwrap_or(1.0) / shares;
    let pan = fields.number("pan", -1.0..=1.0)?.unwrap_or(0.0);
    Ok(Instrument {
        layers: layers.into_iter().map(Arc::new).collect(),
        seconds,
        ring: fields.number("ring", 0.0..=LONGEST)?.unwrap_or(0.0),
        gains: panned(pan as f32).map(|side| f64::from(side) * SQRT_2 * volume),
        intensity: pair(&fields, "intensity", 0.0..=1.0)?.unwrap_or_default(),
    })
}

fn pattern((name, whole, table): Named, instruments: &[&str], beats: f64, file: &str) -> Result<Section, Mistake> {
    let mut voices: Vec<(&str, &Item, Voice)> = Vec::new();
    for (player, value) in table.iter() {
        let Some(index) = instruments.iter().position(|known| *known == player) else {
            let misplaced = ["tempo", "beats", "volume", "opening", "loop"].contains(&player);
            return Err(Mistake::at(
                value,
                match misplaced {
                    true => format!("{player} belongs at the top of the file, above the first table"),
                    false => unknown("instrument", player, instruments.iter().copied()),
                },
            ));
        };
        let wanted = || Mistake::wanted(player, r#"bars of notes in quotes, such as "c4 e4 g4:2""#, value);
        let text = value.span().filter(|_| value.is_str()).and_then(|span| file.get(span)).ok_or_else(wanted)?;
        let mut reader = VoiceReader::new(file, index, player, beats);
        reader.read(text.trim_matches(['"', '\'']))?;
        voices.push((player, value, Some(reader.finish()).filter(|bars| !bars.is_empty()).ok_or_else(wanted)?));
    }
    let longest = voices.iter().map(|(player, _, bars)| (bars.len(), *player)).max();
    let (bars, leader) = longest.ok_or_else(|| Mistake::at(whole, format!("the pattern {} is empty", quoted(name))))?;
    if let Some((player, value, voice)) = voices.iter().find(|(.., voice)| !bars.is_multiple_of(voice.len())) {
        return Err(Mistake::at(value, uneven(player, voice.len(), leader, bars)));
    }
    Ok(Section { name: name.into(), bars, voices: voices.into_iter().map(|(.., voice)| Arc::new(voice)).collect() })
}

fn uneven(short: &str, bars: usize, long: &str, wanted: usize) -> String {
    format!(
        "{short} has {bars} bars and {long} has {wanted}; the shorter repeats, so it must fit a whole number of times"
    )
}

/// The opening and then the loop, and where the loop starts.
fn order(fields: &Fields, patterns: Vec<Section>) -> Result<(Vec<Section>, usize), Mistake> {
    let sections = |name| match fields.get(name) {
        Some(value) if value.as_array().is_some_and(|list| list.is_empty()) => Ok(Some(Vec::new())),
        _ => fields.list(name, SECTIONS, |value| section(name, value, &patterns)),
    };
    let (mut order, looped) = (sections("opening")?.unwrap_or_default(), sections("loop")?);
    let loop_start = order.len();
    let looped = looped.unwrap_or_else(|| {
        let opens = |name: &str| order.iter().any(|section| section.name.split('+').any(|part| part == name));
        patterns.into_iter().filter(|pattern| !opens(&pattern.name)).collect()
    });
    order.extend(looped);
    match fields.get("loop") {
        Some(value) if order.is_empty() => Err(Mistake::at(value, "with an empty loop, a song needs an opening")),
        _ => Ok((order, loop_start)),
    }
}

/// One entry of the list called `list`, such as `"verse"` or `"verse+drums"`.
fn section(list: &str, value: &Item, patterns: &[Section]) -> Result<Section, Mistake> {
    let text =
        value.as_str().ok_or_else(|| Mistake::wanted(list, r#"a list of patterns such as ["one", "two"]"#, value))?;
    let names: Vec<&str> = text.split('+').map(str::trim).collect();
    if names.len() > TOGETHER {
        return Err(Mistake::at(value, format!("at most {TOGETHER} patterns can play together")));
    }
    let find = |name: &&str| {
        let known = patterns.iter().map(|pattern| pattern.name.as_str());
        let found = patterns.iter().find(|pattern| pattern.name == *name);
        found.ok_or_else(|| Mistake::at(value, unknown("pattern", name, known)))
    };
    let parts = names.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    let (bars, leader) = parts.iter().map(|part| (part.bars, part.name.as_str())).max().unwrap_or_default();
    if let Some(part) = parts.iter().find(|part| !bars.is_multiple_of(part.bars)) {
        return Err(Mistake::at(value, uneven(&part.name, part.bars, leader, bars)));
    }
    Ok(Section { name: names.join("+"), bars, voices: parts.iter().flat_map(|part| part.voices.clone()).collect() })
}
