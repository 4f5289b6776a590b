//! What the screen does only for a game that others can join.

use crate::app::context::Context;
use crate::app::overlay::Tone;
use crate::app::playhead::Playhead;
use crate::app::{Invitation, PlatformCommand};
use crate::model::input::Input;
use crate::model::keys::{Bindings, player_action};
use crate::model::manifest::Manifest;
use crate::net::{Host, HostNews, NetEvent, Pace};
use crate::simulation::{LiveRecording, Timeline};

/// The host's end of an online game.
pub struct Hosting {
    /// It knows the guests.
    pub host: Host,
    /// What friends need to join.
    pub invitation: Invitation,
}

impl Hosting {
    /// Hosts the game on `timeline`, which is being written to `recording`.
    pub fn new(invitation: Invitation, recording: LiveRecording, timeline: &Timeline, keys_name: &str) -> Self {
        Self { host: Host::new(recording, timeline.listeners.cycles(), keys_name.into()), invitation }
    }

    /// The host's `own` keys, with the game's usual ones for every other player, since each is first on their own
    /// machine. The game's prompts then name those.
    pub fn with_guests_keys(mut own: Bindings, manifest: &Manifest) -> Bindings {
        for player in 2..=manifest.players {
            own.extend(
                manifest.default_keys.iter().map(|(action, keys)| (player_action(player, action), keys.clone())),
            );
        }
        own
    }

    /// Answers something that happened to a guest's connection.
    pub fn hear(&mut self, event: NetEvent, context: &Context) {
        self.host.hear(event, context.milliseconds());
    }

    /// This machine's `input` for the next cycle, with the guests'.
    pub fn gather(&mut self, input: Input, playhead: &Playhead, context: &Context) -> Input {
        self.host.gather(input, playhead.simulation().manifest(), context.milliseconds())
    }

    /// Tells the guests what has happened in a game that may be `running` or have `failed`, and the host of them.
    pub fn follow(&mut self, playhead: &Playhead, running: bool, failed: bool, context: &mut Context) {
        let pace = match running {
            _ if failed => Pace::Failed,
            true if playhead.takes_keys() && playhead.speed == 1.0 && !playhead.is_playing_back() => Pace::Live,
            true if playhead.takes_keys() => Pace::Steered,
            _ => Pace::Paused,
        };
        self.host.publish(pace, playhead.simulation().manifest().players, context.milliseconds());
        self.pass_on(context);
    }

    /// Ends the game for the guests.
    pub fn close(&mut self, context: &mut Context) {
        self.host.close();
        self.host.news.clear();
        self.pass_on(context);
    }

    fn pass_on(&mut self, context: &mut Context) {
        self.host.commands.drain(..).for_each(|command| context.send(PlatformCommand::Net(command)));
        for news in self.host.news.drain(..) {
            let (message, tone) = match news {
                HostNews::Joined(number) => (format!("player {number} has joined"), Tone::Good),
                HostNews::Dropped(number) => (format!("player {number} is cut off, and may come back"), Tone::Caution),
                HostNews::Returned(number) => (format!("player {number} is back"), Tone::Good),
                HostNews::Left(number) => (format!("player {number} has left"), Tone::Plain),
                HostNews::Refused(reason) => (format!("a guest was told: {reason}"), Tone::Caution),
            };
            context.announce(&message, tone);
        }
    }
}
