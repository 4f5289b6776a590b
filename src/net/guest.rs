//! A guest's end: it connects, is sent the game, catches up with it, follows it, and comes back if it is cut off.

use std::sync::Arc;

use super::follower::{Effort, Follower, Lost, Shown};
use super::wire::{self, Status, ToGuest, ToHost, VERSION};
use super::{NetCommand, NetEvent};
use crate::model::input::Input;
use crate::model::limits;
use crate::model::text::{printable, shortened};
use crate::simulation::{CallMonitor, Recorder, Recording, Replay, Report, Timeline};

/// A connection on which nothing comes for this many milliseconds has dropped.
const SILENCE_MS: u64 = 10_000;
/// The host hears from a guest at least this often.
const ALIVE_MS: u64 = 1000;
/// A guest that was cut off tries this often to come back, and for this long.
const RETRY_MS: u64 = 1000;
const RETRYING_MS: u64 = 30_000;
/// A guest gives up when its game has differed from the host's this many times in a row.
const MOST_DIFFERENCES: u32 = 3;
/// It has not differed in a row if it has followed the host for this long in between.
const AGREEING_MS: u64 = 60_000;

/// How far a guest has got.
#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    /// It is waiting for the host's first answer.
    Connecting,
    /// It was cut off, and is trying to come back.
    Reconnecting,
    /// It has this share of the game so far.
    Receiving(f32),
    /// It has played this share of the game since the last coin.
    Replaying(f32),
    /// It is far behind the host, and is playing the cycles between as fast as it can.
    CatchingUp,
    /// It is in the game, and shows its own input after this `delay` in cycles.
    Following { status: Status, delay: u64 },
    /// It is out of the game for this reason.
    Ended(String),
}

/// Something for a guest's platform to do or to tell.
pub enum GuestNews {
    /// A new recording begins with `so_far`, and `recorder` goes on with it once it is given a file that holds that.
    Joined { so_far: Vec<u8>, recorder: Recorder, keys_name: String },
    /// The game on this machine was not the host's after this cycle, so the guest is joining afresh.
    Differed(u64),
}

enum State {
    /// It asks for a connection at this time.
    Waiting(u64),
    Connecting,
    Receiving {
        bytes: Vec<u8>,
        length: usize,
        keys_name: String,
    },
    /// `replay` brings the timeline to the end of what was received, from the position `from`.
    Replaying {
        replay: Box<Replay>,
        from: u64,
        recorder: Recorder,
        follower: Box<Follower>,
    },
    Following(Box<Follower>),
    Ended(String),
}

/// Takes part in a game that another machine hosts. Times are milliseconds on any clock that does not stop.
pub struct Guest {
    /// For the platform, oldest first.
    pub commands: Vec<NetCommand>,
    /// For the platform, oldest first.
    pub news: Vec<GuestNews>,
    /// The confirmed game, once there has been one.
    pub timeline: Option<Timeline>,
    state: State,
    ticket: u64,
    monitor: Arc<CallMonitor>,
    heard_at: u64,
    spoke_at: u64,
    /// When it was cut off from the game, while it is trying to come back.
    cut_off_at: Option<u64>,
    /// How many times in a row its game has differed, and when it last did.
    differences: (u32, u64),
}

impl Guest {
    /// A guest that connects at its first tick. Its `ticket` is a random number.
    pub fn new(ticket: u64, monitor: Arc<CallMonitor>) -> Self {
        let (commands, news, timeline, heard_at, spoke_at, cut_off_at, differences) = Default::default();
        let state = State::Waiting(0);
        Self { commands, news, timeline, state, ticket, monitor, heard_at, spoke_at, cut_off_at, differences }
    }

    /// How far it has got.
    pub fn stage(&self) -> Stage {
        match &self.state {
            State::Waiting(_) | State::Connecting if self.cut_off_at.is_some() => Stage::Reconnecting,
            State::Waiting(_) | State::Connecting => Stage::Connecting,
            State::Receiving { bytes, length, .. } => Stage::Receiving(bytes.len() as f32 / *length as f32),
            State::Replaying { replay, from, .. } => {
                let done = self.timeline.as_ref().map_or(0, |timeline| replay.position(timeline) - from);
                Stage::Replaying(done as f32 / (replay.length() - from).max(1) as f32)
            }
            State::Following(follower) if follower.is_far_behind() => Stage::CatchingUp,
            State::Following(follower) => Stage::Following { status: follower.status, delay: follower.delay() },
            State::Ended(reason) => Stage::Ended(reason.clone()),
        }
    }

    /// Answers something that happened to its connection. A page that is hidden gets these, but no ticks.
    pub fn hear(&mut self, event: NetEvent, now: u64) {
        if matches!(self.state, State::Waiting(_) | State::Ended(_)) {
            return;
        }
        self.heard_at = now;
        match event {
            NetEvent::Opened => self.send(&ToHost::Hello { version: VERSION.into(), ticket: self.ticket }, now),
            NetEvent::Closed(_, reason) => self.retry(reason, now),
            NetEvent::Received(_, bytes) => match self.receive(&bytes) {
                Err(lost) => self.join_afresh(lost, now),
                Ok(()) if now >= self.spoke_at + ALIVE_MS && !matches!(self.state, State::Ended(_)) => {
                    self.send(&ToHost::Alive, now);
                }
                Ok(()) => {}
            },
        }
    }

