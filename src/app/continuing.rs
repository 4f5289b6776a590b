//! The screen that brings back a game which was left, by playing its recording from the last coin.

use std::sync::Arc;
use std::time::Instant;

use super::context::{Context, ShellState};
use super::game::GameScreen;
use super::overlay::{Overlay, Sign, Tone};
use super::playhead::SLICE;
use super::{Destination, LeftGame, LoadedGame, PlatformCommand, ShellEvent, Start};
use crate::model::summary::Summary;
use crate::simulation::{Replay, Report, Timeline};

/// A game on its way back to where it was left.
pub struct ContinuingScreen {
    game: LoadedGame,
    summary: Summary,
    replay: Replay,
    timeline: Timeline,
    /// The position that it began at.
    from: u64,
    has_arrived: bool,
}

impl ContinuingScreen {
    /// Begins at the last coin of the game that was `left`.
    pub fn new(game: LoadedGame, LeftGame { recording, summary }: LeftGame, context: &mut Context) -> Self {
        let (replay, timeline) = Replay::start_at_last_coin(Arc::new(recording), context.monitor.clone());
        let summary = Summary { cycles: replay.length(), ..summary };
        context.picture.cut_to(timeline.simulation().display(), false);
        Self { game, summary, from: replay.position(&timeline), replay, timeline, has_arrived: false }
    }

    /// Answers an event.
    pub fn update(&mut self, event: ShellEvent, context: &mut Context) {
        match event {
            ShellEvent::Tick { .. } => {
                self.has_arrived = self.replay.seek(&mut self.timeline, u64::MAX, Some(Instant::now() + 2 * SLICE));
                // All of this was told when it first happened.
                self.timeline.listeners.report = Report::default();
            }
            ShellEvent::FilesChanged(sources) => self.game.setup.sources = sources,
            ShellEvent::KeyDown(key) if matches!(key.name, "escape" | "pad_east" | "mouse_left") && !key.repeat => {
                context.send(PlatformCommand::Open(Destination::Game(self.game.choice.clone(), Start::Afresh)));
            }
            _ => {}
        }
    }

    /// Whether the game is back where it was left.
    pub fn has_arrived(&self) -> bool {
        self.has_arrived
    }

    /// The screen on which the game goes on.
    pub fn into_game(self, context: &mut Context) -> GameScreen {
        if self.replay.divergence().is_some() {
            context.announce("this game did not come back exactly as it was left", Tone::Caution);
        }
        GameScreen::continued(self.game, self.summary, self.timeline, context)
    }

    /// How the window and the sound should be.
    pub fn shell_state(&self, context: &Context) -> ShellState {
        context.state_for(self.timeline.simulation().manifest(), &self.summary.title, "Flyers")
    }

    /// Draws how far it has come.
    pub fn draw(&self, overlay: &mut Overlay) {
        let (done, all) = (self.replay.position(&self.timeline) - self.from, self.replay.length() - self.from);
        Sign::Continuing(done as f32 / all.max(1) as f32).draw(overlay, false);
    }
}
