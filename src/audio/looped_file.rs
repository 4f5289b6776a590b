//! A long file that is decoded as it plays, and goes round its loop for ever.
//!
//! It never seeks, which few formats can do to the exact frame. A second decoder makes its way to the start of the
//! loop while the first plays.

use std::collections::VecDeque;
use std::sync::Arc;

use super::decode::Decoder;
use super::looping::{AFTER, BEFORE, Looping, PADDED};
use super::{RATE, StereoSample};

/// Frames that are decoded before they are due, so that the end of a lap can still be trimmed and mended.
const AHEAD: usize = PADDED + BEFORE;
/// A loop that is shorter than its opening leaves the second decoder little time, so up to this many frames are kept.
const MOST_KEPT: u64 = 10 * RATE as u64;

/// The frames of a file, at its own rate.
pub struct LoopedFile {
    file: Arc<[u8]>,
    looping: Looping,
    /// What is left of this time round.
    lap: Box<dyn Iterator<Item = StereoSample> + Send>,
    /// The place in the file of the lap's next frame.
    position: u64,
    /// The frames in the loop, once it has been played through.
    length: Option<u64>,
    /// The frames of a short loop.
    kept: Option<Vec<StereoSample>>,
    /// The decoder for the next lap, and how many frames it has skipped.
    spare: Option<(Decoder, u64)>,
    ahead: VecDeque<StereoSample>,
}

impl LoopedFile {
    /// Starts at the beginning of `file`.
    pub fn open(file: &Arc<[u8]>) -> Result<Self, String> {
        let decoder = Decoder::open(file)?;
        Ok(Self {
            file: file.clone(),
            looping: decoder.looping,
            lap: Box::new(decoder),
            position: 0,
            length: None,
            kept: Some(Vec::new()),
            spare: None,
            ahead: VecDeque::with_capacity(AHEAD + AFTER),
        })
    }

    /// Adds at least one frame to those ahead.
    fn read(&mut self) -> Option<()> {
        let frame = if Some(self.position) == self.looping.end { None } else { self.lap.next() };
        let Some(frame) = frame else { return self.start_next_lap() };
        let start = self.looping.start;
        match self.length {
            None => {
                self.keep(frame);
                self.advance_spare(1);
            }
            Some(length) if self.kept.is_none() => self.advance_spare(start.div_ceil(length)),
            Some(_) => {}
        }
        self.ahead.push_back(frame);
        self.position += 1;
        Some(())
    }

    fn keep(&mut self, frame: StereoSample) {
        let start = self.looping.start;
        match &mut self.kept {
            Some(kept) if kept.len() as u64 >= start.clamp(RATE.into(), MOST_KEPT) => self.kept = None,
            Some(kept) if self.position >= start => kept.push(frame),
            _ => {}
        }
    }

    /// Moves the spare decoder up to `frames` nearer to the start of the loop.
    fn advance_spare(&mut self, frames: u64) {
        if self.spare.is_none() {
            self.spare = Decoder::open(&self.file).ok().map(|decoder| (decoder, 0));
        }
        if let Some((decoder, skipped)) = &mut self.spare {
            let frames = frames.min(self.looping.start - *skipped);
            *skipped += (0..frames).map_while(|_| decoder.next()).count() as u64;
        }
    }

    fn start_next_lap(&mut self) -> Option<()> {
        let length = self.length.unwrap_or_else(|| self.measure());
        self.lap = match &self.kept {
            Some(kept) => Box::new(kept.clone().into_iter()),
            None => {
                self.advance_spare(u64::MAX);
                Box::new(self.spare.take()?.0)
            }
        };
        let (seam, before) = (self.ahead.len(), self.ahead.len().min(length.min(BEFORE as u64) as usize));
        self.ahead.extend(self.lap.by_ref().take(length.min(AFTER as u64) as usize));
        self.position = self.looping.start + (self.ahead.len() - seam) as u64;
        self.looping.mend(&mut self.ahead.make_contiguous()[seam - before..], before);
        (self.ahead.len() > seam).then_some(())
    }

    /// Settles where the loop starts and ends, now that the first lap has shown how much the file holds.
    fn measure(&mut self) -> u64 {
        if let Some(padding) = self.looping.padding.filter(|_| Some(self.position) != self.looping.end) {
            let padding = padding.within(self.ahead.make_contiguous());
            self.ahead.truncate(self.ahead.len() - padding);
            self.position -= padding as u64;
        }
        if self.position <= self.looping.start {
            (self.looping.start, self.kept, self.spare) = (0, None, None);
        }
        self.looping.end = Some(self.position);
        *self.length.insert(self.position - self.looping.start)
    }
}

impl Iterator for LoopedFile {
    type Item = StereoSample;

    fn next(&mut self) -> Option<StereoSample> {
        while self.ahead.len() < AHEAD {
            self.read()?;
        }
        self.ahead.pop_front()
    }
}
