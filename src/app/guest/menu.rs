//! A guest's menu, which does not stop the game, and the page that says why the game has ended.

use crate::app::ShellEvent;
use crate::app::context::Context;
use crate::app::menu::{CHOOSE_HINTS, Cursor, Gesture, KeysPage, Outcome, Page, Row, SettingsPage, Shape};
use crate::app::overlay::{Overlay, draw_game_keys, draw_page};
use crate::model::keys::Bindings;
use crate::model::manifest::Manifest;

/// The menu, while it is open. Each method takes the game's `manifest`, once the guest has the game.
#[derive(Default)]
pub struct GuestMenu {
    cursor: Cursor,
    open: Option<Subpage>,
    /// Why the guest is out of the game, if it is.
    end: Option<String>,
}

enum Subpage {
    Settings(SettingsPage),
    Keys(Box<KeysPage>),
}

/// What the player has chosen, for the screen to do.
pub enum Action {
    /// Close the menu.
    Resume,
    /// Use these keys.
    Rebind(Bindings),
    /// Ask the host to be let in again.
    JoinAgain,
    /// Hand over the recording so far.
    SaveRecording,
    /// Leave for the home screen.
    Home,
    /// End the program.
    Quit,
}

enum Item {
    Keys,
    Settings,
    Action(Action),
}

impl GuestMenu {
    /// The page for a guest who is out of the game for this `reason`.
    pub fn after_end(reason: String) -> Self {
        Self { end: Some(reason), ..Self::default() }
    }

    /// Whether it is that page.
    pub fn is_after_end(&self) -> bool {
        self.end.is_some()
    }

    /// Answers an event. The game's keys are saved under `keys_name`.
    pub fn update(
        &mut self,
        event: &ShellEvent,
        manifest: Option<&Manifest>,
        keys_name: &str,
        context: &mut Context,
    ) -> Option<Action> {
        match &mut self.open {
            None => match self.cursor.update(self.page(manifest, context), event, context)? {
                Outcome::Back => return self.end.is_none().then_some(Action::Resume),
                Outcome::Row(Item::Action(action), Gesture::Accept) => return Some(action),
                Outcome::Row(Item::Keys, Gesture::Accept) => {
                    // Everyone is the first player on their own machine.
                    let alone = Manifest { players: 1, ..manifest?.clone() };
                    self.open = Some(Subpage::Keys(Box::new(KeysPage::new(keys_name, &alone))));
                }
                Outcome::Row(Item::Settings, Gesture::Accept) => {
                    self.open = Some(Subpage::Settings(Default::default()))
                }
                Outcome::Row(..) => {}
            },
            Some(Subpage::Settings(page)) => {
                let stays = page.update(event, context);
                self.open.take_if(|_| !stays);
            }
            Some(Subpage::Keys(page)) => {
                let (stays, keys) = (page.update(event, context), page.rebound());
                self.open.take_if(|_| !stays);
                return Some(Action::Rebind(keys));
            }
        }
        None
    }

    /// Draws the page that is open.
    pub fn draw(&self, overlay: &mut Overlay, manifest: Option<&Manifest>, context: &Context) {
        match &self.open {
            None => {
                let [beside, _] = draw_page(overlay, &self.page(manifest, context), self.cursor);
                if let (Some(manifest), Some(beside), None) = (manifest, beside, &self.end) {
                    draw_game_keys(overlay, beside, manifest);
                }
            }
            Some(Subpage::Settings(page)) => page.draw(overlay, context),
            Some(Subpage::Keys(page)) => page.draw(overlay),
        }
    }

    fn page(&self, manifest: Option<&Manifest>, context: &Context) -> Page<Item> {
        let row = |label, action| Row::new(label, Item::Action(action));
        let ways_out = match context.is_in_page() {
            true => Vec::from_iter(manifest.map(|_| row("Save recording", Action::SaveRecording))),
            false => vec![row("Home", Action::Home), row("Quit", Action::Quit)],
        };
        if let Some(reason) = &self.end {
            let mut rows = ways_out;
            // The home screen comes first, since it is where a new link is joined.
            rows.insert(usize::from(!context.is_in_page()), row("Try again", Action::JoinAgain));
            let rows = rows.into_iter().map(|row| Row { note: reason.clone(), warns: true, ..row }).collect();
            return Page {
                title: "Not connected".into(),
                tag: "",
                shape: Shape::Question,
                rows,
                hints: &CHOOSE_HINTS[..2],
            };
        }
        let mut rows = vec![row("Resume", Action::Resume)];
        rows.extend(manifest.map(|_| Row::new("Keys", Item::Keys)));
        rows.extend([Row::new("Settings", Item::Settings)].into_iter().chain(ways_out));
        let title = manifest.map_or("Flyers".into(), |manifest| manifest.title.clone());
        Page { title, tag: "THE GAME GOES ON", shape: Shape::Narrow, rows, hints: CHOOSE_HINTS }
    }
}
