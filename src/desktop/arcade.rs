//! The games on this machine: it finds what the app asks to see next, and watches the open game's folders.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::catalog::CatalogReader;
use super::network::Network;
use crate::app::{
    ArcadeCommand, Destination, GameChoice, HomePage, Invitation, LoadedRecording, PlatformCommand, ShellEvent, Start,
};
use crate::disk::home::RECORDING_ENDING;
use crate::disk::selection::Selection;
use crate::disk::{GameFolders, Watcher, builtin, mods, template};
use crate::net::Link;
use crate::shell::{GameLaunch, Shell};
use crate::simulation::{Recording, RecordingError};

/// What has been opened in this run.
#[derive(Default)]
pub struct Arcade {
    /// The connections of an online game.
    pub network: Network,
    /// Whether the program carries one game and offers no other.
    standalone: bool,
    /// The game that the player named or dropped, if it is not a built-in one without mods.
    named: Option<(GameChoice, GameFolders)>,
    /// The game that is open, or was last.
    last_game: Option<GameChoice>,
    open: Option<(GameFolders, Watcher)>,
}

impl Arcade {
    /// An arcade in which nothing has been opened.
    pub fn new(standalone: bool) -> Self {
        Self { standalone, ..Self::default() }
    }

    /// Replaces what is on screen, which stays if `destination` cannot be loaded.
    pub fn open(&mut self, destination: Destination, shell: &mut Shell) -> Result<(), String> {
        match destination {
            Destination::Home(page) => self.show_home(page, shell),
            Destination::Game(choice, start) => {
                // A game that was named may have been let follow links, or be in this program and have no path to be found by.
                let named = self.named.clone().filter(|(named, _)| named.has_folders_of(&choice));
                let folders = named.map_or_else(|| GameFolders::open(&choice.game, &choice.mods), |(_, it)| Ok(it))?;
                self.play(folders, GameLaunch { choice, start, ..GameLaunch::default() }, shell)?;
            }
            Destination::Online(link) => self.join(link, None, shell),
            Destination::Recording { link, back } => self.watch(&link.path, link.from, back, shell)?,
            Destination::Path { path, .. }
                if path.extension().is_some_and(|it| it.eq_ignore_ascii_case(RECORDING_ENDING)) =>
            {
                self.watch(&path, 0, HomePage::Games, shell)?;
            }
            Destination::Path { path, over } => {
                let (choice, folders) = dropped_game(path, over)?;
                self.play_named(folders, GameLaunch { choice, start: Start::Offer, ..GameLaunch::default() }, shell)?;
            }
        }
        Ok(())
    }

    /// Plays a game that the player named or dropped. Unless it is built in, it joins the home screen for this run.
    pub fn play_named(&mut self, folders: GameFolders, launch: GameLaunch, shell: &mut Shell) -> Result<(), String> {
        let GameChoice { game, mods, .. } = &launch.choice;
        if self.standalone || !mods.is_empty() || !builtin::games().contains(&game.as_str()) {
            self.named = Some((launch.choice.clone(), folders.clone()));
        }
        self.play(folders, launch, shell)
    }

    /// Joins the game at `link`, which is also recorded at `record`.
    pub fn join(&mut self, link: Link, record: Option<PathBuf>, shell: &mut Shell) {
        self.leave_game(Some(link));
        shell.join(record);
    }

    /// Shows the home screen.
    pub fn show_home(&mut self, page: HomePage, shell: &mut Shell) {
        self.leave_game(None);
        shell.close();
        let mut reader = CatalogReader::new(shell.home());
        let catalog = reader.catalog(self.named.as_ref(), self.last_game.as_ref(), page);
        let troubles = reader.troubles.into_iter().map(ShellEvent::trouble);
        shell.tell([ShellEvent::HomeLoaded(Box::new(catalog))].into_iter().chain(troubles));
    }

