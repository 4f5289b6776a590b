//! What is noted about each recording, in `summaries/`: its games and their scores. That links a high score to its
//! recording, and lists recent games without playing them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::home::{Home, RECORDING_ENDING, today};
use super::{json_file, saves};
use crate::model::scores::{self, Finish, HighScore, Summary};

/// The contents of one file.
#[derive(Serialize, Deserialize)]
struct SummaryFile {
    /// The name of the save that its scores went to.
    save: String,
    #[serde(flatten)]
    summary: Summary,
}

/// A recording in the data folder.
pub struct KeptRecording {
    /// Where it is.
    pub path: PathBuf,
    /// When it was last written.
    pub modified: SystemTime,
    /// None for one that was renamed, was made by Flyers 0.1, or whose game ended in a crash.
    noted: Option<SummaryFile>,
}

impl KeptRecording {
    /// What happened in it, if that was noted.
    pub fn summary(&self) -> Option<&Summary> {
        self.noted.as_ref().map(|noted| &noted.summary)
    }
}

/// Notes what `recording` holds, and which `save` has its scores.
pub fn write(home: &Home, recording: &Path, save: String, summary: Summary) -> Result<(), String> {
    json_file::write(&summary_path(home, recording), &SummaryFile { save, summary })
}

/// Deletes the summary of a recording that is gone.
pub(super) fn remove(home: &Home, recording: &Path) {
    let _ = fs::remove_file(summary_path(home, recording));
}

/// Every recording, oldest first.
pub fn recordings(home: &Home) -> Vec<KeptRecording> {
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

/// For each row of the `table` in `save`, the recording and the game that scored it.
///
/// A new score goes below any that it equals, so equal rows are in order of age. Where there are more such rows than
/// games, those without one were scored before summaries were kept, and come first.
pub fn link<'a>(recordings: &'a [KeptRecording], save: &str, table: &[HighScore]) -> Vec<Option<(&'a Path, Finish)>> {
    let mut links = Vec::new();
    for equal in table.chunk_by(|a, b| a.score == b.score) {
        let games =
            placed(recordings).filter(|(noted, _, finish)| noted.save == save && finish.score == equal[0].score);
        let games: Vec<_> = games.map(|(_, path, finish)| Some((path, finish))).take(equal.len()).collect();
        links.extend(std::iter::repeat_n(None, equal.len() - games.len()).chain(games));
    }
    links
}

/// The recordings of the scores that are still in a table. A daily table counts only on its day.
pub(super) fn of_high_scores(home: &Home) -> BTreeSet<PathBuf> {
    let (recordings, today) = (recordings(home), today());
    let mut by_save: BTreeMap<&str, Vec<&Path>> = BTreeMap::new();
    for (noted, path, _) in
        placed(&recordings).filter(|(noted, ..)| noted.summary.daily.as_ref().is_none_or(|day| *day == today))
    {
        by_save.entry(&noted.save).or_default().push(path);
    }
    let kept = |(save, paths): (&str, Vec<&Path>)| -> Vec<PathBuf> {
        match saves::peek(home, save) {
            Some(store) => link(&recordings, save, &scores::table(&store))
                .into_iter()
                .flatten()
                .map(|(path, _)| path.into())
                .collect(),
            // A save that cannot be read now may be mended later, and still have these scores.
            None => paths.into_iter().map(PathBuf::from).collect(),
        }
    };
    by_save.into_iter().flat_map(kept).collect()
}

/// Each game that earned a place in a table, oldest first.
fn placed(recordings: &[KeptRecording]) -> impl Iterator<Item = (&SummaryFile, &Path, Finish)> {
    let noted = recordings.iter().filter_map(|recording| Some((recording.noted.as_ref()?, &*recording.path)));
    noted.flat_map(|(noted, path)| {
        noted.summary.finishes.iter().filter(|it| it.placed).map(move |it| (noted, path, *it))
    })
}

fn summary_path(home: &Home, recording: &Path) -> PathBuf {
    home.path().join("summaries").join(recording.file_name().unwrap_or_default()).with_extension("json")
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = include_str!("../../tests/samples/summary-1.json");

    /// A data folder in which the sample's game of 12,500 points was recorded, and the recording's path.
    fn played(folder: &Path) -> (Home, PathBuf) {
        let home = Home::at(folder);
        let (recording, _) = home.new_recording("asteroids").unwrap();
        let save = (folder.join("saves/asteroids.json"), include_str!("../../tests/samples/save-1.json"));
        for (path, text) in [(summary_path(&home, &recording), SAMPLE), save] {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        (home, recording)
    }

    #[test]
    fn a_high_scores_recording_is_kept_for_as_long_as_the_score_is() {
        let folder = tempfile::tempdir().unwrap();
        let (home, best) = played(folder.path());
        let look_at_games = || (0..12).for_each(|_| drop(home.new_recording("swarm").unwrap()));
        look_at_games();
        assert!(best.exists() && recordings(&home).len() == 11);
        fs::write(folder.path().join("saves/asteroids.json"), r#"{ "version": 1, "store": {} }"#).unwrap();
        look_at_games();
        assert!(!best.exists() && !summary_path(&home, &best).exists());
    }

    #[test]
    fn of_two_equal_scores_the_one_from_before_summaries_has_no_recording() {
        let folder = tempfile::tempdir().unwrap();
        let (home, best) = played(folder.path());
        let table = [12500, 12500, 40].map(|score| HighScore { score, name: String::new() });
        let recordings = recordings(&home);
        let starts = |save| {
            link(&recordings, save, &table)
                .iter()
                .map(|it| it.map(|(path, game)| (path == best, game.from)))
                .collect::<Vec<_>>()
        };
        assert_eq!(starts("asteroids"), [None, Some((true, 700)), None]);
        assert_eq!(starts("swarm"), [None; 3]);
    }
}
