//! Gathers what the home screen shows, from the built-in games and the data folder.

use crate::app::{
    Catalog, CatalogGame, CatalogMod, GameChoice, HomePage, ModdedGame, RecentGame, ReplayLink, SavedPlay, ScoreTable,
};
use crate::disk::home::{Home, today};
use crate::disk::recordings::{self, KeptRecording};
use crate::disk::saves::{Claim, Owners, SaveName, Saves};
use crate::disk::selection::Selection;
use crate::disk::settings::Settings;
use crate::disk::{GameFolders, builtin, mods};
use crate::model::data::{Data, Store};
use crate::model::scores;
use crate::model::sources::Sources;
use crate::model::summary::{PlayedGame, Standing};
use crate::simulation::Setup;

/// The most lines in the list of replays.
const MOST_RECENT: usize = 200;
/// The most tables of high scores that are shown of one game.
const MOST_TABLES: usize = 100;

/// The data folder, as it is at one moment.
pub struct CatalogReader<'a> {
    /// Lines for the player about whatever it has found wrong there.
    pub troubles: Vec<String>,
    home: Option<&'a Home>,
    recordings: Vec<KeptRecording>,
    settings: Settings,
    owners: Owners,
}

impl<'a> CatalogReader<'a> {
    /// Looks in `home`.
    pub fn new(home: Option<&'a Home>) -> Self {
        let settings = home.map(|home| Settings::load(home).0).unwrap_or_default();
        let owners = home.and_then(|home| Owners::load(home).ok()).unwrap_or_default();
        Self {
            troubles: Vec::new(),
            home,
            recordings: home.map(recordings::list).unwrap_or_default(),
            settings,
            owners,
        }
    }

    /// The built-in games, and then the `guest` that the player brought. `last` is the game to select, if known.
    pub fn catalog(
        &mut self,
        guest: Option<&(GameChoice, GameFolders)>,
        last: Option<&GameChoice>,
        page: HomePage,
    ) -> Catalog {
        let selection = self.home.map(Selection::load).transpose().map_err(|why| self.troubles.push(why));
        let selection = selection.ok().flatten().unwrap_or_default();
        let (known, today) = (mods::list(self.home), today());
        let built_in = |name: &str| {
            let fitting = known.iter().filter(|it| it.base.as_ref().is_none_or(|base| base == name));
            let mods: Vec<_> = fitting
                .map(|it| CatalogMod {
                    name: it.name.clone(),
                    description: it.description.clone(),
                    path: it.path.clone(),
                    script: self.home.and_then(|home| mods::first_script(home, &it.path)),
                })
                .collect();
            let ticked = selection.mods.get(name).into_iter().flatten();
            let ticked = ticked.filter_map(|name| mods.iter().find(|it| it.name == *name));
            let (ticked, paths): (Vec<_>, Vec<_>) = ticked.map(|it| (it.name.clone(), it.path.clone())).unzip();
            let folders = GameFolders::open(name, &[]).map_err(|why| self.troubles.push(why)).ok()?;
            let mut game = self.game(GameChoice { game: name.into(), ..GameChoice::default() }, &folders);
            game.daily = self.saved(&self.claim(&folders, &game.setup.sources).save.daily(&today)).1;
            if !paths.is_empty() {
                game.saved = GameFolders::open(name, &paths).map(|it| self.load(&it).saved).unwrap_or_default();
            }
            Some(CatalogGame { mods: Some(mods), ticked, ..game })
        };
        let mut games: Vec<_> = builtin::games().into_iter().filter_map(built_in).collect();
        games.extend(guest.map(|(choice, folders)| self.game(choice.clone(), folders)));
        let last_name = last.map_or(&selection.last_game, |last| &last.game);
        let selected = match guest.filter(|(guest, _)| Some(guest) == last) {
            Some(_) => Some(games.len() - 1),
            None => games.iter().position(|game| game.choice.game == *last_name),
        };
        let mods_folder = self.home.map(|home| mods::folder_in(home).display().to_string());
        Catalog { games, selected: selected.unwrap_or(0), page, today, mods_folder }
    }

