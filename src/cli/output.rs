//! What the commands write to the terminal and to files.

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

/// Refuses, before the work starts, a file that could not be created after it. It touches nothing.
pub fn check_places<'a>(paths: impl IntoIterator<Item = &'a Option<PathBuf>>) -> Result<(), Stop> {
    for path in paths.into_iter().flatten() {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir());
        let fault = folder.map(|folder| format!("there is no folder {}", folder.display()));
        if let Some(fault) = fault.or_else(|| path.is_dir().then(|| "it is a folder".into())) {
            return Err(Stop::WrongCall(format!("cannot write {}: {fault}", path.display())));
        }
    }
    Ok(())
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
    let name = format!("{}{name}", if shadowed { "./" } else { "" });
    match name.chars().all(|letter| letter.is_alphanumeric() || "_-./:".contains(letter)) {
        true => format!("{program} {verb} {name}"),
        false if cfg!(windows) => format!("{program} {verb} \"{name}\""),
        false => format!("{program} {verb} '{}'", name.replace('\'', r"'\''")),
    }
}
