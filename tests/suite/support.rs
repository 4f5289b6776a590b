//! A scratch folder with a game in it, and ways to run that game.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use flyers::{Game, Options};
use serde_json::Value;
use tempfile::TempDir;

/// How a run of the command ended.
pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Outcome {
    /// Its standard output, once it is known to have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}\n{}", self.out, self.err);
        self.out
    }

    /// Checks the status, and that standard error has each of `parts`.
    #[track_caller]
    pub fn fails(self, status: i32, parts: &[&str]) -> Self {
        assert_eq!(self.status, status, "{}\n{}", self.out, self.err);
        has(&self.err, parts);
        self
    }
}

#[track_caller]
pub fn has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
    }
}

/// The folder of the project.
pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Runs the command in `folder`, with no display and a data folder inside it.
pub fn flyers_in(folder: &Path, args: &[&str]) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flyers"));
    command.args(args).current_dir(folder).env("FLYERS_HOME", folder.join("home"));
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "CARGO_MANIFEST_DIR"] {
        command.env_remove(name);
    }
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let (out, err) = (text(output.stdout), text(output.stderr));
    assert!(!err.contains("panicked"), "{err}");
    Outcome { status: output.status.code().unwrap_or_else(|| panic!("killed by a signal: {err}")), out, err }
}

/// A temporary folder. The game is in `game`, and mods go beside it.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A wrapping game of 1000 x 800 whose coin `go` runs `coin`, and whose coin `other` runs `data.code`.
    pub fn game(coin: &str, files: &[(&str, &str)]) -> Self {
        let scratch = Self::empty();
        scratch.set_coin(coin);
        for (path, text) in files {
            scratch.write(&format!("game/{path}"), text);
        }
        scratch
    }

    /// A game with one flyer, whose kind `probe` has `body` on line 2 of its file.
    pub fn probe(body: &str) -> Self {
        Self::game("fleets:add('probe')", &[("probe.lua", &kind(body))])
    }

    pub fn set_coin(&self, coin: &str) {
        let game = format!(
            "return {{ size = {{ 1000, 800 }}, wrap = true, keys = {{ fire = {{ 'space' }}, left = {{ 'left', 'pad_left' }} }},
               start = 'go', coins = {{ go = function(fleets, data) {coin} end,
               other = function(fleets, data) assert(load('local fleets, data = ... ' .. data.code))(fleets, data) end }} }}"
        );
        self.write("game/game.lua", game);
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Puts the maps of `tests/maps`, and their art, into `folder`.
    pub fn copy_maps(&self, folder: &str) {
        for part in ["art", "data", "data/world"] {
            let paths = project().join("tests/maps").join(part).read_dir().unwrap().map(|entry| entry.unwrap().path());
            for path in paths.filter(|path| path.is_file()) {
                self.write(
                    &format!("{folder}/{part}/{}", path.file_name().unwrap().display()),
                    fs::read(&path).unwrap(),
                );
            }
        }
    }

    pub fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.path(path)).unwrap()
    }

    pub fn delete(&self, path: &str) {
        fs::remove_file(self.path(path)).unwrap();
    }

    /// Runs the command with these space-separated arguments.
    pub fn flyers(&self, args: &str) -> Outcome {
        flyers_in(self.0.path(), &args.split_whitespace().collect::<Vec<_>>())
    }

    /// What the game prints in `frames` cycles, with spaces between the lines.
    #[track_caller]
    pub fn prints(&self, frames: u64) -> String {
        self.flyers(&format!("run game --frames {frames}")).ok().lines().collect::<Vec<_>>().join(" ")
    }

    pub fn start(&self, mods: &[&str]) -> Live {
        let mut options = Options::default();
        options.mods = mods.iter().map(|name| self.path(name)).collect();
        options.mods.iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
        Live(Game::start(self.path("game").to_str().unwrap(), &options).unwrap())
    }
}

/// The text of a kind's file, with `body` on line 2 and the kind called `K`.
pub fn kind(body: &str) -> String {
    format!("local K = {{}}\n{body}\nreturn K\n")
}

/// A game in this process.
pub struct Live(pub Game);

impl Live {
    /// Runs cycles with no input, checks that nothing failed, and returns what was printed.
    #[track_caller]
    pub fn run(&mut self, cycles: u64) -> String {
        let printed = self.run_on(cycles);
        assert_eq!(self.errors(), "");
        printed
    }

    /// The same, whatever fails.
    pub fn run_on(&mut self, cycles: u64) -> String {
        (0..cycles).for_each(|_| self.0.step(&[]));
        self.0.take_printed().join(" ")
    }

    pub fn errors(&mut self) -> String {
        self.0.take_errors().join("\n")
    }

    pub fn flyers(&self) -> Vec<Value> {
        serde_json::from_str::<Value>(&self.0.state()).unwrap()["flyers"].as_array().unwrap().clone()
    }

    /// The kinds of the flyers, oldest first.
    pub fn kinds(&self) -> String {
        self.flyers().iter().map(|flyer| flyer["kind"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }
}
