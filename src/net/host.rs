//! The host's end: it lets guests in, puts their input into its cycles, and sends them what it records.

use std::collections::{BTreeMap, BTreeSet};

use super::inputs::{Inputs, LastPointer};
use super::places::{Places, Visitor};
use super::wire::{self, Arrival, Cycle, Pace, Sent, Status, ToGuest, ToHost, VERSION};
use super::{Connection, NetCommand, NetEvent};
use crate::model::CYCLES_PER_SECOND;
use crate::model::input::{FULL_TILT, Input, PlayerInput, Press};
use crate::model::limits;
use crate::model::manifest::Manifest;
use crate::model::text::{printable, shortened};
use crate::simulation::{Entry, LiveRecording};

/// The bytes of the recording in each message of a welcome.
const PART: usize = 32 << 10;
/// A guest's keys come up when it has sent no input for this many milliseconds.
const RELEASE_MS: u64 = 500;
/// The status is sent at least this often, which tells a guest that the host is still there.
const STATUS_MS: u64 = 500;
/// An input waits for its cycle for no more than this many others.
const LONGEST_WAIT: u64 = CYCLES_PER_SECOND;
/// A guest that was cut off for a while may send this many seconds' worth of messages at once.
const BURST_SECONDS: u64 = 5;
/// The characters that a guest can type in one cycle.
const MOST_TYPED: usize = 32;

/// Something for the person who hosts to know.
#[derive(Debug, PartialEq, Eq)]
pub enum HostNews {
    /// A guest has this number now.
    Joined(u8),
    /// The guest with this number has lost its connection, and keeps its place for a while.
    Dropped(u8),
    /// That guest is back.
    Returned(u8),
    /// It has gone, and its number is free.
    Left(u8),
    /// A guest was turned away for this reason.
    Refused(String),
}

/// One connection that has said hello.
#[derive(Default)]
struct Peer {
    inputs: Inputs,
    last_input_at: u64,
    arrival: Option<Arrival>,
    /// The players' inputs in the last cycle that it was sent.
    last_players: Vec<PlayerInput>,
    /// The last status that it was sent, and when.
    status: Option<(Status, u64)>,
    /// When it will have waited out the messages that it has sent, at the rate that it may send them.
    rate_clock: u64,
}

/// Shares a game that is played on an ordinary timeline. Times are milliseconds on any clock that does not stop.
pub struct Host {
    /// For the platform, oldest first.
    pub commands: Vec<NetCommand>,
    /// For the person who hosts, oldest first.
    pub news: Vec<HostNews>,
    /// Whether only those who are in the game may connect.
    pub is_locked: bool,
    recording: LiveRecording,
    keys_name: String,
    /// How many cycles the guests have been sent.
    cycles: u64,
    places: Places,
    peers: BTreeMap<Connection, Peer>,
    /// The tickets of those whom the host has removed.
    removed: BTreeSet<u64>,
    pointer: LastPointer,
}

impl Host {
    /// Hosts the game that is being written to `recording`, which already holds `cycles`.
    pub fn new(recording: LiveRecording, cycles: u64, keys_name: String) -> Self {
        let (commands, news, is_locked, places, peers, removed, pointer) = Default::default();
        Self { commands, news, is_locked, recording, keys_name, cycles, places, peers, removed, pointer }
    }

    /// The guests, in the order in which they came.
    pub fn visitors(&self) -> &[Visitor] {
        self.places.visitors()
    }

    /// Answers something that happened to a connection.
    pub fn hear(&mut self, event: NetEvent, now: u64) {
        match event {
            NetEvent::Opened => {}
            NetEvent::Closed(connection, _) => {
                self.news.extend(self.places.at(connection).and_then(|it| it.number).map(HostNews::Dropped));
                self.peers.remove(&connection);
                self.places.lose(connection, now);
            }
            NetEvent::Received(connection, bytes) => {
                if let Err(reason) = self.receive(connection, &bytes, now) {
                    self.news.push(HostNews::Refused(reason.clone()));
                    self.dismiss(connection, Some(reason));
                }
            }
        }
    }

