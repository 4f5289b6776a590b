//! `flyers new`: starts a mod or a game from a template.

use std::path::PathBuf;

use clap::Args;

use super::Stop;
use super::output::{command, say};
use crate::disk::builtin;
use crate::disk::template::{self, GAME_TEMPLATES, TemplateError};

#[derive(Args)]
pub struct New {
    /// The folder to write; no file in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Starts a small whole game instead of a mod
    #[arg(long, conflicts_with = "extends")]
    game: bool,
    /// Which game to start from; it implies --game [default: maze]
    #[arg(long, value_name = "NAME", value_parser = GAME_TEMPLATES, conflicts_with = "extends")]
    template: Option<String>,
    /// The built-in game that the mod lies over
    #[arg(long, value_name = "GAME", default_value = builtin::games()[0])]
    extends: String,
}

impl New {
    pub fn run(self) -> Result<(), Stop> {
        let names = match self.template.as_deref().or(self.game.then_some(GAME_TEMPLATES[0])) {
            Some(game) => template::write_game(&self.folder, game)?,
            None => template::write_mod(&self.folder, &self.extends)?,
        };
        say(format_args!("Wrote {} and the editor set-up in {}.", names.join(", "), self.folder.display()));
        say(format_args!("Play it, and save a change while it runs:\n  {}", command("play", &self.folder)));
        say(format_args!("Test it:\n  {}", command("test", &self.folder)));
        Ok(())
    }
}

impl From<TemplateError> for Stop {
    fn from(error: TemplateError) -> Self {
        match error {
            TemplateError::Refused(message) => Self::WrongCall(message),
            TemplateError::Failed(message) => Self::Failed(message),
        }
    }
}
