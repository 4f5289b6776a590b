//! The command line: one file a command.

mod api;
mod bundle;
mod bundled;
mod check;
mod explore;
mod export;
mod licences;
mod lines;
mod new;
mod online;
mod output;
mod play;
mod profile;
mod replay;
mod run;
mod schedule;
mod test;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::disk::bundle::{is_named_as_zip, own_game};
use crate::disk::{GameFolders, Links, builtin, mods};
use crate::model::manifest::Manifest;
use crate::model::text::unknown;

/// A desktop arcade whose every game object is a Lua script that you can edit while it runs.
#[derive(Parser)]
#[command(name = "flyers", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Plays a game in the window; with no command, flyers opens the home screen
    Play(play::Play),
    /// Plays a game that friends can join, and prints the link to join by
    Host(online::Host),
    /// Joins a game that a friend hosts
    Join(online::Join),
    /// Runs a game with no window, as fast as it goes
    Run(run::Run),
    /// Shows, verifies or exports a recording
    Replay(replay::Replay),
    /// Starts a mod, or a whole game
    New(new::New),
    /// Finds the errors and likely mistakes in a game and its mods
    Check(check::Check),
    /// Runs a game's or a mod's Lua tests
    Test(test::Test),
    /// Plays a game by itself, to find script errors and lines that never run
    Explore(explore::Explore),
    /// Writes out a built-in game's files, to read and change
    Export(export::Export),
    /// Writes a game and its mods as one file, one program or one web page
    Bundle(bundle::Bundle),
    /// Lists every name that scripts and tests are given
    Api,
    /// Prints the notices of the libraries in this program
    #[command(alias = "licenses")]
    Licences,
}

/// A game and its mods.
#[derive(Args)]
struct Target {
    /// A built-in game (asteroids, caverns, clock, invaders, swarm) or a folder
    #[arg(default_value = ".")]
    game: String,
    /// Lays a folder over the game; repeat it for more, lowest first
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
    /// Lets the game's folders use links that lead out of them
    #[arg(long)]
    follow_links: bool,
}

impl Target {
    fn open(&self) -> Result<GameFolders, Stop> {
        let Self { game, mods, follow_links } = self.found();
        let links = if follow_links { Links::Anywhere } else { Links::Inside };
        GameFolders::open_following(&game, &mods, links).map_err(Stop::WrongCall)
    }

    /// The lowest of `folders` that the user is asking about: the first `--mod`, or else the game.
    fn own_folder(&self, folders: &GameFolders) -> usize {
        folders.game_folder() + usize::from(!self.mods.is_empty())
    }

    /// This target, with the path of each mod that was given by its name alone.
    fn found(&self) -> Self {
        let is_built_in = builtin::games().contains(&self.game.as_str());
        let game =
            if is_built_in { self.game.clone() } else { mods::find(self.game.as_ref()).to_string_lossy().into_owned() };
        Self { game, mods: self.mods.iter().map(|path| mods::find(path)).collect(), ..*self }
    }
}

/// How a game starts, with a window or without.
#[derive(Args)]
struct Start {
    /// Starts with this coin instead of the game's own first one
    #[arg(long, value_name = "NAME")]
    coin: Option<String>,
    /// Seeds math.random [default: 1 with no window, random in one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Writes a recording of the game
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl Start {
    fn check_coin(&self, manifest: &Manifest) -> Result<(), Stop> {
        match &self.coin {
            Some(coin) if !manifest.coins.contains(coin) => Err(Stop::WrongCall(format!(
                "--coin: {}",
                unknown("coin", coin, manifest.coins.iter().map(String::as_str))
            ))),
            _ => Ok(()),
        }
    }
}

/// Why a command does not end with status 0.
enum Stop {
    /// Status 2.
    WrongCall(String),
    /// Status 1.
    Failed(String),
    /// Status 1, and the reasons have been written.
    Reported,
}

/// Runs the `flyers` command with this process's arguments, and returns its exit status.
pub fn main() -> ExitCode {
    #[cfg(windows)]
    crate::console::windows::attach();
    let result = match own_game() {
        Some(game) => bundled::Bundled::parse().run(game),
        None => run(Cli::parse_from(arguments())),
    };
    let Err(stop) = result else { return ExitCode::SUCCESS };
    if let Stop::WrongCall(message) | Stop::Failed(message) = &stop {
        output::complain(format_args!("error: {message}"));
        #[cfg(windows)]
        crate::console::windows::alert_if_unseen(message);
    }
    ExitCode::from(if matches!(stop, Stop::WrongCall(_)) { 2 } else { 1 })
}

/// This process's arguments. A desktop that opens a bundle with Flyers gives its path alone, which means `play`.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    if matches!(&arguments[..], [_, only] if is_named_as_zip(only.as_ref())) {
        arguments.insert(1, "play".into());
    }
    arguments
}

fn run(cli: Cli) -> Result<(), Stop> {
    match cli.command {
        None => play::Play::bare(cli.play),
        Some(Command::Play(command)) => command.run(),
        Some(Command::Host(command)) => command.run(),
        Some(Command::Join(command)) => command.run(),
        Some(Command::Run(command)) => command.run(),
        Some(Command::Replay(command)) => command.run(),
        Some(Command::New(command)) => command.run(),
        Some(Command::Check(command)) => command.run(),
        Some(Command::Test(command)) => command.run(),
        Some(Command::Explore(command)) => command.run(),
        Some(Command::Export(command)) => command.run(),
        Some(Command::Bundle(command)) => command.run(),
        Some(Command::Api) => api::run(),
        Some(Command::Licences) => licences::run(),
    }
}
