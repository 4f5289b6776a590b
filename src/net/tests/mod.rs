//! A host and its guests over a simulated network.

mod bad_input;
mod links;
mod playing;
mod troubles;

use std::sync::Arc;

use super::simulated::{Conditions, SimulatedPlay};
use super::*;
use crate::model::display::Figure;
use crate::model::sources::{Folder, Sources};
use crate::simulation::{Recording, Replay, Setup, Timeline};

const GAME: &str = r#"return {
  title = "Probe", size = { 400, 300 }, start = "play", players = 3,
  keys = { fire = "space", left = "left", next = "n" },
  coins = { play = function() end },
}"#;

/// Counts each player's presses, and draws the counts. A press is also printed, heard and stirred into the generator.
const PROBE: &str = r#"return {
  resident = true,
  init = function(self) self.presses, self.held, self.luck = { 0, 0, 0 }, { 0, 0, 0 }, 0 end,
  tick = function(self, _, fleets)
    for _, n in ipairs(input.players()) do
      if input.player(n).pressed("fire") then
        self.presses[n], self.luck = self.presses[n] + 1, math.random(1000)
        print(n .. " fires")
        sound.play("shot")
      end
      self.held[n] = input.player(n).down("left") and 1 or 0
    end
    if input.pressed("next") then fleets:insert_coin("play") end
  end,
  draw = function(self, screen)
    screen:text("fired " .. table.concat(self.presses, " "), vec(0, 0))
    screen:text("held " .. table.concat(self.held, " "), vec(0, 20))
    screen:text("here " .. table.concat(input.players(), " "), vec(0, 40))
  end,
}"#;

const FAR: Conditions = Conditions { round_trip: 150, jitter: 30, seed: 1 };

/// The probe's game, with `files` added to it or in place of its own.
fn sources(files: &[(&str, &str)]) -> Sources {
    let own =
        [("game.lua", GAME), ("probe.lua", PROBE), ("sounds/shot.toml", "seconds = 0.1\n[[layer]]\nnotes = ['a4']")];
    let files = own.into_iter().chain(files.iter().copied());
    let files = files.map(|(path, text)| (path.to_owned(), Ok(text.as_bytes().into()))).collect();
    Sources { folders: vec![Folder { label: "probe".into(), files }] }
}

/// A game with `files`, two seconds after so many `guests` have asked to join it.
fn playing(files: &[(&str, &str)], guests: usize, conditions: Conditions) -> SimulatedPlay {
    let mut play = SimulatedPlay::of(Setup { sources: sources(files), ..Setup::default() }, conditions);
    for _ in 0..guests {
        play.add_guest();
        play.wait(6);
    }
    play.wait(120);
    assert_eq!(play.take_errors(), [""; 0]);
    play
}

impl SimulatedPlay {
    fn wait(&mut self, ticks: u64) {
        (0..ticks).for_each(|_| self.tick());
    }

    /// Has the host's player, or the guest at one less than `who`, hold `actions` from now on.
    fn hold(&mut self, who: usize, actions: &[&str]) {
        self.keys[who][0] = actions.iter().map(|action| (*action).to_owned()).collect();
    }

    fn tap(&mut self, who: usize, action: &str) {
        self.hold(who, &[action]);
        self.tick();
        self.hold(who, &[]);
        self.tick();
    }

    /// Whether the host, or the guest at one less than `who`, has `text` on its screen.
    fn shows(&self, who: usize, text: &str) -> bool {
        let guest = who.checked_sub(1).map(|index| &self.machines[index].shown.as_ref().unwrap().display);
        let list = guest.unwrap_or(self.timeline.simulation().display());
        list.items.iter().any(|item| matches!(&item.figure, Figure::Text { text: it, .. } if list.text_of(it) == text))
    }

    /// Breaks the connection of the guest at `index`, and loses all that is on its way.
    fn cut(&mut self, index: usize) {
        let (now, machine) = (self.now(), &mut self.machines[index]);
        let Some(connection) = machine.connection.take() else { return };
        machine.inward.0 = [(now, NetEvent::Closed(0, "the connection was lost".into()))].into();
        machine.outward.0 = [(now, NetEvent::Closed(connection, String::new()))].into();
    }

    fn status(&self, index: usize) -> Status {
        match self.machines[index].guest.stage() {
            Stage::Following { status, .. } => status,
            other => panic!("the guest is not in the game: {other:?}"),
        }
    }

    fn confirmed(&mut self, index: usize) -> &mut Timeline {
        self.machines[index].guest.timeline.as_mut().unwrap()
    }

    /// Pauses the game, and checks that every guest then has the host's, and a recording that leads to it.
    fn assert_agreed(&mut self) {
        let pace = std::mem::replace(&mut self.pace, Pace::Paused);
        self.wait(90);
        self.timeline.flush();
        let sum = self.timeline.simulation().checksum();
        assert_eq!(verified(&self.recording.so_far()), sum);
        for index in 0..self.machines.len() {
            self.confirmed(index).flush();
            assert_eq!(self.confirmed(index).simulation().checksum(), sum);
            assert_eq!(verified(&self.machines[index].recordings.last().unwrap().bytes()), sum);
        }
        self.pace = pace;
    }
}

/// Plays a recording from its start, and returns the checksum at its end.
fn verified(bytes: &[u8]) -> u64 {
    let (mut replay, mut timeline) = Replay::start(Arc::new(Recording::read(bytes).unwrap()), Default::default());
    replay.seek(&mut timeline, u64::MAX, None);
    assert_eq!(replay.divergence(), None);
    timeline.simulation().checksum()
}
