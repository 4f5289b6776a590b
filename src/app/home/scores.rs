//! The page of a game's high scores.

use super::Machine;
use crate::app::context::Context;
use crate::app::menu::{Cursor, Gesture, Outcome, Page, Row, Shape, Value};
use crate::app::overlay::{Overlay, clip, draw_page};
use crate::app::{Destination, HomePage, PlatformCommand, ReplayLink, ShellEvent};

enum Item {
    Table,
    Score(Option<ReplayLink>),
}

/// One of a game's two tables.
pub struct ScoresPage {
    cursor: Cursor,
    daily: bool,
}

impl ScoresPage {
    /// The page, with today's daily table or the usual one.
    pub fn new(daily: bool) -> Self {
        Self { cursor: Cursor::default(), daily }
    }

    /// Answers an event, and says whether the page stays open.
    pub fn update(&mut self, event: &ShellEvent, machine: &Machine, context: &mut Context) -> bool {
        match self.cursor.update(self.page(machine), event, context) {
            Some(Outcome::Back) => return false,
            Some(Outcome::Row(Item::Score(Some(link)), Gesture::Accept)) => {
                let back = HomePage::Scores { daily: self.daily };
                context.send(PlatformCommand::Open(Destination::Recording { link, back }));
            }
            Some(Outcome::Row(Item::Table, _) | Outcome::Row(_, Gesture::Left | Gesture::Right)) => {
                *self = Self::new(!self.daily && machine.daily_coin().is_some());
            }
            _ => {}
        }
        true
    }

    /// Draws it.
    pub fn draw(&self, overlay: &mut Overlay, machine: &Machine) {
        draw_page(overlay, &self.page(machine), self.cursor);
    }

    fn page(&self, machine: &Machine) -> Page<Item> {
        let game = &machine.game;
        let (table, name, note) = match self.daily {
            true => {
                (&game.daily.scores, "daily game", "Today's game is the same for everyone. It changes at midnight UTC.")
            }
            false => (&game.saved.scores, "all time", "Each set of mods has a table of its own."),
        };
        let mods = if self.daily || game.ticked.is_empty() {
            String::new()
        } else {
            format!("with {}", game.ticked.join(", "))
        };
        let value =
            if machine.daily_coin().is_some() { Value::Adjustable(name.into()) } else { Value::Text(name.into()) };
        let mut rows = vec![Row { detail: mods, value, note: note.into(), ..Row::new("Table", Item::Table) }];
        for (place, (row, link)) in (1..).zip(table) {
            let label = format!("{place:>2}  {:<8} {:>9}", clip(&row.name, 8), row.score);
            let (value, note) =
                if link.is_some() { ("Watch", "") } else { ("", "No recording of this game was kept.") };
            rows.push(Row {
                value: Value::Text(value.into()),
                note: note.into(),
                ..Row::new(label, Item::Score(link.clone()))
            });
        }
        if table.is_empty() {
            rows.push(Row::new("    No scores yet", Item::Score(None)));
        }
        rows.push(Row::back("Back"));
        let hints = &[("↑ ↓", "move"), ("Enter", "watch"), ("← →", "other table"), ("Esc", "back")];
        Page { title: machine.title().into(), tag: "HIGH SCORES", shape: Shape::Wide, rows, hints }
    }
}
