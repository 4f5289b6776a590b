//! What the commands write to the terminal and to files.

use std::cell::LazyCell;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Stop;
pub use crate::console::{complain, count_repeats, say};
use crate::model::error::ScriptError;
use crate::simulation::{CallMonitor, Recorder, Report, Simulation, Watchdog};

/// `1 error`, `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Writes each of `warnings` to standard error.
pub fn warn(warnings: Vec<ScriptError>) {
    warnings.iter().for_each(|warning| complain(format_args!("warning: {warning}")));
}

/// Writes what the game has newly printed, warned of and failed at. Returns whether it has failed.
pub fn relay(report: &mut Report) -> bool {
    report.take_printed().into_iter().for_each(say);
    warn(report.take_warnings());
    let errors = report.errors.take_new();
    errors.iter().for_each(complain);
    !errors.is_empty()
}

/// Names a script that hangs, and ends the process.
fn give_up(error: ScriptError) {
    complain(error);
    std::process::exit(1);
}

/// A monitor to start a game with, and the watchdog that finishes `recorder` and gives up if a call hangs.
pub fn watched(recorder: Option<Recorder>) -> (Arc<CallMonitor>, Watchdog) {
    let monitor = Arc::<CallMonitor>::default();
    let on_hang = move |error| {
        recorder.iter().for_each(Recorder::finish);
        give_up(error);
    };
    (monitor.clone(), Watchdog::start(monitor, on_hang))
}

/// Creates a file that the user has named.
pub fn create(path: &Path) -> Result<File, Stop> {
    File::create(path).map_err(|error| Stop::WrongCall(format!("cannot write {}: {error}", path.display())))
}

/// The error for a file that was created but could not be filled.
pub fn unwritten(path: &Path) -> impl Fn(io::Error) -> Stop {
    move |error| Stop::Failed(format!("cannot write {}: {error}", path.display()))
}

/// Refuses, before the work starts, a file that could not be created after it, that is named twice, or that is one of
/// the command's own `inputs`. It touches nothing.
pub fn check_places<'a>(
    paths: impl IntoIterator<Item = &'a Option<PathBuf>>,
    inputs: impl FnOnce() -> Vec<PathBuf>,
) -> Result<(), Stop> {
    let (inputs, mut taken) = (LazyCell::new(inputs), Vec::new());
    for path in paths.into_iter().flatten().filter(|path| *path != Path::new("-")) {
        let refuse = |fault: &str| Err(Stop::WrongCall(format!("cannot write {}: {fault}", path.display())));
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let whole =
            path.canonicalize().or_else(|_| Ok(folder.canonicalize()?.join(path.file_name().unwrap_or_default())));
        let whole: PathBuf = whole.unwrap_or_else(|_: io::Error| path.clone());
        // Comparing two files opens them, which would wait for ever on a pipe.
        let is_same = |other: &PathBuf| other.is_file() && same_file::is_same_file(path, other).unwrap_or(false);
        if !folder.is_dir() {
            return refuse(&format!("there is no folder {}", folder.display()));
        } else if path.is_dir() {
            return refuse("it is a folder");
        } else if path.is_file() && inputs.iter().any(is_same) {
            return refuse("this command reads that file, and would overwrite it; give another name");
        } else if taken.contains(&whole) && (path.is_file() || !path.exists()) {
            return refuse("it is named for two different files");
        }
        taken.push(whole);
    }
    Ok(())
}

/// The names of the sounds that the last cycle played, and of its music.
pub fn sounds_played(simulation: &Simulation) -> impl Iterator<Item = String> {
    simulation.cues().iter().map(|cue| cue.name.clone()).chain(simulation.music().map(|music| music.name))
}

/// Writes `--state` to a file, or to standard output for `-`.
pub fn write_state(simulation: &Simulation, path: &Path) -> Result<(), Stop> {
    let out: Box<dyn Write> = if path == Path::new("-") { Box::new(io::stdout()) } else { Box::new(create(path)?) };
    let mut out = BufWriter::new(out);
    let written = serde_json::to_writer_pretty(&mut out, &simulation.state()).map_err(io::Error::from);
    written.and_then(|()| writeln!(out)).and_then(|()| out.flush()).map_err(unwritten(path))
}

/// The command that a user would type to do `verb` to `folder`.
pub fn command(verb: &str, folder: &Path) -> String {
    let program = if std::env::var_os("CARGO_MANIFEST_DIR").is_some() { "cargo run --release --" } else { "flyers" };
    let name = folder.to_string_lossy();
    let shadowed = name.starts_with('-') || crate::disk::builtin::games().contains(&&*name);
    format!("{program} {verb} {}", shell_word(&format!("{}{name}", if shadowed { "./" } else { "" })))
}

/// `text` as a user would type it to make one word of a command.
pub fn shell_word(text: &str) -> String {
    match text.chars().all(|letter| letter.is_alphanumeric() || "_-./:".contains(letter)) {
        true => text.into(),
        false if cfg!(windows) => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
