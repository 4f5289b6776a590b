//! The library's one public type: a game with no window.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::PathBuf;

use crate::disk::{GameFolders, Links};
use crate::model::input::{Input, PlayerInput};
use crate::simulation::{Event, Recorder, Setup, Timeline};

/// How to start a [`Game`]. Begin with `Options::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The folders to lay over the game, in order.
    pub mods: Vec<PathBuf>,
    /// The first coin, if it is not the game's `start`.
    pub coin: Option<String>,
    /// For `math.random`.
    pub seed: u64,
    /// Where to write a recording, which is finished when the game is dropped.
    pub record: Option<PathBuf>,
    /// Whether the game's folders may use links that lead out of them.
    pub follow_links: bool,
}

/// A game that runs a cycle when it is told to. It touches no saved data.
///
/// ```
/// let mut game = flyers::Game::start("asteroids", &flyers::Options::default())?;
/// game.step(&["start"]);
/// assert_eq!(game.take_errors(), Vec::<String>::new());
/// assert!(game.state().contains("\"frame\":1"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Game {
    folders: GameFolders,
    timeline: Timeline,
    recorder: Option<Recorder>,
    held: Vec<String>,
    /// The numbers of the players who have joined.
    here: BTreeSet<u8>,
}

impl Game {
    /// Starts a built-in game or a folder. Mistakes in its scripts are not an `Err`: see [`Game::take_errors`].
    pub fn start(game: &str, options: &Options) -> io::Result<Self> {
        let links = if options.follow_links { Links::Anywhere } else { Links::Inside };
        let folders = GameFolders::open_following(game, &options.mods, links).map_err(io::Error::other)?;
        let setup =
            Setup { sources: folders.read(), seed: options.seed, coin: options.coin.clone(), ..Setup::default() };
        let file = options.record.as_ref().map(File::create).transpose()?;
        let recorder = file.map(|file| Recorder::new(vec![Box::new(file)], &setup));
        Ok(Self {
            folders,
            timeline: Timeline::start(setup, Default::default(), recorder.clone()),
            recorder,
            held: Vec::new(),
            here: BTreeSet::from([1]),
        })
    }

    /// Runs one cycle with these actions down. One such as `2:fire` is another player's, who joins with it. After a
    /// rewind, the undone input is used until it runs out.
    pub fn step(&mut self, actions: &[&str]) {
        let held: Vec<String> = actions.iter().map(|action| (*action).to_owned()).collect();
        let before = std::mem::replace(&mut self.held, held.clone());
        let (manifest, cycle) = (self.timeline.simulation().manifest(), self.timeline.simulation().frame() + 1);
        self.here.extend(actions.iter().filter_map(|name| manifest.find_action(name).ok()?.0));
        let player = |number: &u8| {
            let [held, before] = [&held, &before].map(|names| manifest.actions_among(*number, names));
            PlayerInput::scripted(*number, held, &before)
        };
        let players = self.here.iter().map(player).collect();
        self.timeline.cycle(Input::timed(cycle, players));
    }

    /// Reads the files again, as the window does when one is saved. Returns those that took effect.
    pub fn reload(&mut self) -> Vec<String> {
        self.timeline.reload(&self.folders.read())
    }

    /// Inserts this coin again.
    pub fn restart(&mut self) {
        self.timeline.play(Event::Restart);
    }

    /// Goes back `cycles`, or to the first cycle of this coin, and goes on under the current scripts.
    pub fn rewind(&mut self, cycles: u64) {
        self.timeline.rewind(cycles);
    }

    /// Drops the input that a rewind has undone.
    pub fn take_over(&mut self) {
        self.timeline.take_over();
    }

    /// The JSON that `--state` writes.
    pub fn state(&self) -> String {
        serde_json::to_string(&self.timeline.simulation().state()).unwrap_or_default()
    }

    /// The script errors first met since this was last called, as the terminal shows them.
    pub fn take_errors(&mut self) -> Vec<String> {
        self.timeline.listeners.report.errors.take_new().iter().map(ToString::to_string).collect()
    }

    /// The lines that scripts have printed since this was last called.
    pub fn take_printed(&mut self) -> Vec<String> {
        self.timeline.listeners.report.take_printed()
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        self.timeline.flush();
        self.recorder.iter().for_each(Recorder::finish);
    }
}