    /// Does what the home screen or a tool asks for.
    pub fn obey(&mut self, command: ArcadeCommand, shell: &mut Shell) -> Result<(), String> {
        match command {
            ArcadeCommand::SaveMods { game, mods } => {
                shell.change_files(|home| {
                    Selection::change(home, |selection| _ = selection.mods.insert(game, mods)).err()
                });
            }
            ArcadeCommand::LoadMods(choice) => {
                shell.wait_for_disk();
                let mut reader = CatalogReader::new(shell.home());
                let loaded = GameFolders::open(&choice.game, &choice.mods).map(|it| Box::new(reader.load(&it)));
                let troubles = reader.troubles.into_iter().map(ShellEvent::trouble);
                shell.tell(troubles.chain([ShellEvent::ModsLoaded(loaded)]));
            }
            ArcadeCommand::NewMod { game, name } => self.new_mod(game, &name, shell)?,
            ArcadeCommand::ShowFolder(folder) => {
                open::that_detached(&folder).map_err(|cause| format!("cannot show {}: {cause}", folder.display()))?;
            }
            ArcadeCommand::EditFile(file) => drop(super::editor::open(&std::path::absolute(&file).unwrap_or(file), 1)?),
            ArcadeCommand::ListRecentGames => {
                shell.tell([ShellEvent::RecentGamesListed(CatalogReader::new(shell.home()).recent_games())]);
            }
            ArcadeCommand::EditLine(file, line) => {
                let (folders, _) =
                    self.open.as_ref().ok_or("a recording has its own copy of the scripts, and no files")?;
                shell.tell([ShellEvent::Report(Ok(super::editor::open(&folders.path_of(&file)?, line)?))]);
            }
            ArcadeCommand::WriteTest(aim) => {
                let (Some(game), Some((folders, _))) = (shell.game(), &self.open) else { return Ok(()) };
                let test = folders.write_test(&game.recording_so_far()?, &aim)?;
                shell.tell([ShellEvent::Report(Ok(format!("wrote {}, which flyers test runs", test.display())))]);
            }
        }
        Ok(())
    }

    /// What has become of the connections and of the open game's files since the last call.
    pub fn poll(&mut self) -> Vec<ShellEvent> {
        let mut events: Vec<_> = self.network.poll().into_iter().map(ShellEvent::Net).collect();
        if let Some((_, watcher)) = &self.open {
            events.extend(watcher.poll().map(ShellEvent::FilesChanged));
            events.extend(watcher.take_warnings().into_iter().map(|warning| ShellEvent::Warning(Box::new(warning))));
        }
        events
    }

    /// Stops watching and hosting the open game. A `link` is of the online game that comes next.
    fn leave_game(&mut self, link: Option<Link>) {
        self.open = None;
        self.network.stop_hosting(link);
    }

    /// Writes a mod of `game`, ticks it, and shows it among the others.
    fn new_mod(&mut self, game: String, name: &str, shell: &mut Shell) -> Result<(), String> {
        let home = shell.home().ok_or("there is no folder to save it in; set FLYERS_HOME")?;
        let folder = mods::new_path(home, &game, name)?;
        template::write_mod(&folder, &game).map_err(|cause| cause.to_string())?;
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.last_game = Some(GameChoice { game: game.clone(), ..GameChoice::default() });
        let written = ShellEvent::ModWritten(name.clone());
        shell.change_files(|home| Selection::change(home, |it| it.mods.entry(game).or_default().push(name)).err());
        self.show_home(HomePage::Mods, shell);
        shell.tell([written]);
        Ok(())
    }

    /// Plays the game in `folders`, whose files and identity it adds to `launch`.
    fn play(&mut self, folders: GameFolders, launch: GameLaunch, shell: &mut Shell) -> Result<(), String> {
        let invitation = launch.choice.is_hosted.then(|| self.network.host()).transpose()?;
        let (game, sources) = (launch.choice.game.clone(), folders.read());
        let mut identity = folders.identity(&sources);
        if self.standalone {
            identity = identity.in_program(&std::env::current_exe().unwrap_or_default());
        } else if builtin::games().contains(&game.as_str()) {
            // This is only a convenience, and the home screen reports a file that cannot be read.
            shell.change_files(|home| Selection::change(home, |selection| selection.last_game = game).ok().and(None));
        }
        self.last_game = Some(launch.choice.clone());
        self.open = Some((folders.clone(), folders.watch(sources.clone())));
        if let Some(Invitation { link, other_links, .. }) = &invitation {
            let other = |link| PlatformCommand::Log(format!("on another network: {link}"));
            shell
                .commands
                .extend([PlatformCommand::Print(link.clone())].into_iter().chain(other_links.iter().map(other)));
        } else {
            self.network.stop_hosting(None);
        }
        shell.play(GameLaunch { identity, sources, invitation, ..launch });
        Ok(())
    }

    fn watch(&mut self, path: &Path, from: u64, back: HomePage, shell: &mut Shell) -> Result<(), String> {
        let recording = File::open(path).map_err(RecordingError::from).and_then(Recording::read);
        let recording = recording.map_err(|cause| format!("{}: {cause}", path.display()))?;
        self.leave_game(None);
        shell.close();
        // With no data folder this is `flyers replay FILE`, which has no home screen to go back to.
        let back = shell.home().map(|_| back);
        shell.tell([ShellEvent::RecordingLoaded(Box::new(LoadedRecording { recording, from, back }))]);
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
        true => Ok((GameChoice { daily: None, is_hosted: false, ..over }, folders)),
        false => Err(format!("{} holds no game or mod", alone.game)),
    }
}