    /// The game in `folders`, ready to be tried.
    pub fn load(&mut self, folders: &GameFolders) -> ModdedGame {
        let sources = folders.read();
        let Claim { save, keys, .. } = self.claim(folders, &sources);
        let ((store, saved), bindings) = (self.saved(&save), self.settings.bindings(&keys));
        let setup = Setup { sources, seed: rand::random::<u32>().into(), store, bindings, ..Setup::default() };
        ModdedGame { setup, saved, keys_name: keys }
    }

    /// One line for each game that was begun, and for each recording that has none, newest first.
    pub fn recent_games(&self) -> Vec<RecentGame> {
        self.recordings.iter().rev().flat_map(games_in).take(MOST_RECENT).collect()
    }

    fn game(&mut self, choice: GameChoice, folders: &GameFolders) -> CatalogGame {
        let ModdedGame { setup, saved, keys_name } = self.load(folders);
        CatalogGame { choice, name: folders.name().into(), keys_name, setup, saved, ..CatalogGame::default() }
    }

    fn claim(&self, folders: &GameFolders, sources: &Sources) -> Claim {
        self.owners.clone().claim(&folders.identity(sources), false)
    }

    fn saved(&mut self, save: &SaveName) -> (Store, SavedPlay) {
        let Some(home) = self.home else { return Default::default() };
        let (_, store, troubles) = Saves::open(home, save);
        self.troubles.extend(troubles);
        let tables = store.iter().filter(|(key, _)| scores::is_table(key));
        let tables = tables.filter_map(|(key, data)| self.table(save, key, data)).take(MOST_TABLES).collect();
        let has_left_game = self.recordings.iter().any(|it| it.is_left(home, save.as_str(), Standing::InProgress));
        (store, SavedPlay { tables, has_left_game })
    }

    /// The table that `save` keeps under `key`, unless it is empty.
    fn table(&self, save: &SaveName, key: &str, data: &Data) -> Option<ScoreTable> {
        let rows = Some(scores::table(Some(data))).filter(|rows| !rows.is_empty())?;
        let links = recordings::link(&self.recordings, save.as_str(), key, &rows).into_iter();
        let links = links.map(|link| link.map(|(path, from)| ReplayLink { path: path.into(), from }));
        Some(ScoreTable { mode: scores::mode(key), rows: rows.into_iter().zip(links).collect() })
    }
}

/// Newest first. A recording with no summary is not read, since there may be very many.
fn games_in(recording: &KeptRecording) -> Vec<RecentGame> {
    let (path, age) = (&recording.path, recording.modified.elapsed().unwrap_or_default());
    let whole = RecentGame { age, link: ReplayLink { path: path.clone(), from: 0 }, ..RecentGame::default() };
    let Some(summary) = recording.summary() else {
        return vec![RecentGame { title: path.file_stem().unwrap_or_default().to_string_lossy().into(), ..whole }];
    };
    let whole = RecentGame { title: summary.title.clone(), cycles: Some(summary.cycles), ..whole };
    let game = |PlayedGame { mode, from, to, score, .. }: &PlayedGame| RecentGame {
        mode: summary.daily.as_ref().map(|_| "daily".into()).or(mode.clone()),
        score: *score,
        cycles: Some(to.saturating_sub(*from)),
        link: ReplayLink { path: path.clone(), from: *from },
        ..whole.clone()
    };
    if summary.games.is_empty() { vec![whole] } else { summary.games.iter().rev().map(game).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_that_has_a_score_is_listed_with_the_standard_one_first() {
        let folder = tempfile::tempdir().unwrap();
        let save = r#"{ "version": 1, "store": {
            "high_scores_co_op": [{ "score": 20 }], "high_scores_blitz": "junk", "last_score": { "score": 5 },
            "high_scores": [{ "score": 10 }]
        } }"#;
        std::fs::create_dir(folder.path().join("saves")).unwrap();
        std::fs::write(folder.path().join("saves/asteroids.json"), save).unwrap();
        let home = Home::at(folder.path());
        let game = CatalogReader::new(Some(&home)).load(&GameFolders::open("asteroids", &[]).unwrap());
        let best: Vec<_> = game.saved.tables.iter().map(|it| (it.mode.as_deref(), it.rows[0].0.score)).collect();
        assert_eq!(best, [(None, 10), (Some("co op"), 20)]);
    }
}
