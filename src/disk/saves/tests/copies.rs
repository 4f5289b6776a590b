//! Several copies of a game, some of which are killed.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::*;

/// Tells a copy of the test program to save scores in this folder until it is killed.
const SAVER: &str = "FLYERS_TEST_SAVER";

/// What is saved after two copies open `base` and then write `first` and `second`, and what the second is told.
fn after_both(base: &str, first: &str, second: &str) -> (Place, Vec<String>) {
    let place = Place::with(&store(base));
    let (mut one, mut two) = (place.open().0, place.open().0);
    one.write(&store(first)).unwrap();
    two.write(&store(second)).unwrap();
    (place, two.take_notices())
}

#[test]
fn what_two_copies_change_is_joined() {
    for [base, first, second, wanted] in [
        [
            r#""a": 1, "b": 1, "c": 1"#,
            r#""a": 2, "b": 1"#,
            r#""a": 1, "b": 2, "c": 1, "d": 1"#,
            r#""a": 2, "b": 2, "d": 1"#,
        ],
        [
            r#""t": {"a": 1, "b": 1}"#,
            r#""t": {"a": 2, "b": 1}"#,
            r#""t": {"a": 1, "c": 3}"#,
            r#""t": {"a": 2, "c": 3}"#,
        ],
        ["", r#""l": [{"n": 1}]"#, r#""l": [{"n": 2}]"#, r#""l": [{"n": 2}, {"n": 1}]"#],
        ["", r#""l": [[0], [1]]"#, r#""l": [[0], [2]]"#, r#""l": [[0], [2], [1]]"#],
        [r#""l": [[5], [1]]"#, r#""l": [[7], [5]]"#, r#""l": [[5], [5]]"#, r#""l": [[5], [5], [7]]"#],
        [r#""l": [[5], [1]]"#, r#""l": []"#, r#""l": [[5], [3], [1]]"#, r#""l": [[3]]"#],
    ] {
        let (place, notices) = after_both(base, first, second);
        assert_eq!((place.store(), notices), (store(wanted), vec![]), "{first} and {second}");
    }
}

#[test]
fn where_changes_cannot_be_joined_the_later_wins_and_the_earlier_is_kept_aside() {
    let (first, second) = (r#""n": 2, "rgb": [9, 0, 0]"#, r#""n": 3, "rgb": [0, 0, 7]"#);
    let (place, notices) = after_both(r#""n": 1, "rgb": [0, 0, 0]"#, first, second);
    assert_eq!(place.store(), store(second));
    assert!(notices[0].contains(r#""n", "rgb""#) && notices[0].contains("pong.replaced-1.json"), "{notices:?}");
    assert_eq!(format::read(&fs::read(place.file("replaced-1.json")).unwrap()).ok(), Some(store(first)));
}

fn scores(store: &Store) -> Vec<Data> {
    match store.get("scores") {
        Some(Data::Table(rows)) => rows.iter().map(|(_, row)| row.clone()).collect(),
        _ => Vec::new(),
    }
}

/// Adds one score after another and prints each once it is saved, as a game that never rereads its save would.
fn save_until_killed(folder: &str, name: &str) {
    let (mut saves, mut store, _) = Saves::open(&Home::at(folder), &"pong".into());
    // It ends by itself only if the test has died: printing then fails.
    for score in 0.. {
        store.insert("scores".into(), list(scores(&store).into_iter().chain([row(name, score)])));
        if saves.write(&store).is_ok() {
            println!("\nsaved {score}");
        }
    }
}

fn start_saver(place: &Place, name: &str) -> (Child, impl Iterator<Item = i64> + use<>) {
    let mut child = Command::new(std::env::current_exe().unwrap())
        .args(["killing_two_copies", "--nocapture"])
        .env(SAVER, format!("{name} {}", place.0.path().display()))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
    (child, lines.filter_map(|line| line.strip_prefix("saved ")?.parse().ok()))
}

#[test]
fn killing_two_copies_again_and_again_while_they_save_loses_no_score() {
    if let Ok(order) = std::env::var(SAVER) {
        let (name, folder) = order.split_once(' ').unwrap();
        return save_until_killed(folder, name);
    }
    let (place, mut promised) = (Place::new(), Vec::new());
    for round in 0..50 {
        let names = [format!("a{round}"), format!("b{round}")];
        let mut savers = names.each_ref().map(|name| start_saver(&place, name));
        for (name, (child, saved)) in names.iter().zip(&mut savers) {
            promised.push(row(name, saved.next().unwrap()));
            std::thread::sleep(Duration::from_micros(round * 137));
            child.kill().unwrap();
            child.wait().unwrap();
            promised.extend(saved.map(|score| row(name, score)));
        }
        let found: BTreeSet<_> = scores(&place.store()).iter().map(|row| format!("{row:?}")).collect();
        assert!(promised.iter().all(|row| found.contains(&format!("{row:?}"))), "round {round}");
    }
    // The save, its backup, a draft of each and the lock.
    assert!(fs::read_dir(place.0.path().join("saves")).unwrap().count() <= 5);
}
