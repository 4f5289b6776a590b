//! `flyers play`: a game, and everything that can stop it, change it or take it back.

mod captures;
mod controls;
mod game;
mod player;
mod reel;
mod rewind;
mod scripts;
mod shelf;
#[cfg(test)]
mod tests;
mod worker;

use std::time::Instant;

use self::captures::Captures;
use self::game::{Game, Launch};
use self::player::Player;
use self::rewind::{Playback, Rewinding};
use self::shelf::Shelf;
use super::PlayOptions;
use super::desk::Desk;
use super::keyboard::Keyboard;
use super::menu::Menu;
use super::overlay::{ErrorPanel, MenuFacts, Sheet, Sign, draw_inspector, draw_menu};
use super::stage::Show;
use super::timing::{Pacer, Stopwatch};
use crate::desktop::{Event, Link};
use crate::model::manifest::Manifest;

/// The speed of slow motion.
const SLOW: f64 = 0.25;

/// A game being played.
pub struct Play {
    desk: Desk,
    player: Player,
    shelf: Shelf,
    game: Game,
    keyboard: Keyboard,
    stopwatch: Stopwatch,
    pacer: Pacer,
    captures: Captures,
    menu: Option<Menu>,
    errors: ErrorPanel,
    /// How many times errors had happened when that was last shown.
    error_count: u64,
    rewinding: Option<Rewinding>,
    playback: Option<Playback>,
    frozen: bool,
    slow: bool,
    /// Whether another window has the focus.
    away: bool,
}

impl Play {
    /// Opens the game, and asks for its window.
    pub fn start(options: PlayOptions, link: &Link) -> Self {
        let PlayOptions { folders, coin, seed, record, look } = options;
        let (player, mut desk) = Player::arrive(link, look);
        let game = Game::open(&folders, Launch { coin, seed, record }, player.home.as_ref(), &mut desk);
        let mut play = Self {
            desk,
            player,
            shelf: Shelf::new(folders),
            game,
            keyboard: Keyboard::default(),
            stopwatch: Stopwatch::default(),
            pacer: Pacer::default(),
            captures: Captures::default(),
            menu: None,
            errors: ErrorPanel::default(),
            error_count: 0,
            rewinding: None,
            playback: None,
            frozen: false,
            slow: false,
            away: false,
        };
        play.after_jump();
        play.load_sounds();
        play
    }

    fn manifest(&self) -> &Manifest {
        self.game.session.simulation().manifest()
    }

    /// Whether a rewound game waits for a fix.
    fn is_waiting(&self) -> bool {
        self.playback.is_some_and(|playback| playback.waiting)
    }

    /// Whether the game is stopped for some reason other than the focus.
    fn is_held(&self) -> bool {
        self.menu.is_some() || self.errors.is_open() || self.rewinding.is_some() || self.frozen || self.is_waiting()
    }

    /// Whether the loss of focus stops the game. It always stops a playback, which is there to be watched.
    fn is_left(&self) -> bool {
        self.away && (self.manifest().pause_on_blur || self.playback.is_some())
    }

    /// Starts or stops the time and the sound as of `at`, and says whether the game is running.
    fn settle(&mut self, at: Instant) -> bool {
        let running = self.desk.window.is_some() && !self.is_held() && !self.is_left();
        self.stopwatch.set_running(running, at);
        self.desk.speaker().inspect(|speaker| speaker.set_paused(!running));
        if !running {
            self.pacer.rest();
        }
        running
    }

    fn cycle(&mut self) {
        let session = &mut self.game.session;
        let input = self.keyboard.take(self.stopwatch.read(Instant::now()), &session.simulation().manifest().keys);
        session.cycle(input);
        self.desk.follow(session.simulation_mut());
        self.captures.reel.add(self.desk.scene());
        self.check_playback();
        self.collect_news();
    }

    /// Shows a game that does not follow from what was on screen.
    fn after_jump(&mut self) {
        self.errors.close();
        self.keyboard.discard(self.stopwatch.read(Instant::now()));
        self.desk.cut_to(self.game.session.simulation_mut());
        self.collect_news();
    }

    fn sign(&self) -> Option<Sign> {
        let frozen = self.frozen.then(|| Sign::Frozen(self.game.session.simulation().frame()));
        let left = (self.is_left() && !self.is_waiting()).then_some(Sign::Away);
        frozen.or(left).or(self.playback_sign()).or(self.slow.then_some(Sign::Slow))
    }
}

impl Show for Play {
    fn desk(&mut self) -> &mut Desk {
        &mut self.desk
    }

    fn hear(&mut self, event: Event, at: Instant) {
        match event {
            Event::Down(key) => self.press(&key, at),
            Event::Up(key) => self.keyboard.release(key),
            Event::Click(pixel) => self.click(pixel),
            Event::Focus(focused) => {
                self.away = !focused;
                if self.away {
                    self.keyboard.release_all();
                }
            }
            _ => {}
        }
        self.settle(at);
    }

    /// It does one thing at a time, so that keys which come during a reload are heard before a cycle takes the time.
    fn work(&mut self, now: Instant) -> Option<Instant> {
        if self.rewinding.is_some() {
            self.continue_rewind();
        } else if let Some(sources) = self.game.watcher.poll() {
            self.reload(sources);
        } else if self.settle(now) && self.pacer.take(now, if self.slow { SLOW } else { 1.0 }) {
            self.cycle();
        }
        let running = self.settle(Instant::now());
        self.pacer.next().or((running || self.rewinding.is_some()).then_some(now))
    }

    fn draw(&self, sheet: &mut Sheet) {
        let simulation = self.game.session.simulation();
        if let Some(menu) = &self.menu {
            let file = self.player.home.as_ref().map(|home| home.path().join("settings.toml").display().to_string());
            let (manifest, games, settings) = (simulation.manifest(), self.shelf.names(), &self.desk.settings);
            let (mods, settings_file) = (self.game.mods.as_str(), file.as_deref());
            return draw_menu(sheet, menu, &MenuFacts { manifest, mods, games, settings, settings_file });
        }
        draw_inspector(sheet, &self.desk.inspector, self.desk.scene());
        if let Some(sign) = self.rewinding_sign() {
            sign.draw(sheet, true);
        } else if self.errors.is_open() {
            let hints = [("", "save a fix to resume"), ("Enter", "play on"), ("F6", "rewind"), ("F5", "restart")];
            let hints = &hints[..if simulation.manifest().tool_keys { 4 } else { 2 }];
            self.errors.draw(sheet, simulation.errors(), &self.game.recording_note().unwrap_or_default(), hints);
        } else if let Some(sign) = self.sign() {
            sign.draw(sheet, self.playback.is_some());
        }
    }

    fn finish(mut self) {
        self.game.close(&mut self.desk);
        self.player.leave();
        self.captures.finish();
    }
}
