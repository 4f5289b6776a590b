//! The pause menu, and the questions that stop a game as it does.

use super::invite::{Chosen, HostAction, InvitePage};
use super::playing::Playing;
use crate::app::context::Context;
use crate::app::menu::{CHOOSE_HINTS, Cursor, Gesture, Hints, KeysPage, Outcome, Page, Row, SettingsPage, Shape};
use crate::app::overlay::{Overlay, draw_game_keys, draw_page, draw_tool_keys};
use crate::app::playhead::Playhead;
use crate::app::tool_keys::Tool;
use crate::app::{Destination, GameChoice, HomePage, ShellEvent, Start};
use crate::model::keys::Bindings;

/// The menu, while it is open.
#[derive(Default)]
pub struct Menu {
    /// The place on the first page, which is kept while another is open.
    cursor: Cursor,
    open: Option<Subpage>,
}

enum Subpage {
    Settings(SettingsPage),
    Keys(Box<KeysPage>),
    Question(Question, Cursor),
    Invite(InvitePage),
}

/// Something that the player must decide.
pub enum Question {
    /// Whether to do this, which ends the game in progress.
    Confirm(Action),
    /// Whether to go on with the game that was left.
    Continue,
    /// Whether this is the game that these words describe, whose save it would get.
    SameGame(String),
}

/// What the player has chosen, for the screen to do.
#[derive(Clone)]
pub enum Action {
    /// Close the menu.
    Resume,
    /// Give the game these keys.
    Rebind(Bindings),
    /// Have all but the first player leave, so that everyone joins afresh.
    ResetPlayers,
    /// Do something about the guests.
    Host(HostAction),
    /// Hand over the recording so far.
    SaveRecording,
    /// Insert this coin again.
    Restart,
    /// Insert the game's first coin.
    Title,
    /// Drop the game that was left, and start a new one.
    NewGame,
    /// Give this game the other's save, or one of its own.
    ShareSave(bool),
    /// Show something else. The words say what.
    Open(Destination, &'static str),
    /// End the program.
    Quit,
}

enum Item {
    Keys,
    Settings,
    Invite,
    Action(Action),
}

impl Action {
    /// Whether it would lose the game that is being played, so that the player is asked first.
    pub fn loses(&self, playing: &Playing) -> bool {
        let ends_game = match self {
            Self::Restart | Self::Title => true,
            Self::Open(..) | Self::Quit => !playing.is_kept,
            _ => false,
        };
        ends_game && playing.progress.is_in_progress()
    }

    /// Whether the game goes on as soon as it is done.
    pub fn closes_menu(&self) -> bool {
        matches!(self, Self::Resume | Self::Restart | Self::Title | Self::ResetPlayers | Self::ShareSave(_))
    }

    fn label(&self) -> &'static str {
        match self {
            Self::Resume | Self::Rebind(_) | Self::Host(_) => "Resume",
            Self::ResetPlayers => "Reset players",
            Self::SaveRecording => "Save recording",
            Self::Restart => "Restart",
            Self::Title => "Title screen",
            Self::NewGame => "New game",
            Self::ShareSave(true) => "Same game",
            Self::ShareSave(false) => "Another game",
            Self::Open(_, label) => label,
            Self::Quit => "Quit",
        }
    }
}

impl Question {
    /// The safe answer comes first, so that pressing Enter twice loses nothing.
    fn page(&self) -> Page<Action> {
        let row = |action: Action, note: &str| Row { note: note.into(), ..Row::new(action.label(), action) };
        let (title, rows) = match self {
            Self::Confirm(action) => {
                let note = "The game in progress will be lost.";
                ("End this game?", vec![Row { note: note.into(), ..Row::back("Cancel") }, row(action.clone(), note)])
            }
            Self::Continue => {
                let go_on = Row { label: "Continue".into(), ..row(Action::Resume, "It is just as you left it.") };
                ("Go on with this game?", vec![go_on, row(Action::NewGame, "The game that you left will be lost.")])
            }
            Self::SameGame(other) => {
                let apart =
                    row(Action::ShareSave(false), &format!("It looks like {other}, but gets a save of its own."));
                (
                    "Whose save?",
                    vec![apart, row(Action::ShareSave(true), &format!("It goes on with the save of {other}."))],
                )
            }
        };
        Page { title: title.into(), tag: "", shape: Shape::Question, rows, hints: CHOOSE_HINTS }
    }
}

impl Menu {
    /// A menu that is open at `question`.
    pub fn asking(question: Question) -> Self {
        Self { cursor: Cursor::default(), open: Some(Subpage::Question(question, Cursor::default())) }
    }

    /// A menu that is open at the link to a hosted game.
    pub fn inviting() -> Self {
        Self { cursor: Cursor::default(), open: Some(Subpage::Invite(InvitePage::default())) }
    }

    /// Whether it is open at a question.
    pub fn is_asking(&self) -> bool {
        matches!(self.open, Some(Subpage::Question(..)))
    }

