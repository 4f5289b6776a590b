//! The page on which a game's mods are ticked and ordered.

use std::path::PathBuf;

use super::Machine;
use super::attract::Attract;
use crate::app::context::Context;
use crate::app::menu::{Cursor, Gesture, Hints, Outcome, Page, Row, Shape, Value};
use crate::app::overlay::{Overlay, draw_page};
use crate::app::{ArcadeCommand, CatalogMod, Destination, KeyPress, ModdedGame, PlatformCommand, ShellEvent, Start};

/// How long the mods are run for, to see whether they work.
const TRIAL_CYCLES: u32 = 5;
/// The most letters in a new mod's name, which is as many as its row shows.
const LONGEST_NAME: usize = 17;

const HINTS: Hints = &[("↑ ↓", "move"), ("Enter", "tick or choose"), ("← →", "order"), ("Esc", "back")];
const NAMING_HINTS: Hints = &[("Enter", "write the mod"), ("Esc", "cancel")];

enum Item {
    Mod(String),
    Edit(PathBuf),
    Show(PathBuf),
    Play,
    New,
}

/// One game's mods.
pub struct ModsPage {
    cursor: Cursor,
    folder: Option<String>,
    /// What goes wrong with the mods that are ticked.
    error: Option<String>,
    /// What has been typed so far, while it asks for a new mod's name.
    typed_name: Option<String>,
    /// The mod that has just been written.
    new_mod: Option<String>,
}

impl ModsPage {
    /// Opens the page, and tries the mods that are ticked. The player's own go in `folder`.
    pub fn open(machine: &Machine, folder: Option<String>, context: &mut Context) -> Self {
        if !machine.game.ticked.is_empty() {
            try_mods(machine, context);
        }
        Self { cursor: Cursor::default(), folder, error: None, typed_name: None, new_mod: None }
    }

    /// Whether a new mod's name is being typed.
    pub fn is_naming(&self) -> bool {
        self.typed_name.is_some()
    }

