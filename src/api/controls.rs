//! What the players are doing, as the inputs of all the cycles so far add up to it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::geometry::Vec2;
use crate::model::input::{FULL_TILT, Input, PlayerInput};
use crate::model::limits::PLAYERS;

/// Who is here, their actions and mice, and the time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Controls {
    /// Milliseconds of play.
    pub now: u64,
    /// What was typed for this cycle.
    pub typed: String,
    /// The numbers of the players who are here, in order.
    pub here: Vec<u8>,
    /// First anyone's, and then each player's by number.
    actions: [Actions; PLAYERS as usize + 1],
}

/// The actions and the mouse of one player, or of all of them taken together.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Actions {
    /// Those that are down.
    pub down: Vec<String>,
    /// Those that began in this cycle.
    pub pressed: Vec<String>,
    /// Those that ended in it.
    pub released: Vec<String>,
    /// When each last began.
    pub pressed_at: BTreeMap<String, u64>,
    /// Where the mouse is in a view, and whose view that is.
    pub pointer: Option<(Vec2, u8)>,
    tilts: Vec<(String, u8)>,
}

impl Default for Controls {
    fn default() -> Self {
        Self { now: 0, typed: String::new(), here: vec![1], actions: Default::default() }
    }
}

impl Controls {
    /// Begins a cycle. A player who has left lets go of everything.
    pub fn advance(&mut self, input: &Input) {
        self.now += u64::from(input.elapsed);
        self.typed.clone_from(&input.typed);
        self.here.clear();
        let [anyone, players @ ..] = &mut self.actions;
        let (mut all, idle) = (PlayerInput::default(), PlayerInput::default());
        for (number, own) in (1..).zip(players.iter_mut()) {
            let Some(input) = input.players.iter().find(|player| player.number == number) else {
                own.advance(&idle, self.now);
                own.pointer = None;
                continue;
            };
            self.here.push(number);
            own.advance(input, self.now);
            let pointer = input.pointer.map(|[x, y]| (Vec2::new(x.into(), y.into()), number));
            if pointer.is_some() && pointer != own.pointer {
                (own.pointer, anyone.pointer) = (pointer, pointer);
            }
            all.held.extend_from_slice(&input.held);
            all.presses.extend_from_slice(&input.presses);
            all.tilts.extend_from_slice(&input.tilts);
        }
        for (action, tilt) in &mut all.tilts {
            *tilt = players.iter().map(|own| own.travel(action)).fold(0, u8::max);
        }
        anyone.advance(&all, self.now);
    }

    /// Those of `player`, or with none, of anyone.
    pub fn of(&self, player: Option<u8>) -> &Actions {
        &self.actions[usize::from(player.unwrap_or(0))]
    }

    /// Takes away this cycle's press of `action` by `player`, or by everyone, and says whether there was one.
    pub fn consume(&mut self, player: Option<u8>, action: &str) -> bool {
        let was_pressed = among(&self.of(player).pressed, action);
        let [anyone, players @ ..] = &mut self.actions;
        for (_, own) in (1..).zip(players.iter_mut()).filter(|(number, _)| player.is_none_or(|it| it == *number)) {
            own.pressed.retain(|known| known != action);
        }
        anyone.pressed.retain(|known| players.iter().any(|own| own.pressed.contains(known)));
        was_pressed
    }

    /// Drops what was typed, which belongs to one cycle alone.
    pub fn forget_typing(&mut self) {
        self.typed.clear();
    }
}

impl Actions {
    /// A tap counts as down for one cycle, so that no way of asking misses it.
    fn advance(&mut self, input: &PlayerInput, now: u64) {
        self.tilts.clone_from(&input.tilts);
        self.pressed = input.presses.iter().map(|press| press.action.clone()).collect();
        for press in &input.presses {
            self.pressed_at.insert(press.action.clone(), now.saturating_sub(press.ago.into()));
        }
        self.released = std::mem::replace(&mut self.down, [input.held.as_slice(), &self.pressed].concat());
        self.released.retain(|action| self.pressed.contains(action) || !input.held.contains(action));
    }

    /// How far `action` is worked, from 0 to 1.
    pub fn value(&self, action: &str) -> f64 {
        f64::from(self.travel(action)) / f64::from(FULL_TILT)
    }

    fn travel(&self, action: &str) -> u8 {
        match self.tilts.iter().find(|(tilted, _)| tilted == action) {
            Some((_, tilt)) => FULL_TILT.min(*tilt),
            None => FULL_TILT * u8::from(among(&self.down, action)),
        }
    }
}

/// Whether `action` is one of `actions`.
pub fn among(actions: &[String], action: &str) -> bool {
    actions.iter().any(|known| known == action)
}
