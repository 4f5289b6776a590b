//! Decodes a sound file a little at a time, through symphonia.

mod codebooks;
mod downmix;
mod formats;
mod loop_points;
mod wav;

use std::io::{Cursor, ErrorKind};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP3, CODEC_ID_VORBIS};
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};

use self::downmix::Downmix;
pub use self::formats::{check_format, is_toml};
use self::loop_points::Points;
use self::wav::Wav;
use super::StereoSample;
use super::looping::{Looping, Padding};
use super::resample::Resampler;

/// Packets in a row that may hold no sound before the rest of the file is given up.
const MOST_BAD_PACKETS: usize = 256;
/// Frames of silence before the sound of an MP3 file that does not say: 576 from the encoder and 529 from the decoder.
const MP3_DELAY: u64 = 1105;
/// The silence after that sound.
const MP3_PADDING: Padding = Padding { most: 1728, usual: 576, spread: 1152 };

/// A sound file, and how far it has been read.
pub struct Decoder {
    /// Frames in a second.
    pub rate: u32,
    /// How long the file says that it is. Of several Ogg files joined into one, this is only the first.
    pub seconds: Option<f64>,
    /// Where it loops.
    pub looping: Looping,
    /// Why the file's own loop points are not used, if it has some that make no sense.
    pub bad_loop: Option<String>,
    /// Frames that may still be given.
    left: u64,
    packets: Packets,
    /// For the parts of a joined file that have another rate than the first.
    resampler: Resampler,
}

struct Packets {
    reader: Box<dyn FormatReader>,
    track: Track,
    /// Those of a WAV file, whose plain header has none. It is empty if the file has none either.
    positions: Option<Position>,
    /// The last packet's samples, with the channels interleaved.
    samples: Vec<f32>,
    downmix: Downmix,
    taken: usize,
}

/// The track that is being played.
struct Track {
    id: u32,
    decoder: Box<dyn AudioDecoder>,
    rate: u32,
    frames: Option<u64>,
    is_mp3: bool,
    /// Whether it is an MP3 that does not say how much silence its encoder added.
    is_padded: bool,
}

impl Decoder {
    /// Reads the headers and the first samples of `file`.
    pub fn open(file: &Arc<[u8]>) -> Result<Self, String> {
        let is_wav = file.starts_with(b"RIFF");
        let (source, wav): (Box<dyn MediaSource>, _) =
            if is_wav { wav::open(file)? } else { (Box::new(Cursor::new(file.clone())), Wav::default()) };
        guarded(|| {
            let stream = MediaSourceStream::new(source, Default::default());
            let reader =
                symphonia::default::get_probe().probe(&Hint::new(), stream, Default::default(), Default::default());
            let mut reader = reader.map_err(cause)?;
            let track = first_track(&*reader)?;
            let (rate, frames) = (track.rate, wav.frames.or(track.frames));
            let points = loop_points::in_metadata(&mut *reader, rate).and_then(|tagged| {
                // The length of a padded MP3 is only an estimate.
                tagged
                    .or(wav.points)
                    .map(|points| check_points(points, frames.filter(|_| !track.is_padded)))
                    .transpose()
            });
            let whole = (if track.is_padded { MP3_DELAY } else { 0 }, None);
            let (start, end) = points.clone().ok().flatten().unwrap_or(whole);
            let padding = wav.padding.or(track.is_padded.then_some(MP3_PADDING));
            let looping = Looping { start, end, rough_ends: track.is_mp3 || wav.frames.is_some(), padding };
            let positions = is_wav.then(|| wav.positions.unwrap_or_default());
            let mut packets =
                Packets { reader, track, positions, samples: Vec::new(), downmix: Downmix::default(), taken: 0 };
            packets.advance()?;
            Ok(Self {
                rate,
                seconds: frames.map(|frames| frames as f64 / f64::from(rate)),
                looping,
                bad_loop: points.err(),
                left: wav.frames.unwrap_or(u64::MAX),
                packets,
                resampler: Resampler::default(),
            })
        })
    }

