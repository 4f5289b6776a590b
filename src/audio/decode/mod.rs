//! Decodes a sound file a little at a time, through symphonia.

mod codebooks;
mod formats;
mod wav_header;

use std::io::{Cursor, ErrorKind, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};

pub use self::formats::{check_format, is_recipe};
use super::StereoSample;
use super::resample::Resampler;

/// Packets in a row that may hold no sound before the rest of the file is given up.
const MOST_BAD_PACKETS: usize = 256;

/// A sound file, and how far it has been read.
pub struct Decoder {
    /// Frames in a second.
    pub rate: u32,
    /// How long the file says that it is. Of several Ogg files joined into one, this is only the first.
    pub seconds: Option<f64>,
    packets: Packets,
    /// For the parts of a joined file that have another rate than the first.
    resampler: Resampler,
}

struct Packets {
    reader: Box<dyn FormatReader>,
    /// The track being played, its decoder and its rate.
    track: (u32, Box<dyn AudioDecoder>, u32),
    /// The last packet's samples, with the channels interleaved.
    samples: Vec<f32>,
    channels: usize,
    taken: usize,
}

impl Decoder {
    /// Reads the headers and the first samples of `file`.
    pub fn open(file: &Arc<[u8]>) -> Result<Self, String> {
        let source: Box<dyn MediaSource> = if file.starts_with(b"RIFF") {
            let (header, samples) = wav_header::plain(file)?;
            let mut rest = Cursor::new(file.clone());
            rest.set_position(samples.start as u64);
            Box::new(ReadOnlySource::new(Cursor::new(header).chain(rest)))
        } else {
            Box::new(Cursor::new(file.clone()))
        };
        guarded(|| {
            let stream = MediaSourceStream::new(source, Default::default());
            let reader =
                symphonia::default::get_probe().probe(&Hint::new(), stream, Default::default(), Default::default());
            let reader = reader.map_err(cause)?;
            let track = first_track(&*reader)?;
            let frames = reader.tracks().iter().find(|it| it.id == track.0).and_then(|it| it.num_frames);
            let rate = track.2;
            let mut packets = Packets { reader, track, samples: Vec::new(), channels: 1, taken: 0 };
            packets.advance()?;
            Ok(Self {
                rate,
                seconds: frames.map(|frames| frames as f64 / f64::from(rate)),
                packets,
                resampler: Resampler::default(),
            })
        })
    }
}

/// A file that is cut short or damaged plays as far as it goes.
impl Iterator for Decoder {
    type Item = StereoSample;

    fn next(&mut self) -> Option<StereoSample> {
        match self.packets.track.2 {
            same if same == self.rate => self.packets.frame(),
            other => self.resampler.next(f64::from(other) / f64::from(self.rate), || self.packets.frame()),
        }
    }
}

impl Packets {
    /// The next frame. Surround sound becomes mono, since formats order it differently.
    fn frame(&mut self) -> Option<StereoSample> {
        if self.taken == self.samples.len() {
            guarded(|| self.advance()).ok()?;
        }
        let frame = match self.samples.get(self.taken..self.taken + self.channels)? {
            [left, right] => [*left, *right],
            all => [all.iter().sum::<f32>() / all.len() as f32; 2],
        };
        self.taken += self.channels;
        Some(frame)
    }

    /// Decodes the next packet that holds any samples.
    fn advance(&mut self) -> Result<(), String> {
        let (mut fault, mut bad) = (None, 0);
        while bad < MOST_BAD_PACKETS {
            let decoded = match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track.0 => self.track.1.decode(&packet),
                Ok(Some(_)) => continue,
                Ok(None) => break,
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
                Err(Error::ResetRequired) => {
                    self.track = first_track(&*self.reader)?;
                    bad += MOST_BAD_PACKETS / 8;
                    continue;
                }
                Err(error) => Err(error),
            };
            match decoded {
                Ok(sound) if sound.frames() > 0 => {
                    let channels = sound.spec().channels().count();
                    check_channels(channels)?;
                    sound.copy_to_vec_interleaved(&mut self.samples);
                    (self.channels, self.taken) = (channels, 0);
                    return Ok(());
                }
                other => (fault, bad) = (other.err().map(cause).or(fault), bad + 1),
            }
        }
        Err(fault.unwrap_or_else(|| "it holds no samples".into()))
    }
}

/// The id, the decoder and the rate of the first track of sound. A cover may be a track too.
fn first_track(reader: &dyn FormatReader) -> Result<(u32, Box<dyn AudioDecoder>, u32), String> {
    let track = reader.first_track_known_codec(TrackType::Audio);
    let found = track.and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)));
    let (id, codec) = found.ok_or_else(|| format!("it holds no sound that can be played; {}", formats::ADVICE))?;
    let rate = codec.sample_rate.unwrap_or(0);
    if !(1_000..=384_000).contains(&rate) {
        return Err(format!("its sample rate is {rate} Hz; it must be from 1000 to 384000"));
    }
    codec.channels.as_ref().map_or(Ok(()), |channels| check_channels(channels.count()))?;
    if codec.codec == CODEC_ID_VORBIS {
        let vetted = codec.extra_data.as_deref().and_then(codebooks::vet);
        vetted.ok_or("it is damaged: its codebooks are cut short or far too large")?;
    }
    let decoder = symphonia::default::get_codecs().make_audio_decoder(codec, &AudioDecoderOptions::default());
    Ok((id, decoder.map_err(cause)?, rate))
}

fn check_channels(count: usize) -> Result<(), String> {
    (1..=8).contains(&count).then_some(()).ok_or_else(|| format!("it has {count} channels; it must have from 1 to 8"))
}

fn cause(error: Error) -> String {
    match error {
        Error::Unsupported(what) => {
            format!("it is damaged, or encoded in a way that cannot be played ({what}); {}", formats::ADVICE)
        }
        Error::IoError(_) => "it is damaged: it is cut short".into(),
        other => format!("it is damaged: {other}"),
    }
}

/// The decoders index by numbers from the file, and may not check them all.
fn guarded<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err("it is damaged: it cannot be decoded".into()))
}