    /// The input of the next cycle: the host's `own`, which is of one player, with that of every guest who plays.
    pub fn gather(&mut self, mut input: Input, manifest: &Manifest, now: u64) -> Input {
        let mut own = PlayerInput { number: 1, ..input.players.pop().unwrap_or_default() };
        self.pointer.drop_if_still(&mut own);
        input.players = vec![own];
        for visitor in self.places.visitors() {
            let peer = visitor.connection.and_then(|connection| self.peers.get_mut(&connection));
            let (theirs, typed) = peer.map(|peer| peer.take(self.cycles + 1, now)).unwrap_or_default();
            let Some(number) = visitor.number else { continue };
            let theirs = PlayerInput { number, ..checked(theirs, manifest, input.elapsed) };
            input.typed.extend(typed.chars().filter(|letter| !letter.is_control()).take(MOST_TYPED));
            input.players.push(theirs);
        }
        input.players.sort_by_key(|player| player.number);
        input
    }

    /// Sends the guests what has been recorded since the last call, and how a game for so many `players` is moving.
    /// Call it after each cycle, and now and then while none run.
    pub fn publish(&mut self, pace: Pace, players: u8, now: u64) {
        self.send_entries();
        while let Some(absent) = self.places.remove_absent(now) {
            self.news.extend(absent.number.map(HostNews::Left));
        }
        self.news.extend(self.places.give_numbers(players).into_iter().map(HostNews::Joined));
        for Visitor { number, is_ready, connection, .. } in self.places.visitors() {
            let Some((connection, peer)) = connection.and_then(|it| Some((it, self.peers.get_mut(&it)?))) else {
                continue;
            };
            if matches!(pace, Pace::Paused | Pace::Failed) {
                peer.inputs.skip_to(u64::MAX);
            }
            let status = Status { player: *number, is_waiting: *is_ready && number.is_none(), pace };
            if peer.status.is_none_or(|(sent, at)| sent != status || now >= at + STATUS_MS) {
                peer.status = Some((status, now));
                self.commands.push(NetCommand::Send(connection, wire::encode(&ToGuest::Status(status))));
            }
        }
    }

    /// Puts the guest with this `ticket` out of the game. It still has the link, so the game is locked too.
    pub fn remove(&mut self, ticket: u64) {
        let Some(visitor) = self.places.remove(ticket) else { return };
        self.removed.insert(ticket);
        self.is_locked = true;
        visitor.connection.into_iter().for_each(|it| self.dismiss(it, Some("the host has removed you".into())));
    }

    /// Ends the game for every guest, after all that has been recorded.
    pub fn close(&mut self) {
        self.send_entries();
        while let Some(connection) = self.peers.keys().next().copied() {
            self.dismiss(connection, Some("the host has ended the game".into()));
        }
    }

    /// An error is the reason to put the guest out.
    fn receive(&mut self, connection: Connection, bytes: &[u8], now: u64) -> Result<(), String> {
        let (peer, message) = (self.peers.get_mut(&connection), ToHost::decode(bytes));
        let Some(peer) = peer else {
            return match (ToHost::version_in(bytes), message) {
                (Some(VERSION), Some(ToHost::Hello { ticket, .. })) => self.welcome(connection, ticket),
                (Some(other), _) if other != VERSION => {
                    let other = printable(&shortened(other, 20));
                    Err(format!("the host has Flyers {VERSION} and the guest has {other}; both need the same version"))
                }
                _ => Err("the guest sent a message that the host does not understand".into()),
            };
        };
        peer.rate_clock = peer.rate_clock.max(now) + 1000 / limits::GUEST_MESSAGES_A_SECOND;
        if peer.rate_clock > now + BURST_SECONDS * 1000 {
            return Err(format!("the guest sent more than {} messages a second", limits::GUEST_MESSAGES_A_SECOND));
        }
        match message {
            Some(ToHost::Input(sent)) => {
                peer.add(sent, self.cycles + 1, now);
                self.places.at(connection).into_iter().for_each(|visitor| visitor.is_ready = true);
            }
            Some(ToHost::Alive) => {}
            Some(ToHost::Goodbye) => self.dismiss(connection, None),
            Some(ToHost::Hello { .. }) | None => {
                return Err("the guest sent a message that the host does not understand".into());
            }
        }
        Ok(())
    }