    /// The largest sample that it can give: more than 1 for surround sound.
    pub fn peak(&self) -> f32 {
        self.packets.downmix.peak()
    }
}

/// A file that is cut short or damaged plays as far as it goes.
impl Iterator for Decoder {
    type Item = StereoSample;

    fn next(&mut self) -> Option<StereoSample> {
        self.left = self.left.checked_sub(1)?;
        match self.packets.track.rate {
            same if same == self.rate => self.packets.frame(),
            other => self.resampler.next(f64::from(other) / f64::from(self.rate), || self.packets.frame()),
        }
    }
}

impl Packets {
    fn frame(&mut self) -> Option<StereoSample> {
        if self.taken == self.samples.len() {
            guarded(|| self.advance()).ok()?;
        }
        let samples = self.samples.get(self.taken..self.taken + self.downmix.channels())?;
        self.taken += samples.len();
        Some(self.downmix.frame(samples))
    }

    /// Decodes the next packet that holds any samples.
    fn advance(&mut self) -> Result<(), String> {
        let (mut fault, mut bad) = (None, 0);
        while bad < MOST_BAD_PACKETS {
            let decoded = match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track.id => self.track.decoder.decode(&packet),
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
                    let channels = sound.spec().channels();
                    check_channels(channels.count())?;
                    let positions =
                        if let Channels::Positioned(positions) = channels { Some(*positions) } else { None };
                    sound.copy_to_vec_interleaved(&mut self.samples);
                    (self.downmix, self.taken) = (Downmix::new(channels.count(), self.positions.or(positions)), 0);
                    return Ok(());
                }
                other => (fault, bad) = (other.err().map(cause).or(fault), bad + 1),
            }
        }
        Err(fault.unwrap_or_else(|| "it holds no samples".into()))
    }
}

/// The first track of sound. A cover may be a track too.
fn first_track(reader: &dyn FormatReader) -> Result<Track, String> {
    let track = reader.first_track_known_codec(TrackType::Audio);
    let found = track.and_then(|track| Some((track, track.codec_params.as_ref()?.audio()?)));
    let (track, codec) = found.ok_or_else(|| format!("it holds no sound that can be played; {}", formats::ADVICE))?;
    let rate = codec.sample_rate.unwrap_or(0);
    if !(1_000..=384_000).contains(&rate) {
        return Err(format!("its sample rate is {rate} Hz; it must be from 1000 to 384000"));
    }
    codec.channels.as_ref().map_or(Ok(()), |channels| check_channels(channels.count()))?;
    if codec.codec == CODEC_ID_VORBIS {
        let vetted = codec.extra_data.as_deref().and_then(codebooks::vet);
        vetted.ok_or("it is damaged: its codebooks are cut short or far too large")?;
    }
    let is_mp3 = codec.codec == CODEC_ID_MP3;
    let is_padded = is_mp3 && track.delay.unwrap_or(0) == 0;
    // symphonia would cut a padded file at the length that it has estimated from the first few packets.
    let options = AudioDecoderOptions::default().gapless(!is_padded);
    let decoder = symphonia::default::get_codecs().make_audio_decoder(codec, &options).map_err(cause)?;
    Ok(Track { id: track.id, decoder, rate, frames: track.num_frames, is_mp3, is_padded })
}

/// Refuses a loop that holds none of a file's `frames`. One that only runs past the end stops there.
fn check_points((start, end): Points, frames: Option<u64>) -> Result<Points, String> {
    match (end, frames) {
        (Some(end), _) if end <= start => Err(format!("its loop starts at sample {start}, but ends at {end}")),
        (_, Some(frames)) if frames <= start => {
            Err(format!("its loop starts at sample {start}, but it has only {frames}"))
        }
        _ => Ok((start, end)),
    }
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
