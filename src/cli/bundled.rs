//! The command line of a program that `flyers bundle --exe` wrote.

use clap::Parser;

use super::play::WindowOptions;
use super::{Stop, licences};
use crate::app::{GameChoice, Standalone, Start};
use crate::desktop::{self, FirstScreen, WindowSetup};
use crate::disk::GameFolders;
use crate::shell::GameLaunch;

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
        let choice = GameChoice { game: folders.name().into(), ..GameChoice::default() };
        let launch = Box::new(GameLaunch { choice, start: Start::Offer, ..GameLaunch::default() });
        let setup =
            WindowSetup { standalone: Some(Standalone { tools: self.tools, in_page: false }), ..self.window.setup() };
        desktop::run(FirstScreen::Game { folders: Box::new(folders), launch, record: None, listener: None }, setup)
            .map_err(Stop::Failed)
    }
}
