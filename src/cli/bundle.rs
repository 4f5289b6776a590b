//! `flyers bundle`: a game as one file, one program or one web page.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};

use super::check::Check;
use super::{Stop, output};
use crate::disk::GameFolders;
use crate::disk::bundle::Packed;
use crate::disk::home::RECORDING_ENDING;
use crate::disk::page::{PageContent, WEB_PLAYER};
use crate::model::sources::Sources;
use crate::simulation::{Recording, Simulation};

const WEB_PLAYER_ADVICE: &str = "\nThe web player comes beside flyers in each release, and .ci/web-player builds it from \
    the source. Put it beside this program, or name it with --player.";

#[derive(Args)]
#[command(group = ArgGroup::new("with_player").args(["exe", "web"]))]
pub struct Bundle {
    #[command(flatten)]
    check: Check,
    /// The file to write [default: the game's name, ending in .flyers or .html unless it is a program]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Writes a program that starts straight into the game
    #[arg(long)]
    exe: bool,
    /// Writes a web page that plays the game; given a recording instead, the page shows that
    #[arg(long)]
    web: bool,
    /// Puts an editor in the page, with which anyone can change the game and pass the change on
    #[arg(long, requires = "web")]
    editor: bool,
    /// Builds on this flyers program or web player [default: the running program, or flyers-web.html beside it]
    #[arg(long, value_name = "FILE", requires = "with_player")]
    player: Option<PathBuf>,
}

/// What the game goes into.
enum Player {
    /// A zip of its own.
    None,
    Program(Vec<u8>),
    Page(String),
}

/// A file that is ready to be written.
struct Draft {
    path: PathBuf,
    bytes: Vec<u8>,
    /// The lines that tell the user what it holds.
    contents: Vec<String>,
}

impl Bundle {
    pub fn run(self) -> Result<(), Stop> {
        let given = Path::new(&self.check.target.game);
        let is_recording = given.extension().is_some_and(|it| it.eq_ignore_ascii_case(RECORDING_ENDING));
        let Draft { path, bytes, contents } =
            if is_recording && !given.is_dir() { self.of_recording(given) } else { self.of_game() }?;
        replace(&path, &bytes, self.exe).map_err(output::unwritten(&path))?;
        contents.iter().for_each(output::say);
        output::say(format_args!("wrote {} ({} KB)", path.display(), bytes.len().div_ceil(1000)));
        Ok(())
    }

    fn of_game(&self) -> Result<Draft, Stop> {
        let folders = self.check.target.open()?;
        let player = self.read_player()?;
        let path = self.output_path(folders.given_folder().unwrap_or(folders.name()), &player, || folders.paths())?;
        let unwritten = |cause: &str| Stop::Failed(format!("{cause}, so {} is not written", path.display()));
        let sources = folders.read_whole().map_err(|cause| unwritten(&format!("{cause}\nthe game is not whole")))?;
        self.check.run().map_err(|_| unwritten("the game did not pass its check"))?;
        let (title, contents) = (title_of(&sources), contents(&sources, folders.first_packed()));
        let bytes = match player {
            Player::None => Packed::new(&folders, &sources, &title).zip(),
            Player::Program(player) => Packed::new(&folders, &sources, &title).program(player),
            Player::Page(player) => Ok(PageContent::of_game(&folders, sources, &title).page(&player, &title)),
        };
        Ok(Draft { bytes: bytes.map_err(output::unwritten(&path))?, path, contents })
    }

    /// The page that shows the recording in `file`.
    fn of_recording(&self, file: &Path) -> Result<Draft, Stop> {
        let (name, player) = (file.display(), self.read_player()?);
        let (Player::Page(page), [], false) = (&player, &self.check.target.mods[..], self.editor) else {
            return Err(Stop::WrongCall(format!(
                "{name} is a recording, which goes with --web and takes no --mod or --editor"
            )));
        };
        let path =
            self.output_path(&file.file_stem().unwrap_or_default().to_string_lossy(), &player, || vec![file.into()])?;
        let unread = |error| Stop::WrongCall(format!("cannot open {name}: {error}"));
        // Reading it as a recording first refuses any other file at once, however large.
        let recording = Recording::read(fs::File::open(file).map_err(unread)?);
        let recording = recording.map_err(|fault| Stop::Failed(format!("{name}: {fault}")))?;
        let sources = recording.sources();
        let bytes = PageContent::of_recording(&fs::read(file).map_err(unread)?).page(page, &title_of(sources));
        Ok(Draft { path, bytes, contents: contents(sources, GameFolders::BENEATH) })
    }

    /// Where to write the game `name`, which is read from `inputs`.
    fn output_path(&self, name: &str, player: &Player, inputs: impl FnOnce() -> Vec<PathBuf>) -> Result<PathBuf, Stop> {
        let ending = match player {
            Player::None => ".flyers",
            Player::Program(player) if player.starts_with(b"MZ") => ".exe",
            // A program with the very name of the game would be written over its folder.
            Player::Program(_) => "-game",
            Player::Page(_) => ".html",
        };
        let path = self.output.clone().unwrap_or_else(|| format!("{name}{ending}").into());
        let programs = [self.player_path(), std::env::current_exe()].into_iter().flatten();
        output::check_places([&Some(path.clone())], || inputs().into_iter().chain(programs).collect()).map(|()| path)
    }

    fn player_path(&self) -> io::Result<PathBuf> {
        let usual = || std::env::current_exe().map(|own| if self.web { own.with_file_name(WEB_PLAYER) } else { own });
        self.player.clone().map_or_else(usual, Ok)
    }

    fn read_player(&self) -> Result<Player, Stop> {
        if !self.exe && !self.web {
            return Ok(Player::None);
        }
        let unfound = |error| Stop::Failed(format!("cannot find the running program: {error}; name it with --player"));
        let path = self.player_path().map_err(unfound)?;
        let advice = if self.web { WEB_PLAYER_ADVICE } else { "" };
        let wrong = |cause: String| Stop::WrongCall(format!("{} {cause}{advice}", path.display()));
        if !path.is_file() {
            return Err(wrong(if self.web { "is missing" } else { "is not a file; give a flyers program" }.into()));
        }
        let player = fs::read(&path).map_err(|error| wrong(format!("cannot be read: {error}")))?;
        match self.web {
            true => PageContent::check_player(player, self.editor).map(Player::Page),
            false => Packed::check_player(&player).map(|()| Player::Program(player)),
        }
        .map_err(wrong)
    }
}

/// A line for each file in the folders of `sources` from `first` on.
fn contents(sources: &Sources, first: usize) -> Vec<String> {
    let line = |file| match sources.get(&file) {
        Some(Ok(bytes)) => format!("packed {} ({} KB)", sources.label(&file), bytes.len().div_ceil(1000)),
        _ => format!("left out {}, which cannot be loaded", sources.label(&file)),
    };
    sources.files().filter(|file| file.folder >= first).map(line).collect()
}

fn title_of(sources: &Sources) -> String {
    let (monitor, _watchdog) = output::watched(None);
    Simulation::manifest_of(sources.clone(), monitor).unwrap_or_default().title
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