    /// Answers an event, and says whether the page stays open.
    pub fn update(&mut self, event: ShellEvent, machine: &mut Machine, context: &mut Context) -> bool {
        if let ShellEvent::ModsLoaded(loaded) = event {
            self.error = loaded.and_then(|game| run(*game, machine, context)).err();
            context
                .send(ArcadeCommand::SaveMods { game: machine.game.name.clone(), mods: machine.game.ticked.clone() });
            return true;
        } else if let ShellEvent::ModWritten(name) = event {
            self.introduce(name, machine);
            return true;
        } else if self.is_naming() {
            if let ShellEvent::KeyDown(key) = &event {
                // A click on the name's own row is as Enter. The cursor is a copy, so that it stays on that row.
                let is_accepted = key.name == "mouse_left"
                    && matches!(
                        { self.cursor }.update(self.page(machine), &event, context),
                        Some(Outcome::Row(Item::New, _))
                    );
                self.type_name(&if is_accepted { KeyPress::button("enter") } else { key.clone() }, machine, context);
            }
            return true;
        }
        match self.cursor.update(self.page(machine), &event, context) {
            Some(Outcome::Back) => return false,
            Some(Outcome::Row(Item::Play, Gesture::Accept)) => {
                context.send(PlatformCommand::Open(Destination::Game(machine.choice(), Start::Offer)))
            }
            Some(Outcome::Row(Item::New, Gesture::Accept)) => self.typed_name = Some(String::new()),
            Some(Outcome::Row(Item::Edit(script), Gesture::Accept)) => context.send(ArcadeCommand::EditFile(script)),
            Some(Outcome::Row(Item::Show(folder), Gesture::Accept)) => context.send(ArcadeCommand::ShowFolder(folder)),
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

    /// It goes on asking until the mod is written, so a name that is refused can be changed.
    fn type_name(&mut self, key: &KeyPress, machine: &Machine, context: &mut Context) {
        let Some(name) = &mut self.typed_name else { return };
        match key.name {
            "enter" | "num_enter" | "pad_south" if !key.repeat => {
                context.send(ArcadeCommand::NewMod { game: machine.game.name.clone(), name: name.clone() });
            }
            "escape" | "pad_east" | "mouse_right" => self.typed_name = None,
            "backspace" => drop(name.pop()),
            _ => {
                let room = LONGEST_NAME.saturating_sub(name.chars().count());
                name.extend(key.typed().chars().filter(|letter| !letter.is_control()).take(room));
            }
        }
    }

    /// Selects the mod that has just been written, and scrolls so that its buttons show too.
    fn introduce(&mut self, name: String, machine: &Machine) {
        let is_it = |row: &Row<Item>| matches!(&row.action, Some(Item::Mod(other)) if *other == name);
        if let Some(row) = self.page(machine).rows.iter().position(is_it) {
            self.cursor.select(row + 2);
            self.cursor.select(row);
        }
        self.new_mod = Some(name);
    }

    fn page(&self, machine: &Machine) -> Page<Item> {
        let (mut rows, ticked) = (Vec::new(), &machine.game.ticked);
        for it in machine.game.mods.iter().flatten() {
            rows.push(self.row(it, ticked));
            rows.extend(self.buttons(it).into_iter().flatten().filter(|_| ticked.contains(&it.name)));
        }
        rows.push(Row::new("Play", Item::Play));
        rows.extend(self.folder.as_ref().map(|folder| self.new_mod_row(folder, &machine.game.name)));
        rows.push(Row::back("Back"));
        if let Some(error) = &self.error {
            // Two mods may fail only together, and then the error may name neither.
            let blamed = rows.iter().any(|row| row.warns);
            for row in rows.iter_mut().filter(|row| row.warns || matches!(row.action, Some(Item::Play)) || !blamed) {
                (row.note, row.warns) =
                    (error.clone(), row.warns || row.label.starts_with("[×]") || row.label == "Play");
            }
        }
        let hints = if self.typed_name.is_some() { NAMING_HINTS } else { HINTS };
        Page { title: machine.title().into(), tag: "MODS", shape: Shape::Wide, rows, hints }
    }

    fn new_mod_row(&self, folder: &str, game: &str) -> Row<Item> {
        let Some(name) = &self.typed_name else {
            let note = format!("Asks for a name, and writes a small mod to start from. Mods are kept in {folder}");
            return Row { note, ..Row::new("New mod", Item::New) };
        };
        let note = format!("Its folder will have this name. With none, it gets one such as my_{game}.");
        Row { detail: "Type a name for your mod.".into(), note, ..Row::new(format!("[×] {name}_"), Item::New) }
    }

    /// The rows beneath a mod of the player's own.
    fn buttons(&self, it: &CatalogMod) -> Option<[Row<Item>; 2]> {
        let script = it.script.clone()?;
        let note = self.first_step(it).unwrap_or_else(|| format!("Opens {} in your editor.", script.display()));
        Some([
            Row { note, ..Row::new(format!("    Edit {}", script.file_name()?.display()), Item::Edit(script.clone())) },
            Row { note: it.path.display().to_string(), ..Row::new("    Show its folder", Item::Show(it.path.clone())) },
        ])
    }

    /// What to change first, in the mod that has just been written. Each template's flyer has a `color`.
    fn first_step(&self, it: &CatalogMod) -> Option<String> {
        let script = it.script.as_ref().filter(|_| self.new_mod.as_ref() == Some(&it.name))?;
        Some(format!(
            "First change color to \"gold\" in {}.\nThe mod adds that flyer to the game. Choose Edit and then Play, and \
             save the file while the game runs.",
            script.file_name()?.display()
        ))
    }

    fn row(&self, it: &CatalogMod, ticked: &[String]) -> Row<Item> {
        let (CatalogMod { name, path, .. }, note) = (it, self.first_step(it).unwrap_or_else(|| it.description.clone()));
        let place = ticked.iter().position(|other| other == name);
        let label = format!("[{}] {name}", if place.is_some() { '×' } else { ' ' });
        let detail = note.lines().next().unwrap_or_default().into();
        let mut row = Row { detail, note, ..Row::new(label, Item::Mod(name.clone())) };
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
