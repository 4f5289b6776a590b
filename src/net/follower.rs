//! A guest's copy of the host's game: it plays what the host confirms, and predicts the rest.

use std::collections::VecDeque;
use std::time::Instant;

use super::inputs::{Inputs, LastPointer, held_on};
use super::lead::Lead;
use super::sounds::Sounds;
use super::wire::{Cycle, Pace, Sent, Status};
use crate::model::CYCLES_PER_SECOND;
use crate::model::cue::{Cue, Music};
use crate::model::display::DisplayList;
use crate::model::input::{Input, PlayerInput};
use crate::model::limits;
use crate::simulation::{Entry, EntryReader, Event, Simulation, Timeline};

/// A guest that is this many cycles behind is catching up: it plays them silently, and takes no input.
const FAR_BEHIND: u64 = CYCLES_PER_SECOND;
/// One that is this far behind, as a hidden page gets to be, joins afresh instead.
const MOST_WAITING: usize = 10 * 60 * CYCLES_PER_SECOND as usize;
/// While this many inputs are unanswered, no more are sent.
const MOST_UNANSWERED: u64 = 2 * CYCLES_PER_SECOND;
/// Jitter may make a prediction this much longer than it usually has to be.
const JITTER_CYCLES: u64 = 2;

/// What one tick may spend.
#[derive(Clone, Copy)]
pub struct Effort {
    /// How many cycles it can afford to predict.
    pub cycles: u64,
    /// When to stop catching up for now.
    pub deadline: Option<Instant>,
    /// Whether the next tick is due already, so that nobody would see what this one predicts.
    pub is_hurried: bool,
}

/// What a guest shows and plays in one tick.
pub struct Shown {
    /// The newest cycle, by the game's own count.
    pub frame: u64,
    /// What it drew.
    pub display: DisplayList,
    /// The sounds to start, and those to keep up.
    pub cues: Vec<Cue>,
    /// The track that is playing.
    pub music: Option<Music>,
}

/// Why a guest must join afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lost {
    /// Its checksum was not the host's after this cycle.
    Differs(u64),
    /// It cannot follow from where it is: it is too far behind, or the host has rewound to before it came.
    OutOfReach,
    /// The host sent what cannot be played.
    Nonsense,
}

/// What a guest has been sent since it joined, and its own input on the way.
#[derive(Default)]
pub struct Follower {
    /// As the host last told it.
    pub status: Status,
    /// The entries that have yet to be played, each with how many of this guest's inputs the host had used by then.
    waiting: VecDeque<(Entry, u64)>,
    /// The bytes that those came as.
    waiting_bytes: usize,
    /// How many cycles have been received and how many played, counting from the recording's start.
    received: u64,
    played: u64,
    /// The players' inputs in the last cycle that was received, and in the last that was played.
    last_received: Vec<PlayerInput>,
    last_played: Vec<PlayerInput>,
    reader: EntryReader,
    own: Inputs,
    pointer: LastPointer,
    lead: Lead,
    sounds: Sounds,
    /// The confirmed sounds that are to start with the next picture.
    unplayed: Vec<Cue>,
}

impl Shown {
    /// What the last cycle of `simulation` drew, and the sounds that it kept up.
    fn of(simulation: &Simulation) -> Self {
        let cues = simulation.cues().iter().filter(|cue| cue.sustain).cloned().collect();
        Self { frame: simulation.frame(), display: simulation.display().clone(), cues, music: simulation.music() }
    }
}

impl Follower {
    /// Follows on from a recording of `cycles`.
    pub fn after(cycles: u64) -> Self {
        Self { received: cycles, played: cycles, ..Self::default() }
    }

    /// Takes in a cycle from the host.
    pub fn add_cycle(&mut self, Cycle { elapsed, typed, players, used, arrival }: Cycle) -> Result<(), Lost> {
        let whole =
            |(place, player): (usize, Option<PlayerInput>)| player.or_else(|| self.last_received.get(place).cloned());
        let players: Option<Vec<_>> = players.into_iter().enumerate().map(whole).collect();
        self.last_received = players.filter(|it| it.len() <= limits::PLAYERS.into()).ok_or(Lost::Nonsense)?;
        self.received += 1;
        if let Some(arrival) = arrival.filter(|_| self.status.pace == Pace::Live) {
            self.lead.note(arrival, self.received, self.own.count());
        }
        self.wait(Entry::Cycle(Input { elapsed, typed, players: self.last_received.clone() }), used)
    }

    /// Takes in the `bytes` of any other entry.
    pub fn add_entry(&mut self, bytes: &[u8]) -> Result<(), Lost> {
        let entry = Entry::from_bytes(bytes).filter(|entry| !matches!(entry, Entry::Cycle(_)));
        self.waiting_bytes += bytes.len();
        self.wait(entry.ok_or(Lost::Nonsense)?, 0)
    }

    fn wait(&mut self, entry: Entry, used: u64) -> Result<(), Lost> {
        self.waiting.push_back((entry, used));
        let fits = self.waiting.len() <= MOST_WAITING && self.waiting_bytes <= limits::SHARED_RECORDING;
        fits.then_some(()).ok_or(Lost::OutOfReach)
    }

