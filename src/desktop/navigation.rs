//! Loading what the app asks to see next.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::GameLaunch;
use super::app_thread::AppThread;
use super::catalog::CatalogReader;
use super::game_files::GameFiles;
use crate::app::{Destination, GameChoice, HomePage, LoadedRecording, ShellEvent};
use crate::disk::home::RECORDING_ENDING;
use crate::disk::selection::Selection;
use crate::disk::{GameFolders, builtin, mods, template};
use crate::simulation::Recording;

impl AppThread {
    /// Replaces what is on screen, which stays if `destination` cannot be loaded.
    pub fn open(&mut self, destination: Destination) -> Result<(), String> {
        match destination {
            Destination::Home(page) => self.show_home(page),
            Destination::Game(choice) => {
                // A game that this program carries has no path to be found by again.
                let same = self
                    .game
                    .as_ref()
                    .filter(|_| self.last_game.as_ref().is_some_and(|last| last.has_folders_of(&choice)));
                let folders =
                    same.map_or_else(|| GameFolders::open(&choice.game, &choice.mods), |it| Ok(it.folders.clone()))?;
                self.play(GameLaunch::of(choice, folders));
            }
            Destination::Recording { link, back } => self.watch(&link.path, link.from, back)?,
            Destination::Path { path, .. }
                if path.extension().is_some_and(|it| it.eq_ignore_ascii_case(RECORDING_ENDING)) =>
            {
                self.watch(&path, 0, HomePage::Games)?;
            }
            Destination::Path { path, over } => {
                let (choice, folders) = dropped_game(path, over)?;
                self.play_guest(GameLaunch::of(choice, folders));
            }
        }
        Ok(())
    }

    /// Plays a game that the player named or dropped. Unless it is built in, it joins the home screen for this run.
    pub fn play_guest(&mut self, launch: GameLaunch) {
        let GameChoice { game, mods, .. } = &launch.choice;
        if !mods.is_empty() || !builtin::games().contains(&game.as_str()) {
            self.guest = Some(launch.choice.clone());
        }
        self.play(launch);
    }

    /// Shows the home screen.
    pub fn show_home(&mut self, page: HomePage) {
        self.close_screen();
        let catalog = self.read_catalog().catalog(self.guest.as_ref(), self.last_game.as_ref(), page);
        self.send(ShellEvent::HomeLoaded(Box::new(catalog)));
    }

    /// The data folder, once every change to it has been made.
    pub fn read_catalog(&self) -> CatalogReader<'_> {
        self.disk.flush();
        CatalogReader::new(self.home.as_ref(), &self.link.inbox)
    }

    /// Has the recent games listed in the background, since a recording with no summary must be read whole.
    pub fn list_recent_games(&self) {
        let inbox = self.link.inbox.clone();
        self.disk.run(move |home| {
            inbox.send(
                Instant::now(),
                ShellEvent::RecentGamesListed(CatalogReader::new(Some(home), &inbox).recent_games()),
            );
            None
        });
    }

    /// Writes a mod of `game`, ticks it, and shows its folder.
    pub fn new_mod(&mut self, game: String) -> Result<(), String> {
        let home = self.home.as_ref().ok_or("there is no folder to save it in; set FLYERS_HOME")?;
        let folder = mods::free_path(home, &game);
        template::write_mod(&folder, &game).map_err(|cause| cause.to_string())?;
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.last_game = Some(GameChoice { game: game.clone(), ..GameChoice::default() });
        self.disk.run(|home| Selection::change(home, |it| it.mods.entry(game).or_default().push(name)).err());
        self.show_home(HomePage::Mods);
        self.link.inbox.report(Ok(format!("wrote {}; play it, and save a change while it runs", folder.display())));
        open::that_detached(&folder).map_err(|cause| format!("cannot show the folder: {cause}"))
    }

    /// Has the app save what it must, and closes the open game's files.
    pub fn close_screen(&mut self) {
        self.send(ShellEvent::Closing);
        if let Some(game) = self.game.take() {
            game.close(&self.link.inbox, &self.rescue);
        }
        self.disk.flush();
    }

    fn play(&mut self, launch: GameLaunch) {
        self.close_screen();
        let game = launch.choice.game.clone();
        if builtin::games().contains(&game.as_str()) && !self.standalone {
            // This is only a convenience, and the home screen reports a file that cannot be read.
            self.disk.run(|home| Selection::change(home, |selection| selection.last_game = game).ok().and(None));
        }
        self.last_game = Some(launch.choice.clone());
        let (files, game) = GameFiles::open(launch, self.home.as_ref(), &self.link.inbox, &self.rescue);
        self.game = Some(files);
        self.send(ShellEvent::GameLoaded(Box::new(game)));
    }

    fn watch(&mut self, path: &Path, from: u64, back: HomePage) -> Result<(), String> {
        let recording = File::open(path).map_err(|cause| cause.to_string()).and_then(Recording::read);
        let recording = recording.map_err(|cause| format!("{}: {cause}", path.display()))?;
        self.close_screen();
        // With no data folder this is `flyers replay FILE`, which has no home screen to go back to.
        let back = self.home.is_some().then_some(back);
        self.send(ShellEvent::RecordingLoaded(Box::new(LoadedRecording { recording, from, back })));
        Ok(())
    }
}

/// The game at `path`. A folder of scripts that is no whole game is laid `over` the game on screen.
fn dropped_game(path: PathBuf, mut over: GameChoice) -> Result<(GameChoice, GameFolders), String> {
    let alone = GameChoice { game: path.to_string_lossy().into_owned(), ..GameChoice::default() };
    if path.join("game.lua").exists() || path.is_file() && GameFolders::open(&alone.game, &[]).is_ok() {
        return GameFolders::open(&alone.game, &[]).map(|folders| (alone, folders));
    }
    over.mods.retain(|other| *other != path);
    over.mods.push(path);
    let folders = GameFolders::open(&over.game, &over.mods)?;
    match folders.read().folders.last().is_some_and(|folder| !folder.files.is_empty()) {
        true => Ok((GameChoice { daily: None, ..over }, folders)),
        false => Err(format!("{} holds no game or mod", alone.game)),
    }
}
