//! A track that loops, decoded or synthesised as it plays, and fades into the next.

use std::sync::Arc;

use super::clip::{Clip, Content};
use super::looped_file::LoopedFile;
use super::resample::Resampler;
use super::song::SongPlayer;
use super::sound::Sound;
use super::voice::{Ramp, gain};
use super::{Bank, RATE, StereoSample};
use crate::model::cue::Music;

/// Frames in which one track gives way to the next, or to silence.
pub const FADE: u32 = RATE;
/// Tracks that may be fading out at once.
const MOST_FADING: usize = 3;

/// The music that has been asked for, and the file that its name stood for then.
#[derive(Clone)]
pub struct Choice {
    music: Music,
    clip: Arc<Clip>,
}

/// The track that is playing, and those that are fading out.
pub struct MusicPlayer {
    current: Option<Track>,
    fading: Vec<Track>,
    /// The player's setting.
    volume: Ramp,
}

struct Track {
    choice: Choice,
    source: Source,
    volume: Ramp,
    fade: Ramp,
}

/// Where a track's frames come from, and how far it has got.
enum Source {
    Sound { sound: Arc<Sound>, position: f64 },
    File { file: Box<LoopedFile>, rate: f64, resampler: Resampler },
    Song(Box<SongPlayer>),
}

impl Choice {
    /// `music`, if `bank` has it.
    pub fn of(bank: &Bank, music: Option<&Music>) -> Option<Self> {
        Some(Self { clip: bank.clip(&music?.name)?.clone(), music: music?.clone() })
    }
}

impl PartialEq for Choice {
    fn eq(&self, other: &Self) -> bool {
        self.music == other.music && Arc::ptr_eq(&self.clip, &other.clip)
    }
}

impl Default for MusicPlayer {
    fn default() -> Self {
        Self { current: None, fading: Vec::new(), volume: Ramp::new(1.0) }
    }
}

impl MusicPlayer {
    /// Changes to `choice`. The track that is already playing goes on, and so does a song that has been saved again.
    pub fn play(&mut self, choice: Option<Choice>) {
        if let (Some(track), Some(choice)) = (&mut self.current, &choice)
            && track.follow(choice)
        {
            return;
        }
        if let Some(mut last) = self.current.take() {
            last.fade.aim_over(0.0, FADE);
            self.fading.push(last);
        }
        self.fading.sort_by(|a, b| b.fade.level().total_cmp(&a.fade.level()));
        self.fading.retain(|track| track.fade.level() > 0.0);
        self.fading.truncate(MOST_FADING);
        self.current = choice.and_then(|choice| {
            let mut fade = Ramp::new(0.0);
            // After silence a track keeps its opening.
            if self.fading.is_empty() {
                fade.aim(1.0)
            } else {
                fade.aim_over(1.0, FADE)
            }
            Some(Track { source: Source::new(&choice)?, volume: Ramp::new(choice.music.volume), fade, choice })
        });
    }

    /// The player's setting, from 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume.aim(gain(volume));
    }

    /// Adds the next frames to `mix`.
    pub fn add_to(&mut self, mix: &mut [StereoSample]) {
        for frame in mix {
            let volume = self.volume.advance();
            for track in self.current.iter_mut().chain(&mut self.fading) {
                let level = volume * track.volume.advance() * track.fade.advance();
                let [left, right] = track.source.next().unwrap_or_default();
                *frame = [frame[0] + left * level, frame[1] + right * level];
            }
        }
        self.fading.retain(|track| track.fade.level() > 0.0);
    }
}

impl Track {
    /// Goes on as `choice` from where it is, if it can, and says whether it could.
    fn follow(&mut self, choice: &Choice) -> bool {
        match (&mut self.source, &choice.clip.content) {
            (Source::Song(player), Content::Song(song)) if self.choice.music.name == choice.music.name => {
                player.follow(song, choice.music.intensity);
            }
            _ if Arc::ptr_eq(&self.choice.clip, &choice.clip) => {}
            _ => return false,
        }
        self.volume.aim(choice.music.volume);
        self.choice.clone_from(choice);
        true
    }
}

impl Source {
    fn new(choice: &Choice) -> Option<Self> {
        Some(match &choice.clip.content {
            Content::Sound(sound) => Self::Sound { sound: sound.clone(), position: 0.0 },
            Content::File(file, rate) => {
                let file = Box::new(LoopedFile::open(file).ok()?);
                Self::File { file, rate: f64::from(*rate), resampler: Resampler::default() }
            }
            Content::Song(song) => Self::Song(Box::new(SongPlayer::looping(song, choice.music.intensity))),
        })
    }

    fn next(&mut self) -> Option<StereoSample> {
        match self {
            Self::Sound { sound, position } => Some(sound.next_in_loop(position, sound.rate / f64::from(RATE))),
            Self::File { file, rate, resampler } => resampler.next(*rate / f64::from(RATE), || file.next()),
            Self::Song(player) => player.next(),
        }
    }
}
