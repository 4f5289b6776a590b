//! The recordings that `play` keeps, each with a summary in `summaries/`. That links a high score to its recording,
//! lists games without playing them, and says which can be continued. A recording with no summary is not known to be
//! ours, and is never deleted.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::home::{Home, RECORDING_ENDING, today};
use super::json_file::{self, Format};
use super::saves;
use crate::model::scores::{self, HIGH_SCORES, HighScore};
use crate::model::summary::{PlayedGame, Standing, Summary};
use crate::simulation::{Recording, RecordingError};

/// How many recent recordings are kept, and beside them how many of the games that were left, for each save.
const RECENT: usize = 10;
const LEFT: usize = 5;

/// The contents of one summary.
#[derive(Serialize, Deserialize)]
struct SummaryFile {
    /// The name of the save that its scores went to.
    save: String,
    #[serde(flatten)]
    summary: Summary,
}

impl Format for SummaryFile {
    const VERSION: u64 = 2;

    /// Version 1 lists only the games that ended with a score, as `finishes`, and knows of one table.
    fn upgrade(file: &mut serde_json::Map<String, serde_json::Value>) {
        let mut games = file.remove("finishes").unwrap_or_default();
        for game in games.as_array_mut().into_iter().flatten().filter(|game| game["placed"] == true) {
            game["table"] = HIGH_SCORES.into();
        }
        file.extend([("games".into(), games), ("standing".into(), "over".into())]);
    }
}

/// A recording in the data folder.
pub struct KeptRecording {
    /// Where it is.
    pub path: PathBuf,
    /// When it was last written.
    pub modified: SystemTime,
    noted: Option<SummaryFile>,
}

impl KeptRecording {
    /// What happened in it, if that was noted.
    pub fn summary(&self) -> Option<&Summary> {
        self.noted.as_ref().map(|noted| &noted.summary)
    }

    /// Whether it is a game of `save` that stands so, and that no running copy of Flyers has open.
    pub fn is_left(&self, home: &Home, save: &str, standing: Standing) -> bool {
        self.noted.as_ref().is_some_and(|noted| noted.save == save && noted.summary.standing == standing)
            && OpenRecording::claim(home, &self.path, save).is_ok()
    }
}

/// A recording that this copy of Flyers alone may write, continue or delete, until this is dropped.
pub struct OpenRecording {
    /// Where it is.
    pub path: PathBuf,
    save: String,
    summary_path: PathBuf,
    _lock: Lock,
}

/// A locked file. Closing it is not enough to free it while a program that is being started has a copy.
struct Lock(File);

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

impl OpenRecording {
    /// Makes a new recording of `game`, whose scores go to `save`. Its name ends with `ending`.
    pub fn create(home: &Home, game: &str, ending: &str, save: &str) -> io::Result<(Self, File)> {
        let (path, file) = home.new_file("recordings", game, ending)?;
        Ok((Self::claim(home, &path, save)?, file))
    }

