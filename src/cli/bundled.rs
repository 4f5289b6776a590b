//! The command line of a program that `flyers bundle --exe` wrote.

use clap::Parser;

use super::play::WindowOptions;
use super::{Stop, licences};
use crate::app::GameChoice;
use crate::desktop::{self, FirstScreen, GameLaunch};
use crate::disk::GameFolders;

/// A game made with Flyers.
#[derive(Parser)]
#[command(version)]
pub struct Bundled {
    #[command(flatten)]
    window: WindowOptions,
    /// Switches on the tools: the inspector, the console, rewind and the rest
    #[arg(long)]
    tools: bool,
    /// Prints the notices of the libraries in this program
    #[arg(long, alias = "licenses")]
    licences: bool,
}

impl Bundled {
    /// Plays `game`, the one in this program.
    pub fn run(self, game: Result<GameFolders, String>) -> Result<(), Stop> {
        if self.licences {
            return licences::run();
        }
        let folders = game.map_err(Stop::Failed)?;
        let choice = GameChoice { game: folders.name().into(), mods: Vec::new() };
        let launch = GameLaunch { choice, folders, coin: None, seed: None, record: None };
        desktop::run(FirstScreen::Game(Box::new(launch)), self.window.setup()).map_err(Stop::Failed)
    }
}
