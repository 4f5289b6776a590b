//! Reads WAV files. `hound` refuses several that editors and converters write: 64-bit floats, chunks of odd length,
//! and the unknown length of a file that was written to a pipe.

use super::sound::{Room, Sound};

/// The format whose real code is further on in its chunk.
const EXTENSIBLE: u16 = 0xfffe;

/// The sound in a file that starts with `RIFF`. One that is cut short plays as far as it goes.
pub fn decode(bytes: &[u8], room: &mut Room) -> Result<Sound, String> {
    let damaged = |part| format!("this WAV file is damaged: it has no {part}");
    let format = chunk(bytes, b"fmt ").filter(|format| format.len() >= 16).ok_or_else(|| damaged("format"))?;
    let data = chunk(bytes, b"data").ok_or_else(|| damaged("samples"))?;
    let word = |at: usize| format.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |pair| u16::from_le_bytes(*pair));
    let code = if word(0) == EXTENSIBLE { word(24) } else { word(0) };
    let (channels, rate) = (usize::from(word(2)), u32::from(word(4)) | u32::from(word(6)) << 16);
    let width = usize::from(word(14)).div_ceil(8);
    let read: fn(&[u8]) -> f32 = match (code, width) {
        (1, 1) => |bytes| (f32::from(bytes[0]) - 128.0) / 128.0,
        (1, 2..=4) => |bytes| i32::from_le_bytes(widened(bytes)) as f32 / 2_147_483_648.0,
        (3, 4) => |bytes| f32::from_le_bytes(widened(bytes)),
        (3, 8) => |bytes| f64::from_le_bytes(widened(bytes)) as f32,
        _ => return Err("this WAV file is compressed or of an unusual depth; save it as 16-bit PCM".into()),
    };
    let mut sound = room.begin(rate, channels, data.len() / (width * channels).max(1))?;
    let mut samples = Vec::with_capacity(channels);
    for frame in data.chunks_exact(width * channels) {
        samples.clear();
        samples.extend(frame.chunks_exact(width).map(read));
        sound.push(&samples);
    }
    sound.finish()
}

/// `bytes` as the most significant of `N`.
fn widened<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut wide = [0; N];
    wide[N - bytes.len()..].copy_from_slice(bytes);
    wide
}

/// As much of the first chunk called `name` as the file holds.
fn chunk<'a>(file: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = file.get(12..)?;
    loop {
        let (found, after) = rest.split_first_chunk::<4>()?;
        let (length, body) = after.split_first_chunk()?;
        let length = body.len().min(u32::from_le_bytes(*length) as usize);
        if found == name {
            return Some(&body[..length]);
        }
        rest = body.get(length.next_multiple_of(2)..)?;
    }
}
