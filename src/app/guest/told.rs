//! Tells a guest who they are, what the host has changed, and how late their keys act, each once.

use crate::app::context::Context;
use crate::app::overlay::Tone;
use crate::app::timing::CYCLE;
use crate::simulation::{Mark, Timeline};

/// A delay of more cycles than this is one that the player should know the reason for.
const NOTICEABLE_DELAY: u64 = 3;

/// What the player has been told.
#[derive(Default)]
pub struct Told {
    /// The player that this machine last controlled, and whether that has been said since it last joined.
    player: Option<u8>,
    knows_player: bool,
    /// The first cycle whose reloads have yet to be told of.
    next_reload: Option<u64>,
    /// The last delay that was told of. It is told again if it doubles.
    delay: u64,
}

impl Told {
    /// Notes that the guest is joining, perhaps not for the first time.
    pub fn note_joining(&mut self) {
        (self.knows_player, self.next_reload) = (false, None);
    }

    /// Tells whatever is new for a guest who controls `player` in the game on `timeline`, after `delay` cycles.
    pub fn follow(&mut self, player: Option<u8>, delay: u64, timeline: &Timeline, context: &mut Context) {
        if let Some(number) = player.filter(|_| !self.knows_player || self.player != player) {
            let message = match timeline.simulation().manifest().players {
                1 => "everyone has the same controls in this game".into(),
                _ => format!("you are player {number}{}", if self.player == player { " again" } else { "" }),
            };
            context.announce(&message, Tone::Good);
            (self.player, self.knows_player) = (player, true);
        }
        // A rewind takes the count of cycles back.
        let next = timeline.simulation().frame() + 1;
        let from = self.next_reload.map_or(next, |from| from.min(next));
        let reloaded = timeline.listeners.marks.since(from).any(|(_, mark)| mark == Mark::Reload);
        if reloaded {
            context.notices.replace("reload", "the host has changed the game", Tone::Good);
        }
        self.next_reload = Some(if reloaded { next } else { from });
        if delay > NOTICEABLE_DELAY.max(2 * self.delay) && player.is_some() {
            let late = (CYCLE * delay as u32).as_millis().next_multiple_of(10);
            let message = format!("this game is heavy for this machine, so your keys act {late} ms late");
            context.log(&message);
            context.notices.replace("delay", &message, Tone::Caution);
            self.delay = delay;
        }
    }
}