    fn welcome(&mut self, connection: Connection, ticket: u64) -> Result<(), String> {
        let known = self.visitors().iter().find(|visitor| visitor.ticket == ticket).cloned();
        if self.removed.contains(&ticket) {
            return Err("the host has removed you".into());
        } else if known.is_none() && self.is_locked {
            return Err("the host is letting no new guests in".into());
        } else if known.is_none() && self.visitors().len() >= limits::GUESTS {
            return Err(format!("the game has {} guests, which is the most that it can", limits::GUESTS));
        }
        // The others must be sent what this guest finds in the recording.
        self.send_entries();
        let so_far = self.recording.so_far();
        if so_far.len() > limits::SHARED_RECORDING {
            return Err(format!("the game so far is over {} MB, too much to send", limits::SHARED_RECORDING >> 20));
        }
        if let Some(earlier) = self.places.admit(ticket, connection) {
            self.peers.remove(&earlier);
            self.commands.push(NetCommand::Close(earlier));
        }
        self.news.extend(known.filter(|it| it.connection.is_none()).and_then(|it| it.number).map(HostNews::Returned));
        self.peers.insert(connection, Peer::default());
        let welcome = ToGuest::Welcome { length: so_far.len() as u64, keys_name: self.keys_name.clone() };
        let messages = [welcome].into_iter().chain(so_far.chunks(PART).map(|part| ToGuest::Part(part.into())));
        self.commands.extend(messages.map(|message| NetCommand::Send(connection, wire::encode(&message))));
        Ok(())
    }

    /// Ends a connection and frees its guest's place. The guest is told the `reason`, if there is one.
    fn dismiss(&mut self, connection: Connection, reason: Option<String>) {
        let ticket = self.places.at(connection).map(|visitor| visitor.ticket);
        self.news.extend(ticket.and_then(|ticket| self.places.remove(ticket)?.number).map(HostNews::Left));
        self.peers.remove(&connection);
        self.commands.extend(reason.map(|it| NetCommand::Send(connection, wire::encode(&ToGuest::Refusal(it)))));
        self.commands.push(NetCommand::Close(connection));
    }

    fn send_entries(&mut self) {
        for entry in self.recording.take_entries() {
            self.cycles += u64::from(matches!(entry, Entry::Cycle(_)));
            for (connection, peer) in &mut self.peers {
                let message = match &entry {
                    Entry::Cycle(input) => ToGuest::Cycle(peer.report(input)),
                    // A guest's own recording gets these from its own game.
                    Entry::Checkpoint(_) | Entry::End => continue,
                    other => ToGuest::Entry(other.to_bytes()),
                };
                self.commands.push(NetCommand::Send(*connection, wire::encode(&message)));
            }
        }
    }
}

impl Peer {
    /// Takes in an input while the `next` cycle is to come.
    fn add(&mut self, mut sent: Sent, next: u64, now: u64) {
        let early = (i128::from(sent.cycle) - i128::from(next)).clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        if self.arrival.is_none_or(|other| early < other.early) {
            self.arrival = Some(Arrival { serial: self.inputs.count(), early });
        }
        sent.cycle = sent.cycle.min(next + LONGEST_WAIT);
        self.inputs.push(sent);
        // Presses of one action go in at one a cycle, and so could pile up without end.
        self.inputs.skip_to(self.inputs.count().saturating_sub(BURST_SECONDS * CYCLES_PER_SECOND));
        self.last_input_at = now;
    }

    fn take(&mut self, cycle: u64, now: u64) -> (PlayerInput, String) {
        if now >= self.last_input_at + RELEASE_MS {
            self.inputs.release();
        }
        self.inputs.take(cycle)
    }

    /// The message for a cycle that has run with `input`.
    fn report(&mut self, input: &Input) -> Cycle {
        let before = std::mem::replace(&mut self.last_players, input.players.clone());
        let changed =
            |(place, player): (usize, &PlayerInput)| (before.get(place) != Some(player)).then(|| player.clone());
        let players = input.players.iter().enumerate().map(changed).collect();
        let (used, arrival) = (self.inputs.used(), self.arrival.take());
        Cycle { elapsed: input.elapsed, typed: input.typed.clone(), players, used, arrival }
    }
}

/// A guest's `input` with only what a player at this machine could have done in a cycle of `elapsed` milliseconds.
fn checked(input: PlayerInput, manifest: &Manifest, elapsed: u32) -> PlayerInput {
    let actions = || manifest.keys.keys();
    let press = |action: &String| input.presses.iter().find(|press| press.action == *action);
    let tilt = |action: &String| input.tilts.iter().find(|(tilted, tilt)| tilted == action && *tilt <= FULL_TILT);
    let within = |part: i16, side: f64| f64::from(part).clamp(0.0, side) as i16;
    PlayerInput {
        number: input.number,
        held: actions().filter(|action| input.held.contains(action)).cloned().collect(),
        presses: actions().filter_map(press).map(|it| Press { ago: it.ago.min(elapsed), ..it.clone() }).collect(),
        pointer: input.pointer.map(|[x, y]| [within(x, manifest.space.width), within(y, manifest.space.height)]),
        tilts: actions().filter_map(tilt).cloned().collect(),
    }
}