    /// Takes the recording at `path`, unless another copy has it.
    pub fn claim(home: &Home, path: &Path, save: &str) -> io::Result<Self> {
        let summary_path = summary_path(home, path);
        summary_path.parent().map(fs::create_dir_all).transpose()?;
        // On Windows a lock on the recording itself would keep it from being watched.
        let lock = File::options().create(true).append(true).read(true).open(summary_path.with_extension("lock"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(io::Error::other("another copy of the game has it open")),
            // Some network drives have no locks.
            _ => Ok(Self { path: path.into(), save: save.into(), summary_path, _lock: Lock(lock) }),
        }
    }

    /// What it holds, and its file, ready to be written after its last whole block.
    pub fn reopen(&self) -> Result<(Recording, File), RecordingError> {
        let recording = Recording::read(File::open(&self.path)?)?;
        File::options().write(true).open(&self.path)?.set_len(recording.whole_length())?;
        Ok((recording, File::options().append(true).open(&self.path)?))
    }

    /// Notes what it holds.
    pub fn write_summary(&self, summary: Summary) -> Result<(), String> {
        json_file::write(&self.summary_path, &SummaryFile { save: self.save.clone(), summary })
    }

    fn delete(self) {
        // One that cannot go now goes next time.
        if fs::remove_file(&self.path).is_ok() {
            drop(self._lock);
            let _ = [self.summary_path.with_extension("lock"), self.summary_path].map(fs::remove_file);
        }
    }
}

/// Every recording, oldest first.
pub fn list(home: &Home) -> Vec<KeptRecording> {
    let recording = |entry: fs::DirEntry| {
        let path = Some(entry.path()).filter(|path| path.extension().is_some_and(|it| it == RECORDING_ENDING))?;
        let noted = json_file::read(&summary_path(home, &path)).ok().flatten();
        Some(KeptRecording { modified: fs::metadata(&path).ok()?.modified().ok()?, path, noted })
    };
    let entries = fs::read_dir(home.path().join("recordings")).into_iter().flatten().flatten();
    let mut recordings: Vec<_> = entries.filter_map(recording).collect();
    recordings.sort_by(|a, b| (a.modified, &a.path).cmp(&(b.modified, &b.path)));
    recordings
}

/// Deletes our own recordings but for the latest games that were left. If they `can_be_watched`, the most recent ones
/// and those of high scores stay too.
pub fn prune(home: &Home, can_be_watched: bool) {
    let recordings = list(home);
    let (recent, of_high_scores) =
        if can_be_watched { (RECENT, of_high_scores(home, &recordings)) } else { (1, [].into()) };
    let mut left: BTreeMap<&str, usize> = BTreeMap::new();
    let ours = recordings.iter().rev().filter_map(|it| Some((&*it.path, it.noted.as_ref()?)));
    let unwanted = ours.filter(|(path, SummaryFile { save, summary })| {
        let count = left.entry(save).or_default();
        let is_left = summary.standing == Standing::InProgress && is_current(summary) && *count < LEFT;
        *count += usize::from(is_left);
        !is_left && !of_high_scores.contains(path)
    });
    for (path, noted) in unwanted.skip(recent) {
        OpenRecording::claim(home, path, &noted.save).into_iter().for_each(OpenRecording::delete);
    }
}

/// For each row of the table with this `key` in `save`, the recording and the cycle at which its game began.
///
/// A new score goes below any that it equals, so equal rows are in order of age. Where there are more such rows than
/// games, those without one were scored before summaries were kept, and come first.
pub fn link<'a>(
    recordings: &'a [KeptRecording],
    save: &str,
    key: &str,
    table: &[HighScore],
) -> Vec<Option<(&'a Path, u64)>> {
    let placed = placed(recordings).filter(|(noted, _, game)| noted.save == save && game.table.as_deref() == Some(key));
    let (placed, mut links): (Vec<_>, _) = (placed.collect(), Vec::new());
    for equal in table.chunk_by(|a, b| a.score == b.score) {
        let games = placed.iter().filter(|(_, _, game)| game.score == Some(equal[0].score));
        let games: Vec<_> = games.map(|(_, path, game)| Some((*path, game.from))).take(equal.len()).collect();
        links.extend(std::iter::repeat_n(None, equal.len() - games.len()).chain(games));
    }
    links
}

/// A daily game counts only on its day.
fn is_current(summary: &Summary) -> bool {
    summary.daily.as_ref().is_none_or(|day| *day == today())
}

/// The recordings of the scores that are still in a table.
fn of_high_scores<'a>(home: &Home, recordings: &'a [KeptRecording]) -> BTreeSet<&'a Path> {
    let mut by_save: BTreeMap<&str, Vec<&Path>> = BTreeMap::new();
    for (noted, path, _) in placed(recordings).filter(|(noted, ..)| is_current(&noted.summary)) {
        by_save.entry(&noted.save).or_default().push(path);
    }
    let kept = |(save, paths): (&str, Vec<&'a Path>)| {
        // A save that cannot be read now may be mended later, and still have these scores.
        let Some(store) = saves::peek(home, save) else { return paths };
        let keys = store.keys().filter(|key| scores::is_table(key));
        let links = keys.flat_map(|key| link(recordings, save, key, &scores::table(store.get(key))));
        links.flatten().map(|(path, _)| path).collect()
    };
    by_save.into_iter().flat_map(kept).collect()
}

