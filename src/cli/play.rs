//! `flyers play`: the window.

use std::path::PathBuf;

use clap::Args;

use super::{Start, Stop, Target, output};
use crate::app::{self, GameChoice, HomePage};
use crate::desktop::network::Listener;
use crate::desktop::{self, FirstScreen, Renderer, WindowSetup};
use crate::disk::builtin;
use crate::shell::GameLaunch;
use crate::simulation::Simulation;

#[derive(Args)]
pub struct Play {
    /// A built-in game (asteroids, caverns, clock, invaders, swarm) or a folder [default: asteroids]
    game: Option<String>,
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
pub struct Options {
    /// Lays a folder over the game; repeat it for more, lowest first
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
    /// Lets the game's folders use links that lead out of them
    #[arg(long)]
    follow_links: bool,
    /// Goes on with the game that was left, paused
    #[arg(long = "continue", conflicts_with_all = ["coin", "seed", "record"])]
    continues: bool,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    window: WindowOptions,
}

#[derive(Args)]
pub struct WindowOptions {
    /// How the picture reaches the screen; auto uses pixels only on a real GPU
    #[arg(long, value_enum, default_value = "auto")]
    renderer: Renderer,
    /// Starts with the sound off
    #[arg(long)]
    mute: bool,
    /// Starts on the whole screen
    #[arg(long)]
    fullscreen: bool,
}

impl WindowOptions {
    pub fn setup(self) -> WindowSetup {
        WindowSetup { renderer: self.renderer, mute: self.mute, fullscreen: self.fullscreen, standalone: None }
    }
}

impl Play {
    /// `flyers` with no command: the home screen, unless an option says how a game is to start.
    pub fn bare(options: Options) -> Result<(), Stop> {
        match options {
            Options {
                mods, start: Start { coin: None, seed: None, record: None }, continues: false, window, ..
            } if mods.is_empty() => {
                desktop::run(FirstScreen::Home(HomePage::Games), window.setup()).map_err(Stop::Failed)
            }
            options => Self { game: None, options }.run(),
        }
    }

    pub fn run(self) -> Result<(), Stop> {
        self.run_with(|| Ok(None))
    }

    /// Plays the game, and hosts it if `listen` opens a port. That is called once all else has been found right.
    pub fn run_with(self, listen: impl FnOnce() -> Result<Option<Listener>, Stop>) -> Result<(), Stop> {
        let Options { mods, follow_links, continues, start, window } = self.options;
        let game = self.game.unwrap_or_else(|| builtin::games()[0].into());
        let target = Target { game, mods, follow_links };
        let (folders, Target { game, mods, .. }) = (target.open()?, target.found());
        if start.coin.is_some() {
            let (monitor, _watchdog) = output::watched(None);
            Simulation::manifest_of(folders.read(), monitor).map_or(Ok(()), |manifest| start.check_coin(&manifest))?;
        }
        output::check_places([&start.record], || folders.paths())?;
        let listener = listen()?.map(Box::new);
        let choice = GameChoice { game, mods, daily: None, is_hosted: listener.is_some() };
        let Start { coin, seed, record } = start;
        let start = if continues { app::Start::Continue } else { app::Start::Afresh };
        let launch = Box::new(GameLaunch { choice, start, coin, seed, ..GameLaunch::default() });
        desktop::run(FirstScreen::Game { folders: Box::new(folders), launch, record, listener }, window.setup())
            .map_err(Stop::Failed)
    }
}
