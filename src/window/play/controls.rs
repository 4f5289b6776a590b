//! Who gets each key: a tool, the overlay in front, or the game. Only one does, so none leaks through.

use std::time::Instant;

use super::Play;
use super::game::{Game, Launch};
use crate::desktop::Key;
use crate::model::display::Point;
use crate::window::keyboard::actions_of;
use crate::window::menu::{Choice, Menu, Move, Switch};
use crate::window::overlay::{Notices, Tone, menu_row_at};
use crate::window::timing::CYCLE;

impl Play {
    /// Answers a key or a button that went down `at`.
    pub(super) fn press(&mut self, key: &Key, at: Instant) {
        let is_function_key = key.name.strip_prefix('f').is_some_and(|number| !number.is_empty());
        let opens_menu = matches!(key.name, "escape" | "pad_start");
        let confirms = matches!(key.name, "enter" | "num_enter" | "pad_south");
        if is_function_key {
            self.function_key(key);
        } else if let Some(menu) = &mut self.menu {
            if let Some(choice) = Move::of(key.name, key.repeat).and_then(|step| menu.apply(step)) {
                self.choose(choice);
            }
        } else if key.repeat {
            // Outside a menu, a key that is held has said all that it has to say.
        } else if self.rewinding.is_some() {
            self.rewinding.take_if(|_| opens_menu);
        } else if opens_menu {
            self.menu = Some(Menu::new(self.shelf.others(), !self.manifest().tool_keys));
        } else if self.errors.is_open() {
            match key.name {
                _ if confirms => self.errors.close(),
                "tab" | "pad_right" => self.errors.leaf(true),
                "pad_left" => self.errors.leaf(false),
                _ => {}
            }
        } else if confirms && self.is_waiting() {
            self.start_playback();
        } else {
            self.game_key(key, at);
        }
    }

    /// Answers a click at a pixel of the window.
    pub(super) fn click(&mut self, pixel: Point) {
        match (&mut self.menu, self.desk.window) {
            (Some(menu), Some(window)) => {
                if let Some(choice) = menu_row_at(window, menu, pixel).and_then(|row| menu.pick(row)) {
                    self.choose(choice);
                }
            }
            _ => self.desk.inspect_at(self.game.session.simulation_mut(), pixel),
        }
    }

    fn game_key(&mut self, key: &Key, at: Instant) {
        if self.playback.is_some() {
            // A key that the game does not bind, such as Alt on the way to an editor, takes nothing over.
            if actions_of(key.name, &self.manifest().keys).next().is_none() {
                return;
            }
            self.game.session.take_over();
            self.playback = None;
        }
        self.keyboard.press(key.name, &key.text, self.stopwatch.read(at));
    }

    fn function_key(&mut self, key: &Key) {
        let home = self.player.home.as_ref();
        match key.name {
            // Holding F3 keeps stepping, but not past an error.
            _ if key.repeat && (key.name != "f3" || self.errors.is_open()) => {}
            "f1" => self.desk.inspector.toggle(self.game.session.simulation_mut()),
            "f2" | "f3" | "f4" | "f5" | "f6" => self.tool_key(key.name),
            "f7" => self.captures.gif(home, &self.game.name, &mut self.desk),
            "f8" => {
                self.choose(Choice::Flip(Switch::Mute));
                let state = if self.desk.settings.mute { "sound off" } else { "sound on" };
                self.desk.notices.replace("mute", state, Tone::Plain);
            }
            "f11" => self.choose(Choice::Flip(Switch::Fullscreen)),
            "f12" => self.captures.screenshot(home, &self.game.name, &mut self.desk),
            _ => {}
        }
    }

    fn tool_key(&mut self, name: &str) {
        if !self.manifest().tool_keys {
            return self.desk.notices.add("this game switches off F2 to F6; Esc opens the menu", Tone::Plain);
        }
        if self.rewinding.is_some() && name != "f6" {
            return;
        }
        self.menu = None;
        match name {
            "f2" if self.is_waiting() => self.start_playback(),
            "f2" => self.frozen = !self.frozen,
            "f3" => {
                self.frozen = true;
                self.start_playback();
                self.errors.close();
                self.stopwatch.add(CYCLE);
                self.cycle();
            }
            "f4" => self.slow = !self.slow,
            "f5" => self.choose(Choice::Restart),
            _ => self.begin_rewind(),
        }
    }

    fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Resume => self.menu = None,
            Choice::Restart => {
                self.game.session.restart();
                self.begin_afresh();
            }
            Choice::Play(place) => self.change_game(place),
            Choice::Quit => self.desk.closing = true,
            Choice::Volume(steps) => self.player.turn_volume(&mut self.desk, steps),
            Choice::Flip(switch) => self.player.switch(&mut self.desk, switch, None),
            Choice::Set(switch, on) => self.player.switch(&mut self.desk, switch, Some(on)),
        }
    }

    fn change_game(&mut self, place: usize) {
        match self.shelf.folders(place) {
            Ok(folders) => {
                self.desk.notices = Notices::default();
                self.game.close(&mut self.desk);
                self.game = Game::open(&folders, Launch::default(), self.player.home.as_ref(), &mut self.desk);
                self.shelf.current = place;
                self.captures.reel = Default::default();
                self.slow = false;
                self.begin_afresh();
                self.load_sounds();
            }
            Err(why) => self.desk.announce(&why, Tone::Bad),
        }
    }

    fn begin_afresh(&mut self) {
        (self.menu, self.playback, self.frozen) = (None, None, false);
        self.after_jump();
    }
}
