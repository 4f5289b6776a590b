//! Reads the chunks of a WAV file, and gives its samples a plain header. Sound effect generators, and converters that
//! write to a pipe, leave wrong lengths, odd sizes of sample and broken tags. Players put up with those, and symphonia
//! refuses them. It also passes over the loop points, and the true length of an ADPCM file.

use std::io::{self, Cursor, Read};
use std::ops::Range;
use std::sync::Arc;

use symphonia::core::audio::Position;
use symphonia::core::io::{MediaSource, ReadOnlySource};

use super::loop_points::{self, Points};
use crate::audio::looping::Padding;

const PCM: u16 = 1;
const MS_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
/// The format whose real code is further on in its chunk.
const EXTENSIBLE: u16 = 0xfffe;

/// What a WAV file says that its plain header does not.
#[derive(Default)]
pub struct Wav {
    /// Which speaker each channel is for.
    pub positions: Option<Position>,
    /// The loop.
    pub points: Option<Points>,
    /// The length of an ADPCM file, whose last block may hold more.
    pub frames: Option<u64>,
    /// Set if that length may itself take in padding.
    pub padding: Option<Padding>,
}

/// The WAV `file` with a plain header, and what that leaves out.
pub fn open(file: &Arc<[u8]>) -> Result<(Box<dyn MediaSource>, Wav), String> {
    let damaged = |part| format!("it is damaged: it has no {part}");
    let format = &file[chunk(file, b"fmt ").filter(|format| format.len() >= 16).ok_or_else(|| damaged("format"))?];
    let samples = chunk(file, b"data").ok_or_else(|| damaged("samples"))?;
    let word = |at: usize| format.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |pair| u16::from_le_bytes(*pair));
    let (extensible, channels, block) = (word(0) == EXTENSIBLE, usize::from(word(2)), usize::from(word(12)));
    let code = if extensible { word(24) } else { word(0) };
    super::check_channels(channels)?;
    let mut wav = Wav {
        positions: Position::from_bits(u64::from(word(20)) | u64::from(word(22)) << 16).filter(|_| extensible),
        points: chunk(file, b"smpl").and_then(|body| loop_points::in_sampler_chunk(&file[body])),
        ..Wav::default()
    };
    let (mut format, mut length) = (format.to_vec(), samples.len());
    match code {
        PCM | FLOAT | A_LAW | MU_LAW => {
            let bits = word(14).min(128).next_multiple_of(8);
            format = [&code.to_le_bytes(), &format[2..14], &bits.to_le_bytes(), &[0; 2]].concat();
        }
        MS_ADPCM | IMA_ADPCM if block > 7 * channels => {
            let stated = chunk(file, b"fact").and_then(|body| Some(u32::from_le_bytes(*file[body].first_chunk()?)));
            // Each channel of a block starts with a few bytes that hold whole samples. Each later byte holds two.
            let (bytes, whole) = if code == MS_ADPCM { (7, 2) } else { (4, 1) };
            let frames_in =
                |size: usize| size.checked_sub(bytes * channels).map_or(0, |rest| rest * 2 / channels + whole);
            let in_block = frames_in(block);
            let held = length / block * in_block + frames_in(length % block);
            let stated =
                stated.map(|frames| frames as usize).filter(|frames| *frames <= held && held - frames < in_block);
            let frames = stated.unwrap_or(held);
            wav.frames = Some(frames as u64);
            wav.padding = frames.is_multiple_of(in_block).then_some(Padding { most: in_block, usual: 0, spread: 128 });
            // symphonia drops a last block that is not whole.
            length = length.next_multiple_of(block);
        }
        _ => {}
    }
    format.resize(format.len().next_multiple_of(2), 0);
    let bytes = |length: usize| (length as u32).to_le_bytes();
    let header = [b"RIFF\xff\xff\xff\xffWAVEfmt ", &bytes(format.len())[..], &format, b"data", &bytes(length)].concat();
    let mut rest = Cursor::new(file.clone());
    rest.set_position(samples.start as u64);
    let body = rest.take(samples.len() as u64).chain(io::repeat(0)).take(length as u64);
    Ok((Box::new(ReadOnlySource::new(Cursor::new(header).chain(body))), wav))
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