    /// Whether it is waiting for a key to bind, which may be any.
    #[cfg(any(test, not(desktop)))]
    pub fn wants_any_key(&self) -> bool {
        matches!(&self.open, Some(Subpage::Keys(page)) if page.is_waiting())
    }

    /// Answers an event.
    pub fn update(
        &mut self,
        event: &ShellEvent,
        playing: &Playing,
        playhead: &Playhead,
        context: &mut Context,
    ) -> Option<Action> {
        match &mut self.open {
            None => {
                self.open = Some(match self.cursor.update(first_page(playing, playhead, context), event, context)? {
                    Outcome::Back => return Some(Action::Resume),
                    Outcome::Row(Item::Keys, Gesture::Accept) => {
                        Subpage::Keys(Box::new(KeysPage::new(&playing.keys_name, playhead.simulation().manifest())))
                    }
                    Outcome::Row(Item::Settings, Gesture::Accept) => Subpage::Settings(SettingsPage::default()),
                    Outcome::Row(Item::Invite, Gesture::Accept) => Subpage::Invite(InvitePage::default()),
                    Outcome::Row(Item::Action(action), Gesture::Accept) if action.loses(playing) => {
                        Subpage::Question(Question::Confirm(action), Cursor::default())
                    }
                    Outcome::Row(Item::Action(action), Gesture::Accept) => return Some(action),
                    Outcome::Row(..) => return None,
                });
                None
            }
            Some(Subpage::Settings(page)) => {
                let stays = page.update(event, context);
                self.open.take_if(|_| !stays);
                None
            }
            Some(Subpage::Keys(page)) => {
                let (before, stays, after) = (page.rebound(), page.update(event, context), page.rebound());
                self.open.take_if(|_| !stays);
                (after != before).then_some(Action::Rebind(after))
            }
            Some(Subpage::Invite(page)) => Some(match page.update(event, playing.hosting()?, context)? {
                Chosen::Play => Action::Resume,
                Chosen::Action(action) => Action::Host(action),
            }),
            Some(Subpage::Question(question, cursor)) => {
                let action = match cursor.update(question.page(), event, context)? {
                    Outcome::Back => None,
                    Outcome::Row(action, Gesture::Accept) => Some(action),
                    Outcome::Row(..) => return None,
                };
                self.open = None;
                action
            }
        }
    }

    /// Draws the page that is open.
    pub fn draw(&self, overlay: &mut Overlay, playing: &Playing, playhead: &Playhead, context: &Context) {
        match &self.open {
            None => {
                let manifest = playhead.simulation().manifest();
                let [beside, beneath] = draw_page(overlay, &first_page(playing, playhead, context), self.cursor);
                beside.into_iter().for_each(|area| draw_game_keys(overlay, area, manifest));
                if let Some(area) = beneath {
                    draw_tool_keys(overlay, area, manifest, context, |tool| tool.is_allowed(playhead, context));
                }
            }
            Some(Subpage::Settings(page)) => page.draw(overlay, context),
            Some(Subpage::Keys(page)) => page.draw(overlay),
            Some(Subpage::Invite(page)) => playing.hosting().into_iter().for_each(|it| page.draw(overlay, it)),
            Some(Subpage::Question(question, cursor)) => _ = draw_page(overlay, &question.page(), *cursor),
        }
    }
}

fn first_page(playing: &Playing, playhead: &Playhead, context: &Context) -> Page<Item> {
    let (row, manifest) =
        (|action: Action| Row::new(action.label(), Item::Action(action)), playhead.simulation().manifest());
    let mut rows = vec![row(Action::Resume), row(Action::Restart)];
    rows.extend(manifest.has_title_screen().then(|| row(Action::Title)));
    let is_hosted = playing.hosting().is_some();
    rows.extend((playhead.simulation().players().len() > 1 && !is_hosted).then(|| row(Action::ResetPlayers)));
    rows.extend([Row::new("Keys", Item::Keys), Row::new("Settings", Item::Settings)]);
    if is_hosted {
        rows.push(Row::new("Invite", Item::Invite));
    } else if context.standalone.is_none() {
        let choice = GameChoice { daily: None, is_hosted: true, ..playing.choice.clone() };
        rows.push(row(Action::Open(Destination::Game(choice, Start::Afresh), "Host")));
    }
    rows.extend(context.standalone.is_none().then(|| row(Action::Open(Destination::Home(HomePage::Games), "Home"))));
    rows.push(row(if context.is_in_page() { Action::SaveRecording } else { Action::Quit }));
    // A finger has no other way to the tools.
    let hints: Hints = match context.browser.is_touched && Tool::Freeze.is_allowed(playhead, context) {
        true => &[("F2", "timeline"), ("Esc", "resume")],
        false => &[("↑ ↓", "move"), ("Enter", "choose"), ("Esc", "resume")],
    };
    let tag = if is_hosted { "THE GAME GOES ON" } else { "PAUSED" };
    Page { title: playing.title(manifest), tag, shape: Shape::Narrow, rows, hints }
}
