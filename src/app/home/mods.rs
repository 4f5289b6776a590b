//! The page on which a game's mods are ticked and ordered.

use super::Machine;
use super::attract::Attract;
use crate::app::context::Context;
use crate::app::menu::{Cursor, Gesture, Outcome, Page, Row, Shape, Value};
use crate::app::overlay::{Overlay, draw_page};
use crate::app::{ArcadeCommand, CatalogMod, Destination, ModdedGame, PlatformCommand, ShellEvent, Start};

/// How long the mods are run for, to see whether they work.
const TRIAL_CYCLES: u32 = 5;

enum Item {
    Mod(String),
    Play,
    New,
}

/// One game's mods.
pub struct ModsPage {
    cursor: Cursor,
    folder: Option<String>,
    /// What goes wrong with the mods that are ticked.
    error: Option<String>,
}

impl ModsPage {
    /// Opens the page, and tries the mods that are ticked. The player's own go in `folder`.
    pub fn open(machine: &Machine, folder: Option<String>, context: &mut Context) -> Self {
        if !machine.game.ticked.is_empty() {
            try_mods(machine, context);
        }
        Self { cursor: Cursor::default(), folder, error: None }
    }

    /// Answers an event, and says whether the page stays open.
    pub fn update(&mut self, event: ShellEvent, machine: &mut Machine, context: &mut Context) -> bool {
        if let ShellEvent::ModsLoaded(loaded) = event {
            self.error = loaded.and_then(|game| run(*game, machine, context)).err();
            context
                .send(ArcadeCommand::SaveMods { game: machine.game.name.clone(), mods: machine.game.ticked.clone() });
            return true;
        }
        match self.cursor.update(self.page(machine), &event, context) {
            Some(Outcome::Back) => return false,
            Some(Outcome::Row(Item::Play, Gesture::Accept)) => {
                context.send(PlatformCommand::Open(Destination::Game(machine.choice(), Start::Offer)))
            }
            Some(Outcome::Row(Item::New, Gesture::Accept)) => {
                context.send(ArcadeCommand::NewMod(machine.game.name.clone()))
            }
            Some(Outcome::Row(Item::Mod(name), gesture)) => {
                let ticked = &mut machine.game.ticked;
                match (ticked.iter().position(|other| *other == name), gesture) {
                    (None, Gesture::Accept) => ticked.push(name),
                    (Some(place), Gesture::Accept | Gesture::Reset) => drop(ticked.remove(place)),
                    (Some(place @ 1..), Gesture::Left) => ticked.swap(place, place - 1),
                    (Some(place), Gesture::Right) if place + 1 < ticked.len() => ticked.swap(place, place + 1),
                    _ => return true,
                }
                try_mods(machine, context);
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
        let mut rows: Vec<_> =
            machine.game.mods.iter().flatten().map(|it| self.row(it, &machine.game.ticked)).collect();
        rows.push(Row::new("Play", Item::Play));
        if let Some(folder) = &self.folder {
            let note = format!("Writes a small mod to start from, and opens its folder. Mods are kept in {folder}");
            rows.push(Row { note, ..Row::new("New mod", Item::New) });
        }
        rows.push(Row::back("Back"));
        if let Some(error) = &self.error {
            // Two mods may fail only together, and then the error may name neither.
            let blamed = rows.iter().any(|row| row.warns);
            for row in rows.iter_mut().filter(|row| row.warns || matches!(row.action, Some(Item::Play)) || !blamed) {
                (row.note, row.warns) =
                    (error.clone(), row.warns || row.label.starts_with("[×]") || row.label == "Play");
            }
        }
        let hints = &[("↑ ↓", "move"), ("Enter", "tick or choose"), ("← →", "order"), ("Esc", "back")];
        Page { title: machine.title().into(), tag: "MODS", shape: Shape::Wide, rows, hints }
    }

    fn row(&self, CatalogMod { name, description, path }: &CatalogMod, ticked: &[String]) -> Row<Item> {
        let place = ticked.iter().position(|other| other == name);
        let label = format!("[{}] {name}", if place.is_some() { '×' } else { ' ' });
        let mut row =
            Row { detail: description.clone(), note: description.clone(), ..Row::new(label, Item::Mod(name.clone())) };
        if let Some(place) = place.filter(|_| ticked.len() > 1) {
            row.value = Value::Adjustable(format!("{} of {}", place + 1, ticked.len()));
            row.note += "\nWhere two mods change the same thing, the later one wins.";
        }
        let path = path.to_string_lossy();
        let names_it = |error: &&String| ["/", ":", " "].iter().any(|after| error.contains(&format!("{path}{after}")));
        if let Some(error) = self.error.as_ref().filter(|_| place.is_some()).filter(names_it) {
            (row.warns, row.detail) = (true, format!("broken: {}", error.replace(&*path, name)));
        }
        row
    }
}

/// A mod that hangs ends the program, so none is saved as ticked until they have all been tried.
fn try_mods(machine: &Machine, context: &mut Context) {
    context.send(ArcadeCommand::SaveMods { game: machine.game.name.clone(), mods: Vec::new() });
    context.send(ArcadeCommand::LoadMods(machine.choice()));
}

fn run(game: ModdedGame, machine: &mut Machine, context: &Context) -> Result<(), String> {
    machine.game.saved = game.saved;
    let mut attract = Attract::start(&game.setup, context.monitor.clone());
    (0..TRIAL_CYCLES).for_each(|_| attract.cycle_unless_stuck());
    attract.first_error().map_or(Ok(()), |error| Err(format!("{}: {}", error.place(), error.message)))
}
