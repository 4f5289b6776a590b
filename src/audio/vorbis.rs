//! Reads Ogg Vorbis files. The decoder allocates whatever a header asks for, so the headers are vetted first.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lewton::audio::{PreviousWindowRight, get_decoded_sample_count, read_audio_packet_generic};
use lewton::header::{read_header_ident, read_header_setup};

use super::sound::{Room, Sound};

/// Numbers in all of a file's codebooks. Real encoders use a small part of this.
const CODEBOOK_VALUES: u64 = 1 << 21;
/// Packets in a file: more than the longest sound allowed has in the usual shortest blocks.
const PACKETS: usize = 1 << 19;

/// The first stream of a file that starts with `OggS`. One that is cut short plays as far as it goes.
pub fn decode(bytes: &[u8], room: &mut Room) -> Result<Sound, String> {
    // The decoder indexes by numbers from the file, and does not check them all.
    catch_unwind(AssertUnwindSafe(|| read(bytes, room))).unwrap_or_else(|_| Err(damaged("it cannot be decoded")))
}

fn damaged(cause: impl ToString) -> String {
    format!("this Ogg file is damaged: {}", cause.to_string())
}

fn read(bytes: &[u8], room: &mut Room) -> Result<Sound, String> {
    let packets = packets(bytes)?;
    if packets.first().is_some_and(|first| !first.data.starts_with(b"\x01vorbis")) {
        return Err("this Ogg file holds Opus or another format, not Vorbis; save it as Ogg Vorbis".into());
    }
    let [ident, _comments, setup, audio @ ..] = &packets[..] else {
        return Err(damaged("it ends within its headers"));
    };
    let ident = read_header_ident(&ident.data).map_err(damaged)?;
    vet_codebooks(&setup.data).ok_or_else(|| damaged("its codebooks are cut short or far too large"))?;
    let blocks = (ident.blocksize_0, ident.blocksize_1);
    let setup = read_header_setup(&setup.data, ident.audio_channels, blocks).map_err(damaged)?;

    let audio = || audio.iter().filter(|packet| !packet.data.is_empty());
    let counts = audio().map(|packet| get_decoded_sample_count(&ident, &setup, &packet.data));
    let length = counts.sum::<Result<usize, _>>().map_err(damaged)?;
    let mut sound = room.begin(ident.audio_sample_rate, ident.audio_channels.into(), length)?;

    // The last block is padded, and the last page says where the sound really ends.
    let mut left = audio().next_back().map_or(0, |last| last.absgp_page().min(length as u64) as usize);
    let (mut overlap, mut samples) = (PreviousWindowRight::new(), Vec::new());
    for packet in audio() {
        let channels: Vec<Vec<f32>> =
            read_audio_packet_generic(&ident, &setup, &packet.data, &mut overlap).map_err(damaged)?;
        let count = channels.iter().map(Vec::len).min().unwrap_or(0).min(left);
        left -= count;
        for index in 0..count {
            samples.clear();
            samples.extend(channels.iter().map(|channel| channel[index]));
            sound.push(&samples);
        }
    }
    sound.finish()
}

fn packets(bytes: &[u8]) -> Result<Vec<ogg::Packet>, String> {
    let mut reader = ogg::PacketReader::new(Cursor::new(bytes));
    let mut packets: Vec<ogg::Packet> = Vec::new();
    for _ in 0..PACKETS {
        match reader.read_packet() {
            Ok(Some(packet)) if packets.first().is_some_and(|one| one.stream_serial() != packet.stream_serial()) => {}
            Ok(Some(packet)) => {
                let last = packet.last_in_stream();
                packets.push(packet);
                if last {
                    return Ok(packets);
                }
            }
            Ok(None) | Err(ogg::OggReadError::ReadError(_)) => return Ok(packets),
            Err(error) => return Err(damaged(error)),
        }
    }
    Err("this Ogg file is far too long".into())
}

/// Walks the codebooks of a setup header (section 3.2.1 of the Vorbis specification), adding up their sizes.
fn vet_codebooks(setup: &[u8]) -> Option<()> {
    let mut bits = Bits { bytes: setup.get(7..)?, at: 0 };
    let width = |number: u64| u64::from(u64::BITS - number.leading_zeros());
    let mut room = CODEBOOK_VALUES;
    for _ in 0..=bits.take(8)? {
        let (_sync, dimensions, entries) = (bits.take(24)?, bits.take(16)?, bits.take(24)?);
        room = room.checked_sub(entries * dimensions.max(1))?;
        let ordered = bits.take(1)? == 1;
        if ordered {
            let mut left = entries;
            for _length in bits.take(5)?..32 {
                left = left.checked_sub(bits.take(width(left))?)?;
            }
            (left == 0).then_some(())?;
        } else {
            let sparse = bits.take(1)? == 1;
            for _ in 0..entries {
                if !sparse || bits.take(1)? == 1 {
                    bits.take(5)?;
                }
            }
        }
        let fits = |root: &u64| root.checked_pow(dimensions as u32).is_some_and(|power| power <= entries);
        let values = match bits.take(4)? {
            0 => continue,
            1 if dimensions > 0 => (1..=entries).take_while(fits).count() as u64,
            2 => entries * dimensions,
            _ => return None,
        };
        let (_range, value_bits, _sequence) = (bits.take(64)?, bits.take(4)? + 1, bits.take(1)?);
        bits.at += values * value_bits;
    }
    Some(())
}

/// Reads numbers of any width, least significant bit first.
struct Bits<'a> {
    bytes: &'a [u8],
    at: u64,
}

impl Bits<'_> {
    fn take(&mut self, count: u64) -> Option<u64> {
        (0..count).try_fold(0, |number, place| {
            let bit = self.bytes.get((self.at / 8) as usize)? >> (self.at % 8) & 1;
            self.at += 1;
            Some(number | u64::from(bit) << place)
        })
    }
}
