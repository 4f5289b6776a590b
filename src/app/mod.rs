//! What the window shows and how it answers the player, apart from any platform.
//!
//! A shell hands [`App::update`] each [`ShellEvent`], and carries out the [`ShellCommand`]s that come back. The app
//! starts no thread, opens no file or device, and is told the time, so its tests need no window.

mod capture;
mod catalog;
mod commands;
mod console;
mod context;
mod continuing;
mod events;
mod game;
mod gif_buffer;
mod guest;
mod home;
mod input_queue;
mod inspector;
mod menu;
mod overlay;
mod picture;
mod playhead;
mod preferences;
#[cfg(test)]
mod tests;
mod timing;
mod tool_keys;
#[cfg(any(test, not(desktop)))]
mod touch;

use std::time::Instant;

pub use self::capture::Capture;
#[cfg(desktop)]
pub use self::catalog::SavedPlay;
pub use self::catalog::{Catalog, CatalogGame, CatalogMod, ModdedGame, RecentGame, ReplayLink, ScoreTable};
pub use self::commands::{
    ArcadeCommand, Daily, Destination, GameChoice, HomePage, PlatformCommand, ShellCommand, Start, ViewSize,
    WindowCommand,
};
pub use self::context::{AppSetup, Standalone};
use self::context::{Context, ShellState};
use self::continuing::ContinuingScreen;
pub use self::events::{Invitation, KeyPress, LeftGame, LoadedGame, LoadedRecording, Modifiers, ShellEvent};
use self::game::GameScreen;
use self::guest::GuestScreen;
use self::home::HomeScreen;
use self::overlay::Tone;
pub use self::picture::Picture;
pub use self::preferences::SettingChange;
pub use self::tool_keys::ChordKey;
#[cfg(any(test, not(desktop)))]
pub use self::touch::TouchButtons;
use crate::audio::Bank;

/// All that the window shows.
pub struct App {
    context: Context,
    screen: Screen,
}

enum Screen {
    /// The shell has yet to load anything.
    Empty,
    /// The games to choose from.
    Home(Box<HomeScreen>),
    /// A game that was left, on its way back.
    Continuing(Box<ContinuingScreen>),
    /// A game being played, or a recording being watched.
    Game(Box<GameScreen>),
    /// A game that another machine hosts.
    Guest(Box<GuestScreen>),
}

impl App {
    /// An app that shows nothing until the shell loads something.
    pub fn new(setup: AppSetup) -> Self {
        Self { context: Context::new(setup), screen: Screen::Empty }
    }

    /// Answers an event that happened `at`, and returns what the shell must do, in order.
    pub fn update(&mut self, event: ShellEvent, at: Instant) -> Vec<ShellCommand> {
        let context = &mut self.context;
        context.observe(&event, at);
        let is_tick = matches!(event, ShellEvent::Tick { .. });
        match (event, &mut self.screen) {
            (ShellEvent::Report(Ok(news)), _) => context.announce(&news, Tone::Good),
            (ShellEvent::Report(Err(trouble)), _) => context.announce(&trouble, Tone::Bad),
            (ShellEvent::Remark(remark), _) => context.announce(&remark, Tone::Plain),
            (ShellEvent::Warning(warning), _) => context.warn(&warning),
            (ShellEvent::HomeLoaded(catalog), _) => {
                self.screen = Screen::Home(Box::new(HomeScreen::new(*catalog, context)))
            }
            (ShellEvent::GameLoaded(mut game), _) => {
                self.screen = match game.left.take() {
                    Some(left) => Screen::Continuing(Box::new(ContinuingScreen::new(*game, left, context))),
                    None => Screen::Game(Box::new(GameScreen::play(*game, context))),
                }
            }
            (ShellEvent::RecordingLoaded(recording), _) => {
                self.screen = Screen::Game(Box::new(GameScreen::watch(*recording, context)));
            }
            (ShellEvent::Joining, _) => self.screen = Screen::Guest(Box::new(GuestScreen::new(context))),
            (ShellEvent::Closing, screen) => {
                match std::mem::replace(screen, Screen::Empty) {
                    Screen::Game(game) => game.close(context),
                    Screen::Guest(guest) => guest.close(context),
                    _ => {}
                }
                context.notices.clear();
            }
            (event, Screen::Game(game)) => game.update(event, context),
            (event, Screen::Guest(guest)) => guest.update(event, context),
            (event, Screen::Home(home)) => home.update(event, context),
            (event, Screen::Continuing(continuing)) => continuing.update(event, context),
            (_, Screen::Empty) => {}
        }
        self.screen = match std::mem::replace(&mut self.screen, Screen::Empty) {
            Screen::Continuing(it) if it.has_arrived() => Screen::Game(Box::new(it.into_game(context))),
            other => other,
        };
        if let Some(state) = self.shell_state() {
            self.context.sync(state);
        }
        if is_tick {
            self.paint();
        }
        self.context.take_commands()
    }

    /// When the next [`ShellEvent::Tick`] has work to do. With None, that depends on an event, but notices still
    /// need a few ticks a second to fade.
    pub fn next_tick(&self) -> Option<Instant> {
        match &self.screen {
            Screen::Home(home) => home.next_tick(),
            Screen::Continuing(_) => Some(self.context.now),
            Screen::Game(game) => game.next_tick(&self.context),
            Screen::Guest(guest) => guest.next_tick(&self.context),
            Screen::Empty => None,
        }
    }

    /// The sounds that [`ShellCommand::PlayCues`] names.
    pub fn sounds(&self) -> &Bank {
        &self.context.sounds
    }

    /// What a page knows of its browser, to change.
    #[cfg(any(test, not(desktop)))]
    pub fn browser(&mut self) -> &mut context::Browser {
        &mut self.context.browser
    }

    /// What a touch screen needs round the picture now.
    #[cfg(any(test, not(desktop)))]
    pub fn touch_buttons(&self) -> TouchButtons {
        match &self.screen {
            Screen::Game(game) => game.touch_buttons(),
            Screen::Guest(guest) => guest.touch_buttons(),
            _ => TouchButtons::default(),
        }
    }

    /// Whether `key` does something here, and so is not left to the browser.
    #[cfg(any(test, not(desktop)))]
    pub fn has_use_for(&self, key: &KeyPress) -> bool {
        match &self.screen {
            Screen::Game(game) => game.has_use_for(key, &self.context),
            Screen::Guest(guest) => guest.has_use_for(key, &self.context),
            _ => key.name == "escape",
        }
    }

    fn shell_state(&self) -> Option<ShellState> {
        match &self.screen {
            Screen::Home(home) => Some(home.shell_state(&self.context)),
            Screen::Continuing(continuing) => Some(continuing.shell_state(&self.context)),
            Screen::Game(game) => Some(game.shell_state(&self.context)),
            Screen::Guest(guest) => Some(guest.shell_state(&self.context)),
            Screen::Empty => None,
        }
    }

    fn paint(&mut self) {
        let Some(mut overlay) = self.context.overlay() else { return };
        match &self.screen {
            Screen::Home(home) => home.draw(&mut overlay, &self.context),
            Screen::Continuing(continuing) => continuing.draw(&mut overlay),
            Screen::Game(game) => game.draw(&mut overlay, &self.context),
            Screen::Guest(guest) => guest.draw(&mut overlay, &self.context),
            Screen::Empty => {}
        }
        self.context.paint(overlay);
    }
}
