//! Gathers what the home screen shows, from the built-in games and the data folder.

use std::fs::File;

use super::link::Inbox;
use crate::app::{
    Catalog, CatalogGame, CatalogMod, GameChoice, HomePage, ModdedGame, RecentGame, ReplayLink, ScoreTable,
};
use crate::disk::home::{Home, today};
use crate::disk::saves::{SaveName, Saves};
use crate::disk::selection::Selection;
use crate::disk::settings::Settings;
use crate::disk::summaries::{self, KeptRecording};
use crate::disk::{GameFolders, builtin, mods};
use crate::model::data::Store;
use crate::model::scores;
use crate::simulation::{Recording, Setup};

/// The most lines in the list of replays.
const MOST_RECENT: usize = 200;

/// The save of a game's daily table on `date`.
pub fn daily_save(folders: &GameFolders, date: &str) -> SaveName {
    folders.save_name().with_suffix(&format!("daily-{date}"))
}

/// The data folder, as it is at one moment.
pub struct CatalogReader<'a> {
    home: Option<&'a Home>,
    inbox: &'a Inbox,
    recordings: Vec<KeptRecording>,
    settings: Settings,
}

impl<'a> CatalogReader<'a> {
    /// Looks in `home`. Whatever is wrong there is reported to `inbox`.
    pub fn new(home: Option<&'a Home>, inbox: &'a Inbox) -> Self {
        let settings = home.map(|home| Settings::load(home).0).unwrap_or_default();
        Self { home, inbox, recordings: home.map(summaries::recordings).unwrap_or_default(), settings }
    }

    /// The built-in games, and then the `guest` that the player brought. `last` is the game to select, if known.
    pub fn catalog(&self, guest: Option<&GameChoice>, last: Option<&GameChoice>, page: HomePage) -> Catalog {
        let selection = self.home.map(Selection::load).transpose().map_err(|why| self.inbox.report(Err(why)));
        let selection = selection.ok().flatten().unwrap_or_default();
        let (known, today) = (mods::list(self.home), today());
        let built_in = |name: &str| {
            let fitting = known.iter().filter(|it| it.base.as_ref().is_none_or(|base| base == name));
            let mods: Vec<_> = fitting
                .map(|it| CatalogMod {
                    name: it.name.clone(),
                    description: it.description.clone(),
                    path: it.path.clone(),
                })
                .collect();
            let ticked = selection
                .mods
                .get(name)
                .into_iter()
                .flatten()
                .filter_map(|name| mods.iter().find(|it| it.name == *name));
            let (ticked, paths): (Vec<_>, Vec<_>) = ticked.map(|it| (it.name.clone(), it.path.clone())).unzip();
            let mut game = self.game(&GameChoice { game: name.into(), ..GameChoice::default() }, Some(&today))?;
            if !paths.is_empty() {
                game.scores =
                    GameFolders::open(name, &paths).map(|it| self.scores(&it.save_name()).1).unwrap_or_default();
            }
            Some(CatalogGame { mods: Some(mods), ticked, ..game })
        };
        let guest_game = guest.and_then(|guest| self.game(guest, None));
        let games: Vec<_> = builtin::games().into_iter().filter_map(built_in).chain(guest_game).collect();
        let last_name = last.map_or(&selection.last_game, |last| &last.game);
        let selected = match last.filter(|_| last == guest) {
            Some(guest) => games.iter().position(|game| game.choice == *guest),
            None => games.iter().position(|game| game.choice.game == *last_name),
        };
        let mods_folder = self.home.map(|home| mods::folder_in(home).display().to_string());
        Catalog { games, selected: selected.unwrap_or(0), page, today, mods_folder }
    }

    /// A game with mods, to be tried.
    pub fn modded(&self, choice: &GameChoice) -> Result<ModdedGame, String> {
        Ok(self.load(&GameFolders::open(&choice.game, &choice.mods)?))
    }

    /// One line for each game that ended with a score, and for each recording that has none, newest first.
    pub fn recent_games(&self) -> Vec<RecentGame> {
        self.recordings.iter().rev().flat_map(games_in).take(MOST_RECENT).collect()
    }

    fn game(&self, choice: &GameChoice, today: Option<&str>) -> Option<CatalogGame> {
        let folders = GameFolders::open(&choice.game, &choice.mods).map_err(|why| self.inbox.report(Err(why))).ok()?;
        let ModdedGame { setup, scores } = self.load(&folders);
        let daily_scores = today.map(|today| self.scores(&daily_save(&folders, today)).1).unwrap_or_default();
        let (choice, name) = (choice.clone(), folders.name().to_owned());
        Some(CatalogGame { choice, name, setup, mods: None, ticked: Vec::new(), scores, daily_scores })
    }

    fn load(&self, folders: &GameFolders) -> ModdedGame {
        let ((store, scores), bindings) = (self.scores(&folders.save_name()), self.settings.bindings(folders.name()));
        let setup =
            Setup { sources: folders.read(), seed: rand::random::<u32>().into(), store, bindings, ..Setup::default() };
        ModdedGame { setup, scores }
    }

    fn scores(&self, save: &SaveName) -> (Store, ScoreTable) {
        let Some((_, store, troubles)) = self.home.map(|home| Saves::open(home, save)) else {
            return Default::default();
        };
        troubles.into_iter().for_each(|trouble| self.inbox.report(Err(trouble)));
        let table = scores::table(&store);
        let links = summaries::link(&self.recordings, save.as_str(), &table).into_iter();
        let links = links.map(|link| link.map(|(path, finish)| ReplayLink { path: path.into(), from: finish.from }));
        (store, table.into_iter().zip(links).collect())
    }
}

/// Newest first.
fn games_in(recording: &KeptRecording) -> Vec<RecentGame> {
    let (path, age) = (&recording.path, recording.modified.elapsed().unwrap_or_default());
    let game = |title: &str, score, from, cycles| RecentGame {
        title: title.into(),
        score,
        cycles,
        age,
        link: ReplayLink { path: path.clone(), from },
    };
    match recording.summary() {
        Some(summary) if summary.finishes.is_empty() => vec![game(&summary.title, None, 0, summary.cycles)],
        Some(summary) => {
            let finishes = summary.finishes.iter().rev();
            finishes.map(|it| game(&summary.title, Some(it.score), it.from, it.to.saturating_sub(it.from))).collect()
        }
        None => {
            let cycles = File::open(path).ok().and_then(|file| Recording::read(file).ok()).map_or(0, |it| it.cycles());
            vec![game(&path.file_stem().unwrap_or_default().to_string_lossy(), None, 0, cycles)]
        }
    }
}
