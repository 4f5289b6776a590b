//! The mode in which the menu is open.

use super::GameScreen;
use super::mode::Mode;
use crate::app::context::Context;
use crate::app::menu::{Choice, Menu, Move};
use crate::app::overlay::menu_row_at;
use crate::app::preferences::turned;
use crate::app::{Destination, GameChoice, KeyPress, SettingChange, ShellCommand};
use crate::disk::builtin;

impl GameScreen {
    pub(super) fn open_menu(&mut self) {
        let games = builtin::games();
        let others = (0..games.len()).filter(|place| games[*place] != self.choice.game).collect();
        self.mode.open_menu(Menu::new(others, !self.manifest().tool_keys));
    }

    pub(super) fn menu_key(&mut self, key: &KeyPress, context: &mut Context) {
        let Mode::Menu { menu, .. } = &mut self.mode else { return };
        let choice = match (key.name, context.window, context.pointer) {
            ("mouse_left", Some(window), Some(pixel)) => {
                menu_row_at(window, menu, pixel).and_then(|row| menu.pick(row))
            }
            _ => Move::of(key.name, key.repeat).and_then(|step| menu.apply(step)),
        };
        match choice {
            None => {}
            Some(Choice::Resume) => self.mode.close_menu(),
            Some(Choice::Restart) => self.restart(context),
            Some(Choice::Play(place)) => {
                let choice = GameChoice { game: builtin::games()[place].into(), ..GameChoice::default() };
                context.send(ShellCommand::Open(Destination::Game(choice)));
            }
            Some(Choice::Quit) => context.send(ShellCommand::Quit),
            Some(Choice::Volume(steps)) => {
                context.change_setting(SettingChange::Volume(turned(context.settings.volume, steps)));
            }
            Some(Choice::Flip(switch)) => context.flip(switch),
            Some(Choice::Set(switch, on)) => context.change_setting(SettingChange::Switch(switch, on)),
        }
    }
}
