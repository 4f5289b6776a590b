use std::fs;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::Duration;

use tempfile::TempDir;

use super::Watcher;
use crate::disk::GameFolders;

struct Watched {
    folder: TempDir,
    watcher: Watcher,
}

impl Watched {
    /// A game whose `a.lua` says `first`, behind a link where there are links.
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let real = folder.path().join("r\u{e9}al folder");
        fs::create_dir(&real).unwrap();
        fs::write(real.join("game.lua"), "return {}").unwrap();
        fs::write(real.join("a.lua"), "first").unwrap();
        #[cfg(unix)]
        let real =
            std::os::unix::fs::symlink(real, folder.path().join("link")).map(|()| folder.path().join("link")).unwrap();
        let folders = GameFolders::open(real.to_str().unwrap(), &[]).unwrap();
        Self { watcher: folders.watch(folders.read()), folder }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("r\u{e9}al folder").join(name)
    }

    /// The game's files, but for `game.lua`, in the very next report.
    fn next(&self) -> String {
        let mut sources = self.watcher.changes.recv_timeout(Duration::from_secs(30)).unwrap();
        let files = sources.folders.pop().unwrap().files.into_iter().filter(|(name, _)| name != "game.lua");
        files.map(|(name, text)| format!("{name}={} ", String::from_utf8_lossy(&text.unwrap()))).collect()
    }
}

#[test]
fn a_file_renamed_over_the_script_twice_is_two_reloads() {
    let game = Watched::new();
    for text in ["again", "third"] {
        fs::write(game.path("a.lua.tmp"), text).unwrap();
        fs::rename(game.path("a.lua.tmp"), game.path("a.lua")).unwrap();
        assert_eq!(game.next(), format!("a.lua={text} "));
    }
}

#[test]
fn a_save_that_empties_the_file_or_moves_it_aside_first_is_one_reload() {
    let game = Watched::new();
    for text in ["emptied", "moved"] {
        match text {
            "emptied" => fs::write(game.path("a.lua"), "").unwrap(),
            _ => fs::rename(game.path("a.lua"), game.path("a.lua~")).unwrap(),
        }
        sleep(Duration::from_millis(100));
        fs::write(game.path("a.lua"), text).unwrap();
        assert_eq!(game.next(), format!("a.lua={text} "));
    }
}

#[test]
fn reading_saving_unchanged_and_litter_are_no_reload() {
    let game = Watched::new();
    fs::write(game.path("a.lua"), fs::read(game.path("a.lua")).unwrap()).unwrap();
    fs::write(game.path(".a.lua.swp"), "litter").unwrap();
    sleep(Duration::from_millis(500));
    fs::write(game.path("a.lua"), "changed").unwrap();
    assert_eq!(game.next(), "a.lua=changed ");
}

#[test]
fn new_folders_new_files_and_deletions_are_seen() {
    let game = Watched::new();
    fs::create_dir_all(game.path("lib/deep")).unwrap();
    fs::write(game.path("lib/deep/m.lua"), "new").unwrap();
    assert_eq!(game.next(), "a.lua=first lib/deep/m.lua=new ");
    fs::remove_file(game.path("a.lua")).unwrap();
    assert_eq!(game.next(), "lib/deep/m.lua=new ");
}

#[test]
fn a_mod_that_is_renamed_away_gets_a_warning_and_the_game_goes_on_reloading() {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name);
    for (name, text) in [("game/game.lua", "return {}"), ("mod/a.lua", "first")] {
        fs::create_dir_all(path(name).parent().unwrap()).unwrap();
        fs::write(path(name), text).unwrap();
    }
    let folders = GameFolders::open(path("game").to_str().unwrap(), &[path("mod")]).unwrap();
    let watcher = folders.watch(folders.read());
    let next = || {
        let sources = watcher.changes.recv_timeout(Duration::from_secs(30)).unwrap();
        sources.files().filter(|file| file.folder >= folders.game_folder()).map(|file| file.path).collect::<Vec<_>>()
    };
    fs::rename(path("mod"), path("away")).unwrap();
    let warning = watcher.warnings.recv_timeout(Duration::from_secs(30)).unwrap();
    assert!(warning.file.ends_with("mod") && warning.message.contains("moved or deleted"), "{warning}");
    fs::write(path("game/b.lua"), "new").unwrap();
    assert_eq!(next(), ["b.lua", "game.lua", "a.lua"]);
    fs::write(path("away/c.lua"), "new").unwrap();
    fs::rename(path("away"), path("mod")).unwrap();
    assert_eq!(next(), ["b.lua", "game.lua", "a.lua", "c.lua"]);
    assert_eq!(watcher.take_warnings(), []);
}
