//! The page of recent games.

use std::time::Duration;

use crate::app::context::Context;
use crate::app::menu::{Cursor, Gesture, Outcome, Page, Row, Shape, Value};
use crate::app::overlay::{Overlay, draw_page, minutes};
use crate::app::{ArcadeCommand, Destination, HomePage, PlatformCommand, RecentGame, ReplayLink, ShellEvent};

/// The recent games, newest first.
pub struct ReplaysPage {
    cursor: Cursor,
    /// None until the shell has listed them.
    games: Option<Vec<RecentGame>>,
}

impl ReplaysPage {
    /// Opens the page, and asks for its list.
    pub fn open(context: &mut Context) -> Self {
        context.send(ArcadeCommand::ListRecentGames);
        Self { cursor: Cursor::default(), games: None }
    }

    /// Answers an event, and says whether the page stays open.
    pub fn update(&mut self, event: ShellEvent, context: &mut Context) -> bool {
        if let ShellEvent::RecentGamesListed(games) = event {
            self.games = Some(games);
            return true;
        }
        match self.cursor.update(self.page(), &event, context) {
            Some(Outcome::Back) => return false,
            Some(Outcome::Row(link, Gesture::Accept)) => {
                context.send(PlatformCommand::Open(Destination::Recording { link, back: HomePage::Replays }));
            }
            _ => {}
        }
        true
    }

    /// Draws it.
    pub fn draw(&self, overlay: &mut Overlay) {
        draw_page(overlay, &self.page(), self.cursor);
    }

    fn page(&self) -> Page<ReplayLink> {
        let row = |game: &RecentGame| {
            let score = game.score.map_or_else(|| "no score".into(), |score| format!("{score} points"));
            let mode = game.mode.as_ref().map(|mode| format!(": {}", mode.replace('_', " ")));
            let title = game.title.clone() + &mode.unwrap_or_default();
            Row {
                detail: format!("{score:>16} {:>8}", game.cycles.map(minutes).unwrap_or_default()),
                value: Value::Text(ago(game.age)),
                note: format!("{title}\n{}", game.link.path.display()),
                ..Row::new(&title, game.link.clone())
            }
        };
        let mut rows: Vec<_> = self.games.iter().flatten().map(row).collect();
        let note = if self.games.is_some() && rows.is_empty() {
            "Every game that you play is recorded, and will be here."
        } else {
            ""
        };
        rows.push(Row { note: note.into(), ..Row::back("Back") });
        let hints = &[("↑ ↓", "move"), ("Enter", "watch"), ("Esc", "back")];
        Page { title: "Replays".into(), tag: "RECENT GAMES", shape: Shape::Wide, rows, hints }
    }
}

fn ago(age: Duration) -> String {
    let units = [("day", 86_400), ("hour", 3600), ("minute", 60)];
    match units.into_iter().map(|(unit, seconds)| (unit, age.as_secs() / seconds)).find(|(_, count)| *count > 0) {
        Some((unit, count)) => format!("{count} {unit}{} ago", if count == 1 { "" } else { "s" }),
        None => "just now".into(),
    }
}
