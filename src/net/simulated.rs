//! A host and its guests in one process, on a made-up network and a made-up clock, for the tests and the benchmark.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{Connection, Effort, Guest, GuestNews, Host, NetCommand, NetEvent, Pace, Shown, Stage};
use crate::disk::GameFolders;
use crate::model::CYCLES_PER_SECOND;
use crate::model::input::{Input, PlayerInput};
use crate::model::limits;
use crate::simulation::{Event, LiveRecording, MemoryFile, Recorder, Setup, Timeline};

/// The bytes that WebSocket, TCP and IP add to a packet, about.
const PACKET_OVERHEAD: u64 = 58;

/// How good the network is.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    /// The milliseconds that a message and its answer take.
    pub round_trip: u64,
    /// Each way, a message takes up to half of this many milliseconds more or less than that.
    pub jitter: u64,
    /// For the jitter, and for the keys that the players press.
    pub seed: u64,
}

/// What has been counted for one guest.
#[derive(Clone, Debug, Default)]
pub struct Counts {
    /// The bytes that it has been sent, and has sent.
    pub traffic: [u64; 2],
    /// How often it has been sent the game.
    pub joins: u64,
    /// How often its game has differed from the host's.
    pub differences: u64,
    /// The longest run of ticks in which it showed no later cycle while the game was live.
    pub longest_stall: u64,
    /// For each tick in the game, how many cycles it predicted and the milliseconds that the tick really took.
    pub ticks: Vec<(u64, f64)>,
}

/// One way of a connection. As in TCP, nothing overtakes.
#[derive(Default)]
pub(super) struct Pipe(pub VecDeque<(u64, NetEvent)>);

/// A guest, its end of the network, and its player.
pub(super) struct Machine {
    pub guest: Guest,
    pub counts: Counts,
    /// Its recordings, oldest first.
    pub recordings: Vec<MemoryFile>,
    /// What it last showed.
    pub shown: Option<Shown>,
    /// How many cycles it can afford to predict.
    affordable: u64,
    /// Until these times the network carries nothing for it, and it gets no ticks.
    pub stalled_until: u64,
    pub hidden_until: u64,
    pub connection: Option<Connection>,
    pub inward: Pipe,
    pub outward: Pipe,
    stall: u64,
}

/// A game that is being played online.
pub struct SimulatedPlay {
    pub(super) host: Host,
    pub(super) timeline: Timeline,
    pub(super) recording: LiveRecording,
    pub(super) machines: Vec<Machine>,
    /// The host runs no cycles while this is Paused or Failed.
    pub(super) pace: Pace,
    /// What the host's player holds down, and then each guest's, now and in the tick before.
    pub(super) keys: Vec<[Vec<String>; 2]>,
    conditions: Conditions,
    generator: Pcg64,
    ticks: u64,
    last_connection: Connection,
}

impl SimulatedPlay {
    /// Hosts a built-in game or a folder with `mods`, from `coin`.
    pub fn start(game: &str, mods: &[PathBuf], coin: &str, conditions: Conditions) -> Result<Self, String> {
        let sources = GameFolders::open(game, mods)?.read();
        Ok(Self::of(Setup { sources, coin: Some(coin.into()), seed: conditions.seed, ..Setup::default() }, conditions))
    }

    pub(super) fn of(setup: Setup, conditions: Conditions) -> Self {
        let file = MemoryFile::default();
        let recorder = Recorder::new(vec![Box::new(file.clone())], &setup);
        let recording = LiveRecording::new(recorder.clone(), file);
        Self {
            host: Host::new(recording.clone(), 0, "game".into()),
            timeline: Timeline::start(setup, Default::default(), Some(recorder)),
            recording,
            machines: Vec::new(),
            pace: Pace::Live,
            keys: vec![Default::default()],
            conditions,
            generator: Pcg64::seed_from_u64(conditions.seed),
            ticks: 0,
            last_connection: 0,
        }
    }

    /// Has another guest ask to join.
    pub fn add_guest(&mut self) {
        let guest = Guest::new(self.generator.random(), Default::default());
        let (counts, recordings, shown, stalled_until, hidden_until, connection, inward, outward, stall) =
            Default::default();
        let affordable = limits::PREDICTED_CYCLES;
        self.machines.push(Machine {
            guest,
            counts,
            recordings,
            shown,
            affordable,
            stalled_until,
            hidden_until,
            connection,
            inward,
            outward,
            stall,
        });
        self.keys.push(Default::default());
    }

    /// Has the guest at `index` afford to predict only so many `cycles`.
    pub fn limit_prediction(&mut self, index: usize, cycles: u64) {
        self.machines[index].affordable = cycles;
    }

    /// Has the host insert this coin again.
    pub fn restart(&mut self) {
        self.timeline.play(Event::Restart);
    }

    /// Has each player press or release each of `actions`, about four times a second.
    pub fn press_at_random(&mut self, actions: &[&str]) {
        for [held, _] in &mut self.keys {
            let is_down = |action: &&&str| held.iter().any(|it| it == **action) != self.generator.random_ratio(1, 15);
            *held = actions.iter().filter(is_down).map(|action| (*action).to_owned()).collect();
        }
    }

    /// Whether every guest is in the game.
    pub fn have_all_joined(&self) -> bool {
        self.machines.iter().all(|machine| matches!(machine.guest.stage(), Stage::Following { .. }))
    }

