mod copies;
mod names;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

use super::*;
use crate::model::data::Data;
use crate::model::geometry::Vec2;
use crate::model::limits::DATA_DEPTH;

const SAMPLE: &str = include_str!("../../../../tests/samples/save-1.json");

/// A data folder that lasts as long as the test.
struct Place(TempDir);

impl Place {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(store: &Store) -> Self {
        let place = Self::new();
        place.open().0.write(store).unwrap();
        place
    }

    fn open(&self) -> (Saves, Store, Vec<String>) {
        Saves::open(&Home::at(self.0.path()), &"pong".into())
    }

    /// What the next run finds, with nothing to report.
    fn store(&self) -> Store {
        let (_, store, notices) = self.open();
        assert_eq!(notices, [""; 0]);
        store
    }

    fn file(&self, ending: &str) -> PathBuf {
        self.0.path().join(format!("saves/pong.{ending}"))
    }
}

/// A store, written as in a save.
fn store(json: &str) -> Store {
    format::read(format!(r#"{{"version": 1, "store": {{{json}}}}}"#).as_bytes()).ok().unwrap()
}

fn text(text: &str) -> Data {
    Data::Text(text.into())
}

fn list(items: impl IntoIterator<Item = Data>) -> Data {
    Data::Table((1..).map(Data::Integer).zip(items).collect())
}

fn row(name: &str, score: i64) -> Data {
    Data::Table(vec![(text("name"), text(name)), (text("score"), Data::Integer(score))])
}

fn any_data() -> impl Strategy<Value = Data> {
    let finite = || any::<f64>().prop_filter("finite", |number| number.is_finite());
    let key = prop_oneof![
        any::<bool>().prop_map(Data::Boolean),
        prop_oneof![any::<i64>(), 1..3_i64].prop_map(Data::Integer),
        prop_oneof![finite(), Just(1.0), Just(-0.0), Just(1e19)].prop_map(Data::Number),
        any::<Vec<u8>>().prop_map(Data::Text),
        r"\$vec|\$bytes|\$pairs|1|\r\n|.{0,4}".prop_map(|string| text(&string)),
    ];
    let vector = (finite(), finite()).prop_map(|(x, y)| Data::Vector(Vec2::new(x, y)));
    prop_oneof![4 => key.clone(), 1 => vector].prop_recursive(4, 30, 4, move |inner| {
        let table = prop::collection::vec((key.clone(), inner.clone()), 0..4).prop_map(|mut pairs| {
            let mut seen = BTreeSet::new();
            pairs.retain(|(key, _)| seen.insert(format!("{key:?}")));
            Data::Table(pairs)
        });
        prop_oneof![table, prop::collection::vec(inner, 0..4).prop_map(list)]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_store_is_read_back_exactly(store in prop::collection::btree_map(".{0,5}", any_data(), 0..4)) {
        let back = format::read(format::write(&store).as_bytes()).ok();
        prop_assert_eq!(format!("{back:?}"), format!("{:?}", Some(store)));
    }
}

#[test]
fn a_save_in_format_1_opens_and_is_what_this_release_writes() {
    let marks = vec![
        (Data::Integer(7), Data::Boolean(true)),
        (Data::Number(0.5), text("half")),
        (text("$vec"), list([])),
        (Data::Boolean(false), Data::Text(vec![255, 0])),
    ];
    let wanted = Store::from([
        ("high_scores".into(), list([row("ADA", 12_500), row("Zoë", 900)])),
        ("home".into(), Data::Vector(Vec2::new(1.5, -2.0))),
        ("marks".into(), Data::Table(marks)),
        ("sizes".into(), list([Data::Integer(1), Data::Number(1.0)])),
    ]);
    let place = Place::with(&wanted);
    assert!(fs::read_to_string(place.file("json")).unwrap().lines().eq(SAMPLE.lines()));
    for file in [SAMPLE.to_owned(), format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"))] {
        fs::write(place.file("json"), file).unwrap();
        assert_eq!(place.store(), wanted);
    }
}

#[test]
fn the_deepest_data_that_a_script_can_make_is_saved() {
    let deep = (0..=DATA_DEPTH).fold(Data::Text(vec![255]), |inner, _| Data::Table(vec![(Data::Integer(7), inner)]));
    let wanted = Store::from([("deep".into(), deep)]);
    assert_eq!(Place::with(&wanted).store(), wanted);
}

#[test]
fn saves_of_other_names_are_apart_and_opening_one_writes_nothing() {
    let place = Place::new();
    assert!(place.store().is_empty() && fs::read_dir(place.0.path()).unwrap().next().is_none());
    let place = Place::with(&store(r#""best": 1"#));
    for name in ["Pong", "pong+spin", "./pong"] {
        assert!(Saves::open(&Home::at(place.0.path()), &name.into()).1.is_empty());
    }
}

#[test]
fn a_damaged_save_is_set_aside_and_the_last_good_one_comes_back() {
    let good = store(r#""best": 1"#);
    let place = Place::with(&good);
    let deep = "[".repeat(100_000);
    let tagged = r#"{"version": 1, "store": {"a": {"$vec": [1]}}}"#;
    let damaged = ["", &SAMPLE[..90], "\0\0\0\0", "[]", r#"{"version": 1}"#, tagged, &deep];
    for (number, file) in (1..).zip(damaged) {
        fs::write(place.file("json"), file).unwrap();
        let (_, found, notices) = place.open();
        assert!(matches!(&notices[..], [only] if only.contains(&format!("pong.damaged-{number}.json"))), "{notices:?}");
        assert_eq!((&found, &place.store()), (&good, &good));
    }
    for (number, file) in (1..).zip(damaged) {
        assert_eq!(fs::read_to_string(place.file(&format!("damaged-{number}.json"))).unwrap(), file);
    }
}

#[test]
fn damage_to_both_files_during_a_game_is_mended_from_memory() {
    let place = Place::with(&store(r#""best": 1"#));
    let mut saves = place.open().0;
    ["json", "json.bak"].into_iter().for_each(|ending| fs::write(place.file(ending), "oops").unwrap());
    let next = store(r#""best": 1, "last": 2"#);
    saves.write(&next).unwrap();
    assert!(saves.take_notices()[0].contains("is damaged"));
    assert_eq!((place.store(), fs::read(place.file("damaged-1.json")).unwrap()), (next, b"oops".into()));
}

#[test]
fn a_save_from_a_newer_release_is_left_untouched() {
    let (place, newer) = (Place::with(&store(r#""best": 1"#)), r#"{"version": 2, "shelves": []}"#);
    fs::write(place.file("json"), newer).unwrap();
    let (mut saves, _, notices) = place.open();
    assert!(notices[0].contains("a newer Flyers"));
    assert!(saves.write(&store(r#""best": 2"#)).unwrap_err().contains("a newer Flyers"));
    assert_eq!(fs::read_to_string(place.file("json")).unwrap(), newer);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_loses_nothing_and_the_next_write_catches_up() {
    let (old, new) = (store(r#""best": 1"#), store(r#""best": 2"#));
    let place = Place::with(&old);
    let mut saves = place.open().0;
    std::os::unix::fs::symlink("/dev/full", place.file("json.new")).unwrap();
    let error = saves.write(&new).unwrap_err();
    assert!(error.contains("pong.json") && error.contains("No space left"), "{error}");
    assert_eq!(place.store(), old);
    saves.write(&new).unwrap();
    assert_eq!(place.store(), new);
}

#[test]
fn a_data_folder_that_cannot_be_made_is_an_error_that_names_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let error = Saves::open(&Home::at(file.path()), &"pong".into()).0.write(&store(r#""best": 1"#)).unwrap_err();
    assert!(error.contains(file.path().to_str().unwrap()));
}

#[test]
fn data_that_would_not_load_again_is_never_written() {
    let good = store(r#""best": 1"#);
    let place = Place::with(&good);
    assert!(place.open().0.write(&Store::from([("best".into(), Data::Number(f64::NAN))])).is_err());
    assert_eq!(place.store(), good);
}