    /// Whether it has so many cycles yet to play that it is catching up.
    pub fn is_far_behind(&self) -> bool {
        self.received - self.played > FAR_BEHIND
    }

    /// The cycles by which the picture lags behind the player's own input.
    pub fn delay(&self) -> u64 {
        self.lead.delay()
    }

    /// Takes the player's `input` for this tick, and returns what to send the host of it.
    pub fn submit(&mut self, mut input: Input, effort: Effort) -> Option<Sent> {
        let cycle = match self.status.pace {
            Pace::Live if !self.is_far_behind() => self.lead.advance(self.received, effort.cycles),
            pace => {
                self.lead.restart(self.received);
                (pace == Pace::Steered && !self.is_far_behind()).then_some(self.received)?
            }
        };
        if self.own.count() - self.own.used() >= MOST_UNANSWERED {
            return None;
        }
        let mut own = input.players.pop().unwrap_or_default();
        self.pointer.drop_if_still(&mut own);
        let sent = Sent { cycle, input: own, typed: input.typed };
        self.own.push(sent.clone());
        Some(sent)
    }

    /// Plays what is confirmed into `timeline`, predicts the rest, and returns what to show, unless it is hurried.
    pub fn advance(&mut self, timeline: &mut Timeline, effort: Effort) -> Result<Option<Shown>, Lost> {
        let predicts = self.status.pace == Pace::Live && !self.is_far_behind();
        let wanted = if predicts { self.lead.shown() } else { self.received };
        self.confirm(timeline, wanted, effort.deadline)?;
        if effort.is_hurried {
            return Ok(None);
        }
        let most = if predicts && effort.cycles > 0 { effort.cycles + JITTER_CYCLES } else { 0 };
        let guesses = self.guesses(wanted.min(self.played + most.min(limits::PREDICTED_CYCLES)));
        let (mut cycle, last) = (self.played, self.played + guesses.len() as u64);
        let (mut predicted, mut shown) = (Vec::new(), None);
        if !guesses.is_empty() {
            timeline.predict(guesses, |simulation| {
                cycle += 1;
                predicted.extend(simulation.cues().iter().map(|cue| (cycle, cue.clone())));
                shown = (cycle == last).then(|| Shown::of(simulation));
            });
        }
        let mut shown = shown.unwrap_or_else(|| Shown::of(timeline.simulation()));
        shown.cues.extend(self.unplayed.drain(..).chain(self.sounds.predict(predicted)));
        Ok(Some(shown))
    }

    /// Plays the last of what the host has sent, unless that would keep the player waiting.
    pub fn finish(&mut self, timeline: &mut Timeline) {
        if !self.is_far_behind() {
            let _ = self.confirm(timeline, self.received, None);
        }
    }

    /// Plays the waiting entries as far as the cycle `last`.
    fn confirm(&mut self, timeline: &mut Timeline, last: u64, deadline: Option<Instant>) -> Result<(), Lost> {
        let is_silent = self.is_far_behind();
        while let Some((entry, used)) =
            self.waiting.pop_front_if(|(entry, _)| self.played < last || !matches!(entry, Entry::Cycle(_)))
        {
            let Entry::Cycle(input) = entry else {
                self.play_other(entry, timeline)?;
                continue;
            };
            self.last_played.clone_from(&input.players);
            timeline.play(Event::Cycle(input));
            self.played += 1;
            self.own.skip_to(used);
            let new_sounds = self.sounds.confirm(self.played, timeline.simulation().cues());
            self.unplayed.extend(new_sounds.into_iter().filter(|_| !is_silent));
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
        if self.waiting.iter().all(|(entry, _)| matches!(entry, Entry::Cycle(_))) {
            self.waiting_bytes = 0;
        }
        Ok(())
    }

    fn play_other(&mut self, entry: Entry, timeline: &mut Timeline) -> Result<(), Lost> {
        let (frame, first) = (timeline.simulation().frame(), *timeline.frames().start());
        match entry {
            Entry::Check(sum) if sum != timeline.simulation().checksum() => return Err(Lost::Differs(self.played)),
            Entry::Rewind(cycles) if first > 0 && frame.saturating_sub(cycles) <= first => {
                return Err(Lost::OutOfReach);
            }
            Entry::Rewind(cycles) => timeline.repeat_rewind(cycles),
            entry => _ = self.reader.event_of(entry).map(|event| timeline.play(event)),
        }
        Ok(())
    }

    /// The likeliest inputs of the cycles from the last one played to `last`.
    fn guesses(&self, last: u64) -> Vec<Input> {
        let (mut own, held): (_, Vec<_>) = (self.own.clone(), self.last_played.iter().map(held_on).collect());
        let guess = |cycle: u64| {
            let mut guess = Input::timed(cycle, held.clone());
            if let Some(mine) = guess.players.iter_mut().find(|it| Some(it.number) == self.status.player) {
                let (input, typed) = own.take(cycle);
                (*mine, guess.typed) = (PlayerInput { number: mine.number, ..input }, typed);
            }
            guess
        };
        (self.played + 1..=last).map(guess).collect()
    }
}
