//! Gives a WAV file a plain header. Sound effect generators, and converters that write to a pipe, leave wrong lengths,
//! odd sizes of sample and broken tags. Players put up with those, and symphonia refuses them.

use std::ops::Range;

const PCM: u16 = 1;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
/// The format whose real code is further on in its chunk.
const EXTENSIBLE: u16 = 0xfffe;

/// A header for the samples of the WAV `file`, and where in the file they are.
pub fn plain(file: &[u8]) -> Result<(Vec<u8>, Range<usize>), String> {
    let damaged = |part| format!("it is damaged: it has no {part}");
    let mut format =
        file[chunk(file, b"fmt ").filter(|format| format.len() >= 16).ok_or_else(|| damaged("format"))?].to_vec();
    let samples = chunk(file, b"data").ok_or_else(|| damaged("samples"))?;
    let word = |at: usize| format.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |pair| u16::from_le_bytes(*pair));
    let code = if word(0) == EXTENSIBLE { word(24) } else { word(0) };
    super::check_channels(word(2).into())?;
    if [PCM, FLOAT, A_LAW, MU_LAW].contains(&code) {
        let bits = word(14).min(128).next_multiple_of(8);
        format = [&code.to_le_bytes(), &format[2..14], &bits.to_le_bytes(), &[0; 2]].concat();
    }
    format.resize(format.len().next_multiple_of(2), 0);
    let length = |length: usize| (length as u32).to_le_bytes();
    let header = [b"RIFF\xff\xff\xff\xffWAVEfmt ", &length(format.len())[..], &format, b"data", &length(samples.len())];
    Ok((header.concat(), samples))
}

/// As much of the first chunk called `name` as the file holds.
fn chunk(file: &[u8], name: &[u8; 4]) -> Option<Range<usize>> {
    let mut start = 12;
    loop {
        let (found, after) = file.get(start..)?.split_first_chunk::<4>()?;
        let (length, body) = after.split_first_chunk()?;
        let length = body.len().min(u32::from_le_bytes(*length) as usize);
        if found == name {
            return Some(start + 8..start + 8 + length);
        }
        start += 8 + length.next_multiple_of(2);
    }
}
