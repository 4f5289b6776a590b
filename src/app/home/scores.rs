//! The page of a game's high scores.

use super::Machine;
use crate::app::context::Context;
use crate::app::menu::{Cursor, Gesture, Outcome, Page, Row, Shape, Value};
use crate::app::overlay::{Overlay, clip, draw_page};
use crate::app::{Destination, HomePage, PlatformCommand, ReplayLink, ScoreTable, ShellEvent};

enum Item {
    Table,
    Score(Option<ReplayLink>),
}

/// A table as the page shows it.
struct Shown<'a> {
    name: &'a str,
    /// Which mods the scores were made with, if the game has any.
    whose: String,
    note: &'static str,
    table: Option<&'a ScoreTable>,
}

/// One of a game's tables.
pub struct ScoresPage {
    cursor: Cursor,
    table: usize,
}

impl ScoresPage {
    /// The page, at the table with this index.
    pub fn new(table: usize) -> Self {
        Self { cursor: Cursor::default(), table }
    }

    /// Answers an event, and says whether the page stays open.
    pub fn update(&mut self, event: &ShellEvent, machine: &Machine, context: &mut Context) -> bool {
        let count = tables(machine).len();
        match self.cursor.update(self.page(machine), event, context) {
            Some(Outcome::Back) => return false,
            Some(Outcome::Row(Item::Score(Some(link)), Gesture::Accept)) => {
                let back = HomePage::Scores { table: self.table };
                context.send(PlatformCommand::Open(Destination::Recording { link, back }));
            }
            Some(Outcome::Row(_, Gesture::Left)) => *self = Self::new((self.table + count - 1) % count),
            Some(Outcome::Row(Item::Table, _) | Outcome::Row(_, Gesture::Right)) => {
                *self = Self::new((self.table + 1) % count);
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
        let tables = tables(machine);
        let Shown { name, whose, note, table } = &tables[self.table % tables.len()];
        let scores = table.map_or(&[][..], |table| &table.rows);
        let value = if tables.len() > 1 { Value::Adjustable((*name).into()) } else { Value::Text((*name).into()) };
        let mut rows =
            vec![Row { detail: whose.clone(), value, note: (*note).into(), ..Row::new("Table", Item::Table) }];
        for (place, (row, link)) in (1..).zip(scores) {
            let label = format!("{place:>2}  {:<8} {:>9}", clip(&row.name, 8), row.score);
            let (value, note) =
                if link.is_some() { ("Watch", "") } else { ("", "No recording of this game was kept.") };
            rows.push(Row {
                value: Value::Text(value.into()),
                note: note.into(),
                ..Row::new(label, Item::Score(link.clone()))
            });
        }
        if scores.is_empty() {
            rows.push(Row::new("    No scores yet", Item::Score(None)));
        }
        rows.push(Row::back("Back"));
        let hints = &[("↑ ↓", "move"), ("Enter", "watch"), ("← →", "other table"), ("Esc", "back")];
        Page { title: machine.title().into(), tag: "HIGH SCORES", shape: Shape::Wide, rows, hints }
    }
}

/// Each mode's table, or an empty one if there are no scores, and then today's daily table if the game has one.
fn tables<'a>(machine: &'a Machine) -> Vec<Shown<'a>> {
    let (saved, mods) = (&machine.game.saved.tables, machine.mod_names());
    let standard = if saved.iter().any(|table| table.mode.is_some()) { "standard" } else { "all time" };
    let show = |table: Option<&'a ScoreTable>| Shown {
        name: table.and_then(|table| table.mode.as_deref()).unwrap_or(standard),
        whose: if mods.is_empty() { String::new() } else { format!("with {}", mods.join(" + ")) },
        note: "Each mode and each set of mods has a table of its own.",
        table,
    };
    let mut tables = if saved.is_empty() { vec![show(None)] } else { saved.iter().map(Some).map(show).collect() };
    tables.extend(machine.daily_coin().map(|_| Shown {
        name: "daily game",
        whose: if mods.is_empty() { String::new() } else { "without mods".into() },
        note: "Today's game is the same for everyone. It changes at midnight UTC.",
        table: machine.game.daily.tables.first(),
    }));
    tables
}