/// Each game that earned a place in a table, oldest first.
fn placed(recordings: &[KeptRecording]) -> impl Iterator<Item = (&SummaryFile, &Path, &PlayedGame)> {
    let noted = recordings.iter().filter_map(|recording| Some((recording.noted.as_ref()?, &*recording.path)));
    noted.flat_map(|(noted, path)| {
        noted.summary.games.iter().filter(|game| game.table.is_some()).map(move |game| (noted, path, game))
    })
}

fn summary_path(home: &Home, recording: &Path) -> PathBuf {
    home.path().join("summaries").join(recording.file_name().unwrap_or_default()).with_extension("json")
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, UNIX_EPOCH};

    use super::*;

    const SAMPLES: [&str; 2] =
        [include_str!("../../tests/samples/summary-1.json"), include_str!("../../tests/samples/summary-2.json")];

    /// Plays a game that is left `standing` so, and says where its recording is.
    fn play(home: &Home, standing: Standing) -> PathBuf {
        let age = list(home).last().map_or(UNIX_EPOCH, |newest| newest.modified + Duration::from_secs(10));
        let (open, file) = OpenRecording::create(home, "../swarm", RECORDING_ENDING, "swarm").unwrap();
        file.set_modified(age).unwrap();
        open.write_summary(Summary { standing, ..Summary::default() }).unwrap();
        prune(home, true);
        open.path
    }

    /// A data folder in which the `sample`'s game of 12,500 points was recorded, and the recording's path.
    fn scored(folder: &Path, sample: &str) -> (Home, PathBuf) {
        let home = Home::at(folder);
        let recording = play(&home, Standing::Over);
        fs::write(summary_path(&home, &recording), sample).unwrap();
        fs::create_dir_all(folder.join("saves")).unwrap();
        fs::write(folder.join("saves/asteroids.json"), include_str!("../../tests/samples/save-1.json")).unwrap();
        (home, recording)
    }

    #[test]
    fn only_recordings_that_we_wrote_make_way_and_never_an_open_one_or_the_latest_games_that_were_left() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().join("not yet made"));
        let first = play(&home, Standing::Over);
        let renamed = first.with_file_name(format!("KEEP-{}", first.file_name().unwrap().display()));
        fs::rename(first, &renamed).unwrap();
        let open = OpenRecording::claim(&home, &play(&home, Standing::Over), "swarm").unwrap();
        let left: Vec<_> = (0..6).map(|_| play(&home, Standing::InProgress)).collect();
        (0..12).for_each(|_| _ = play(&home, Standing::Over));
        let kept = list(&home);
        assert!(renamed.exists() && open.path.exists());
        let in_progress = kept.iter().filter(|it| it.is_left(&home, "swarm", Standing::InProgress));
        assert!(in_progress.map(|it| &it.path).eq(&left[1..]));
        assert_eq!(kept.len(), 2 + 5 + 10);
    }

    #[test]
    fn a_high_scores_recording_is_kept_for_as_long_as_the_score_is() {
        for sample in SAMPLES {
            let folder = tempfile::tempdir().unwrap();
            let (home, best) = scored(folder.path(), sample);
            let is_kept = || list(&home).iter().any(|it| it.path == best && it.summary().unwrap().title == "Asteroids");
            (0..12).for_each(|_| _ = play(&home, Standing::Over));
            assert!(is_kept() && list(&home).len() == 11);
            fs::write(folder.path().join("saves/asteroids.json"), r#"{ "version": 1, "store": {} }"#).unwrap();
            play(&home, Standing::Over);
            assert!(!is_kept() && list(&home).len() == 10);
        }
    }

    #[test]
    fn of_two_equal_scores_the_one_from_before_summaries_has_no_recording() {
        for sample in SAMPLES {
            let folder = tempfile::tempdir().unwrap();
            let (home, best) = scored(folder.path(), sample);
            let table = [12500, 12500, 40].map(|score| HighScore { score, name: String::new() });
            let recordings = list(&home);
            assert_eq!(link(&recordings, "asteroids", HIGH_SCORES, &table), [None, Some((&*best, 700)), None]);
            assert_eq!(link(&recordings, "asteroids", "high_scores_other", &table), [None; 3]);
            assert_eq!(link(&recordings, "swarm", HIGH_SCORES, &table), [None; 3]);
        }
    }
}