    /// What has been counted for each guest since the last call.
    pub fn take_counts(&mut self) -> Vec<Counts> {
        self.machines.iter_mut().map(|machine| std::mem::take(&mut machine.counts)).collect()
    }

    /// The errors that the host's game has had since the last call.
    pub fn take_errors(&mut self) -> Vec<String> {
        self.timeline.listeners.report.errors.take_new().iter().map(ToString::to_string).collect()
    }

    /// The bytes of the host's recording.
    pub fn recorded_bytes(&self) -> usize {
        self.recording.so_far().len()
    }

    /// Lets the time of one cycle pass on every machine.
    pub fn tick(&mut self) {
        self.ticks += 1;
        let now = self.now();
        for machine in self.machines.iter_mut().filter(|machine| now >= machine.stalled_until) {
            machine.outward.arrived(now).for_each(|event| self.host.hear(event, now));
        }
        let (own, manifest) = (self.input_of(0), self.timeline.simulation().manifest().clone());
        if matches!(self.pace, Pace::Live | Pace::Steered) {
            let input = self.host.gather(own, &manifest, now);
            self.timeline.cycle(input);
        }
        self.host.publish(self.pace, manifest.players, now);
        self.carry_to_guests();
        (0..self.machines.len()).for_each(|index| self.tick_guest(index));
    }

    /// In milliseconds.
    pub(super) fn now(&self) -> u64 {
        self.ticks * 1000 / CYCLES_PER_SECOND
    }

    fn input_of(&mut self, player: usize) -> Input {
        let [held, before] = &mut self.keys[player];
        let input = PlayerInput::scripted(1, held.clone(), before);
        before.clone_from(held);
        Input::timed(self.ticks, vec![input])
    }

    /// When a message that is sent now arrives.
    fn arrival(&mut self) -> u64 {
        let Conditions { round_trip, jitter, .. } = self.conditions;
        (self.now() + round_trip / 2 + self.generator.random_range(0..=jitter)).saturating_sub(jitter / 2)
    }

    fn carry_to_guests(&mut self) {
        for command in std::mem::take(&mut self.host.commands) {
            let (NetCommand::Send(connection, _) | NetCommand::Close(connection)) = command else { continue };
            let at = self.arrival();
            let Some(machine) = self.machines.iter_mut().find(|it| it.connection == Some(connection)) else { continue };
            let event = match command {
                NetCommand::Send(_, bytes) => {
                    machine.counts.traffic[0] += bytes.len() as u64 + PACKET_OVERHEAD;
                    NetEvent::Received(0, bytes)
                }
                _ => NetEvent::Closed(0, "the connection was lost".into()),
            };
            machine.inward.0.push_back((at, event));
        }
    }

    fn tick_guest(&mut self, index: usize) {
        let (now, input, machine) = (self.now(), self.input_of(index + 1), &mut self.machines[index]);
        if now >= machine.stalled_until {
            machine.inward.arrived(now).for_each(|event| machine.guest.hear(event, now));
        }
        machine.take_news();
        if now >= machine.hidden_until {
            machine.tick(input, now);
        }
        for command in std::mem::take(&mut machine.guest.commands) {
            let (at, machine) = (self.arrival(), &mut self.machines[index]);
            if let NetCommand::Send(_, bytes) = command {
                machine.counts.traffic[1] += bytes.len() as u64 + PACKET_OVERHEAD;
                machine.outward.0.extend(machine.connection.map(|it| (at, NetEvent::Received(it, bytes))));
                continue;
            }
            machine.inward.0.clear();
            machine.outward.0.extend(machine.connection.take().map(|it| (at, NetEvent::Closed(it, String::new()))));
            if matches!(command, NetCommand::Connect) {
                self.last_connection += 1;
                machine.connection = Some(self.last_connection);
                machine.inward.0.push_back((now + 2 * self.conditions.round_trip, NetEvent::Opened));
            }
        }
    }
}

impl Pipe {
    fn arrived(&mut self, now: u64) -> impl Iterator<Item = NetEvent> {
        std::iter::from_fn(move || self.0.pop_front_if(|(at, _)| *at <= now).map(|(_, event)| event))
    }
}

impl Machine {
    fn tick(&mut self, input: Input, now: u64) {
        let (start, before) = (Instant::now(), self.shown.take().map(|shown| shown.frame));
        self.shown = self.guest.tick(input, Effort { cycles: self.affordable, deadline: None, is_hurried: false }, now);
        let (Some(shown), Some(timeline)) = (&self.shown, &self.guest.timeline) else { return };
        let predicted = shown.frame - timeline.simulation().frame();
        self.counts.ticks.push((predicted, start.elapsed().as_secs_f64() * 1000.0));
        let is_live = matches!(self.guest.stage(), Stage::Following { status, .. } if status.pace == Pace::Live);
        self.stall = if is_live && before >= Some(shown.frame) { self.stall + 1 } else { 0 };
        self.counts.longest_stall = self.counts.longest_stall.max(self.stall);
    }

    fn take_news(&mut self) {
        for news in std::mem::take(&mut self.guest.news) {
            match news {
                GuestNews::Differed(_) => self.counts.differences += 1,
                GuestNews::Joined { so_far, recorder, .. } => {
                    let file = MemoryFile::holding(so_far);
                    recorder.also_write_to(Box::new(file.clone()));
                    self.recordings.push(file);
                    self.counts.joins += 1;
                }
            }
        }
    }
}
