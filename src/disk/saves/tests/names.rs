//! Which save a game and its mods get.

use super::*;
use crate::disk::GameFolders;

impl Place {
    /// Makes a folder that has this `game.lua`.
    fn folder(&self, name: &str, text: &str) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(&path).unwrap();
        fs::write(path.join("game.lua"), text).unwrap();
        path
    }

    /// Plays a game: gives what it finds in its store, and then stores `json` if there is any.
    fn play(&self, game: impl AsRef<Path>, mods: &[&PathBuf], json: &str) -> Store {
        let mods: Vec<PathBuf> = mods.iter().copied().cloned().collect();
        let folders = GameFolders::open(game.as_ref().to_str().unwrap(), &mods).unwrap();
        let (home, identity) = (Home::at(self.0.path()), folders.identity(&folders.read()));
        let claim = Owners::load(&home).unwrap().claim(&identity, false);
        Owners::register(&home, &identity, false).unwrap();
        let (mut saves, found, notices) = Saves::open(&home, &claim.save);
        assert_eq!(notices, [""; 0]);
        saves.write(&found.clone().into_iter().chain(store(json)).collect()).unwrap();
        found
    }

    /// Leaves a save as Flyers 0.1 named it.
    fn leave(&self, name: &str, text: &str) -> PathBuf {
        let path = self.0.path().join("saves").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }
}

#[test]
fn folders_of_one_name_keep_apart_and_each_starts_from_the_old_save() {
    let place = Place::new();
    let old = place.leave("folder+game.json", SAMPLE);
    let (ann, bob) = (place.folder("ann/game", "return {}"), place.folder("bob/game", "return {}"));
    let sample = format::read(SAMPLE.as_bytes()).ok().unwrap();
    assert_eq!(place.play(&ann, &[], r#""who": "ann""#), sample);
    assert_eq!(place.play(&bob, &[], r#""who": "bob""#), sample);
    let found = place.play(&ann, &[], "");
    assert_eq!((found.get("who"), found.len()), (Some(&text("ann")), sample.len() + 1));
    assert_eq!(fs::read_to_string(old).unwrap(), SAMPLE);
}

#[test]
fn a_game_that_gains_an_id_keeps_its_save_wherever_it_then_moves() {
    let place = Place::new();
    place.play(place.folder("game", "return {}"), &[], r#""best": 1"#);
    let with_id = "return { id = 'ann.pong', title = 'Pong' }";
    assert_eq!(place.play(place.folder("game", with_id), &[], r#""best": 2"#), store(r#""best": 1"#));
    assert_eq!(place.play(place.folder("elsewhere", with_id), &[], ""), store(r#""best": 2"#));
    let over = place.folder("mod", "return { id = 'ann.pong' }");
    assert_eq!(place.play(place.folder("other", "return {}"), &[&over], ""), Store::new());
}

#[test]
fn the_order_of_mods_makes_no_difference_and_the_old_saves_of_each_order_are_joined() {
    let place = Place::new();
    let (a, b) = (place.folder("a", "return {}"), place.folder("b", "return {}"));
    place.leave("asteroids+a+b.json", &format::write(&store(r#""rows": [{"score": 1}]"#)));
    place.leave("asteroids+b+a.json", &format::write(&store(r#""rows": [{"score": 2}]"#)));
    let rows = r#""rows": [{"score": 2}, {"score": 1}]"#;
    assert_eq!(place.play("asteroids", &[&b, &a], r#""best": 3"#), store(rows));
    assert_eq!(place.play("asteroids", &[&a, &b], ""), store(&format!(r#""best": 3, {rows}"#)));
    assert_eq!(place.play("asteroids", &[&a], ""), Store::new());
}

#[test]
fn a_built_in_game_keeps_the_file_that_it_always_had() {
    let place = Place::new();
    let path = place.leave("asteroids.json", &format::write(&store(r#""best": 1"#)));
    assert_eq!(place.play("asteroids", &[], r#""best": 2"#), store(r#""best": 1"#));
    assert!(fs::read_to_string(path).unwrap().contains(r#""best": 2"#));
    assert_eq!(place.play(place.folder("asteroids", "return {}"), &[], ""), Store::new());
}

#[test]
fn version_1_of_the_owners_gives_a_game_its_save_and_its_keys() {
    let place = Place::new();
    fs::write(place.0.path().join("owners.json"), include_str!("../../../../tests/samples/owners-1.json")).unwrap();
    let folder = place.folder("anywhere", "return { id = 'ann.pong', title = 'Pong' }");
    let folders = GameFolders::open(folder.to_str().unwrap(), &[]).unwrap();
    let claim = Owners::load(&Home::at(place.0.path())).unwrap().claim(&folders.identity(&folders.read()), false);
    assert_eq!((claim.save.as_str(), claim.keys.as_str()), ("id+ann.pong-at-5b1f09c2", "2-pong"));
}
