//! `flyers bundle`: a game as one file, or as one program.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::check::Check;
use super::{Stop, output};
use crate::disk::bundle::Packed;
use crate::model::sources::is_optional;
use crate::simulation::Simulation;

#[derive(Args)]
pub struct Bundle {
    #[command(flatten)]
    check: Check,
    /// The file to write [default: the game's name, ending in .flyers unless it is a program]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Writes a program that starts straight into the game
    #[arg(long)]
    exe: bool,
    /// Builds that program on this flyers, such as the one for another platform [default: the running one]
    #[arg(long, value_name = "FILE", requires = "exe")]
    player: Option<PathBuf>,
}

impl Bundle {
    pub fn run(self) -> Result<(), Stop> {
        let folders = self.check.target.open()?;
        let player = self.exe.then(|| self.read_player()).transpose()?;
        let ending = match &player {
            Some(player) if player.starts_with(b"MZ") => ".exe",
            // A program with the very name of the game would be written over its folder.
            Some(_) => "-game",
            None => ".flyers",
        };
        let name = folders.given_folder().unwrap_or(folders.name());
        let path = self.output.unwrap_or_else(|| format!("{name}{ending}").into());
        output::check_places([&Some(path.clone())])?;

        let sources = folders.read();
        self.check.run().map_err(|_| {
            Stop::Failed(format!("the game did not pass its check, so {} is not written", path.display()))
        })?;
        for file in sources.files().filter(|file| is_optional(&file.path)) {
            if let Some(Err(_)) = sources.get(&file) {
                output::complain(format_args!("left out, since it cannot be loaded: {}", sources.label(&file)));
            }
        }
        let (monitor, _watchdog) = output::watched(None);
        let title = Simulation::manifest_of(sources.clone(), monitor).unwrap_or_default().title;
        let packed = Packed::new(&folders, &sources, &title);
        let bytes =
            player.map_or_else(|| packed.zip(), |player| packed.program(player)).map_err(output::unwritten(&path))?;
        replace(&path, &bytes, self.exe).map_err(output::unwritten(&path))?;
        output::say(format_args!("wrote {} ({} KB)", path.display(), bytes.len().div_ceil(1000)));
        Ok(())
    }

    fn read_player(&self) -> Result<Vec<u8>, Stop> {
        let unfound = |error| Stop::Failed(format!("cannot find the running program: {error}; name it with --player"));
        let path = self.player.clone().map_or_else(std::env::current_exe, Ok).map_err(unfound)?;
        let wrong = |cause: String| Stop::WrongCall(format!("{} {cause}", path.display()));
        let whole = |path: &Path| path.canonicalize().ok();
        if !path.is_file() {
            return Err(wrong("is not a file; --player takes a flyers program".into()));
        } else if self.output.as_deref().is_some_and(|output| whole(output) == whole(&path)) {
            return Err(wrong("is the player itself; give -o another name".into()));
        }
        let player = fs::read(&path).map_err(|error| wrong(format!("cannot be read: {error}")))?;
        Packed::check_player(&player).map_err(wrong)?;
        Ok(player)
    }
}

/// Makes `path` hold all of `bytes`, or leaves it as it was.
fn replace(path: &Path, bytes: &[u8], #[cfg_attr(not(unix), allow(unused))] runnable: bool) -> io::Result<()> {
    let builder = &mut tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if runnable { 0o777 } else { 0o666 }));
    let mut draft = builder.tempfile_in(std::path::absolute(path)?.parent().unwrap_or(Path::new(".")))?;
    draft.write_all(bytes)?;
    Ok(draft.persist(path).map(drop)?)
}