    /// Does one cycle's work with this player's `input`, and returns what to show, if it is in the game.
    pub fn tick(&mut self, input: Input, effort: Effort, now: u64) -> Option<Shown> {
        match (&mut self.state, &mut self.timeline) {
            (State::Waiting(at), _) if now >= *at => {
                (self.state, self.heard_at) = (State::Connecting, now);
                self.commands.push(NetCommand::Connect);
            }
            (State::Waiting(_) | State::Ended(_), _) => {}
            _ if now >= self.heard_at + SILENCE_MS => self.retry("the host does not answer".into(), now),
            (State::Replaying { replay, recorder, follower, .. }, Some(timeline)) => {
                let has_arrived = replay.seek(timeline, u64::MAX, effort.deadline);
                // All of this was told before this guest came.
                timeline.listeners.report = Report::default();
                if let Some(cycle) = replay.divergence() {
                    self.join_afresh(Lost::Differs(cycle), now);
                } else if has_arrived {
                    timeline.listeners.record_to(Some(recorder.clone()), replay.length());
                    self.state = State::Following(std::mem::take(follower));
                }
            }
            (State::Following(follower), Some(timeline)) => {
                let (sent, shown) = (follower.submit(input, effort), follower.advance(timeline, effort));
                sent.into_iter().for_each(|sent| self.send(&ToHost::Input(sent), now));
                return shown.map_err(|lost| self.join_afresh(lost, now)).ok()?;
            }
            _ => {}
        }
        None
    }

    /// Gives up its place, and brings its recording up to date.
    pub fn leave(&mut self) {
        if matches!(self.state, State::Receiving { .. } | State::Replaying { .. } | State::Following(_)) {
            self.send(&ToHost::Goodbye, 0);
        }
        self.change_to(State::Ended("you have left the game".into()));
    }

    fn receive(&mut self, bytes: &[u8]) -> Result<(), Lost> {
        match (ToGuest::decode(bytes).ok_or(Lost::Nonsense)?, &mut self.state) {
            (ToGuest::Refusal(reason), _) => self.change_to(State::Ended(printable(&shortened(&reason, 200)))),
            (ToGuest::Welcome { length, keys_name }, State::Connecting) => {
                let length = usize::try_from(length).ok().filter(|it| (1..=limits::SHARED_RECORDING).contains(it));
                self.state = State::Receiving { bytes: Vec::new(), length: length.ok_or(Lost::Nonsense)?, keys_name };
            }
            (ToGuest::Part(part), State::Receiving { bytes, length, keys_name }) => {
                bytes.extend(part);
                if bytes.len() >= *length {
                    let (so_far, keys_name) = (std::mem::take(bytes), std::mem::take(keys_name));
                    self.start_replay(so_far, keys_name)?;
                }
            }
            (message, State::Replaying { follower, .. } | State::Following(follower)) => match message {
                ToGuest::Cycle(cycle) => follower.add_cycle(cycle)?,
                ToGuest::Entry(bytes) => follower.add_entry(&bytes)?,
                ToGuest::Status(status) => follower.status = status,
                _ => return Err(Lost::Nonsense),
            },
            _ => return Err(Lost::Nonsense),
        }
        Ok(())
    }

    fn start_replay(&mut self, so_far: Vec<u8>, keys_name: String) -> Result<(), Lost> {
        // No host plays under earlier rules, whose budget lets some endless loops run.
        let is_usable = |it: &Recording| it.whole_length() == so_far.len() as u64 && !it.is_of_earlier_release();
        let recording = Recording::read(&so_far[..]).ok().filter(is_usable);
        let (replay, timeline) =
            Replay::start_at_last_coin(Arc::new(recording.ok_or(Lost::Nonsense)?), self.monitor.clone());
        let (from, recorder) = (replay.position(&timeline), Recorder::continuing(Vec::new()));
        let follower = Box::new(Follower::after(replay.length()));
        self.news.push(GuestNews::Joined { so_far, recorder: recorder.clone(), keys_name });
        self.state = State::Replaying { replay: Box::new(replay), from, recorder, follower };
        (self.timeline, self.cut_off_at) = (Some(timeline), None);
        Ok(())
    }

    fn join_afresh(&mut self, lost: Lost, now: u64) {
        if let Lost::Differs(cycle) = lost {
            let (before, at) = self.differences;
            self.differences = (if now < at + AGREEING_MS { before + 1 } else { 1 }, now);
            self.news.push(GuestNews::Differed(cycle));
        }
        self.change_to(match lost {
            Lost::Nonsense => State::Ended("the host sent a message that this Flyers does not understand".into()),
            Lost::Differs(_) if self.differences.0 >= MOST_DIFFERENCES => {
                State::Ended("the game keeps going differently here than on the host".into())
            }
            _ => State::Waiting(now),
        });
    }

    /// Tries again after a connection has ended for `reason`, if it has been in the game lately.
    fn retry(&mut self, reason: String, now: u64) {
        let since = self.timeline.is_some().then(|| *self.cut_off_at.get_or_insert(now));
        self.change_to(match since {
            None => State::Ended(reason),
            Some(since) if now >= since + RETRYING_MS => State::Ended("the host has gone".into()),
            Some(since) => State::Waiting(if now == since { now } else { now + RETRY_MS }),
        });
    }

    /// Ends the connection, and plays what it had brought, so that the recording is whole.
    fn change_to(&mut self, state: State) {
        let is_over = matches!(state, State::Ended(_));
        if let (State::Following(mut follower), Some(timeline)) =
            (std::mem::replace(&mut self.state, state), &mut self.timeline)
        {
            is_over.then(|| follower.finish(timeline));
            timeline.flush();
        }
        self.commands.push(NetCommand::Close(0));
    }

    fn send(&mut self, message: &ToHost, now: u64) {
        self.spoke_at = now;
        self.commands.push(NetCommand::Send(0, wire::encode(message)));
    }
}
