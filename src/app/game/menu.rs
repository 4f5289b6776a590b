//! The mode in which the menu is open.

use super::GameScreen;
use super::mode::Mode;
use crate::app::context::Context;
use crate::app::menu::{CHOOSE_HINTS, Cursor, Gesture, KeysPage, Outcome, Page, Row, SettingsPage, Shape};
use crate::app::overlay::{Overlay, draw_game_keys, draw_page, draw_tool_keys};
use crate::app::{Destination, GameChoice, HomePage, ShellCommand, ShellEvent};

/// The pause menu.
#[derive(Default)]
pub struct Menu {
    /// The place on the first page, which is kept while another is open.
    cursor: Cursor,
    open: Option<Subpage>,
}

enum Subpage {
    Settings(SettingsPage),
    Keys(Box<KeysPage>),
    /// Asks whether to end the game in progress.
    Confirm(Exit, Cursor),
}

enum Item {
    Keys,
    Settings,
    SaveRecording,
    Exit(Exit),
}

/// A way to end the game in progress.
#[derive(Clone)]
pub enum Exit {
    /// Insert this coin again.
    Restart,
    /// Show something else. The words say what.
    Open(Destination, &'static str),
    /// End the program.
    Quit,
}

impl Exit {
    fn label(&self) -> &'static str {
        match self {
            Self::Restart => "Restart",
            Self::Open(_, label) => label,
            Self::Quit => "Quit",
        }
    }

    /// The safe answer comes first, so that pressing Enter twice loses nothing.
    fn question(&self) -> Page<()> {
        let mut rows = vec![Row::back("Cancel"), Row::new(self.label(), ())];
        rows.iter_mut().for_each(|row| row.note = "The game in progress will be lost.".into());
        Page { title: "End this game?".into(), tag: "", shape: Shape::Question, rows, hints: CHOOSE_HINTS }
    }
}

impl GameScreen {
    pub(super) fn open_menu(&mut self, context: &mut Context) {
        // The menu asks before leaving only if the game is not over, which the store tells.
        self.save_store(context);
        self.mode.open_menu(Menu::default());
    }

    /// Ends the game, after asking if it is in progress.
    pub(super) fn ask_to_exit(&mut self, exit: Exit, context: &mut Context) {
        if !matches!(self.mode, Mode::Menu { .. }) && self.is_in_progress() {
            self.open_menu(context);
        }
        match (self.is_in_progress(), &mut self.mode) {
            (true, Mode::Menu { menu, .. }) => menu.open = Some(Subpage::Confirm(exit, Cursor::default())),
            _ => self.exit(exit, context),
        }
    }

    pub(super) fn menu_event(&mut self, event: &ShellEvent, context: &mut Context) {
        let first_page = self.first_page(context);
        let Mode::Menu { menu, .. } = &mut self.mode else { return };
        match &mut menu.open {
            None => match menu.cursor.update(first_page, event, context) {
                Some(Outcome::Back) => self.mode.close_menu(),
                Some(Outcome::Row(item, Gesture::Accept)) => match item {
                    Item::Keys => {
                        let page = KeysPage::new(&self.name, self.playhead.simulation().manifest());
                        menu.open = Some(Subpage::Keys(Box::new(page)));
                    }
                    Item::Settings => menu.open = Some(Subpage::Settings(SettingsPage::default())),
                    Item::SaveRecording => {
                        self.playhead.flush_recording();
                        context.send(ShellCommand::SaveRecording);
                    }
                    Item::Exit(exit) => self.ask_to_exit(exit, context),
                },
                _ => {}
            },
            Some(Subpage::Settings(page)) => {
                if !page.update(event, context) {
                    menu.open = None;
                }
            }
            Some(Subpage::Keys(page)) => {
                let (before, stays) = (page.rebound(), page.update(event, context));
                if page.rebound() != before {
                    self.playhead.rebind(page.rebound());
                }
                menu.open.take_if(|_| !stays);
            }
            Some(Subpage::Confirm(exit, cursor)) => match cursor.update(exit.question(), event, context) {
                Some(Outcome::Back) => menu.open = None,
                Some(Outcome::Row((), Gesture::Accept)) => {
                    let exit = exit.clone();
                    menu.open = None;
                    self.exit(exit, context);
                }
                _ => {}
            },
        }
    }

    pub(super) fn draw_menu(&self, menu: &Menu, overlay: &mut Overlay, context: &Context) {
        match &menu.open {
            None => {
                let [beside, beneath] = draw_page(overlay, &self.first_page(context), menu.cursor);
                draw_game_keys(overlay, beside, self.manifest());
                draw_tool_keys(overlay, beneath, self.manifest(), context.chord_key, |tool| self.allows(tool, context));
            }
            Some(Subpage::Settings(page)) => page.draw(overlay, context),
            Some(Subpage::Keys(page)) => page.draw(overlay),
            Some(Subpage::Confirm(exit, cursor)) => _ = draw_page(overlay, &exit.question(), *cursor),
        }
    }

    fn exit(&mut self, exit: Exit, context: &mut Context) {
        match exit {
            Exit::Restart => self.restart(context),
            Exit::Open(destination, _) => context.send(ShellCommand::Open(destination)),
            Exit::Quit => context.send(ShellCommand::Quit),
        }
    }

    fn first_page(&self, context: &Context) -> Page<Item> {
        let exit = |exit: Exit| Row::new(exit.label(), Item::Exit(exit));
        let title = Destination::Game(GameChoice { daily: None, ..self.choice.clone() });
        let mut rows = vec![
            Row::back("Resume"),
            exit(Exit::Restart),
            exit(Exit::Open(title, "Title screen")),
            Row::new("Keys", Item::Keys),
            Row::new("Settings", Item::Settings),
        ];
        if context.standalone.is_none() {
            rows.push(exit(Exit::Open(Destination::Home(HomePage::Games), "Home")));
        }
        rows.push(if context.is_in_page() {
            Row::new("Save recording", Item::SaveRecording)
        } else {
            exit(Exit::Quit)
        });
        let hints = &[("↑ ↓", "move"), ("Enter", "choose"), ("Esc", "resume")];
        Page { title: self.title(), tag: "PAUSED", shape: Shape::Narrow, rows, hints }
    }
}
