//! `flyers test`: runs the files in a folder's `tests`.

use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use super::output::{self, complain, say};
use super::{Stop, Target};
use crate::disk::GameFolders;
use crate::model::error::ErrorLog;
use crate::model::sources::{FileId, Sources, name_in};
use crate::simulation::{CallMonitor, Recording, TestClock, TestRun};

#[derive(Args)]
pub struct Test {
    #[command(flatten)]
    target: Target,
    /// Runs only the tests whose file or name contains this
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Fails a test that takes longer than this
    #[arg(long, value_name = "SECONDS", value_parser = parse_timeout)]
    timeout: Option<Duration>,
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| *seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write it as seconds above 0, such as 30")
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    /// Each is shown once, however many tests meet it.
    warnings: ErrorLog,
    /// Whether the scripts have been linted, which one file of tests is enough for.
    linted: bool,
}

impl Test {
    pub fn run(self) -> Result<(), Stop> {
        let folders = self.target.open()?.with_tests();
        let sources = folders.read();
        output::warn(folders.warnings(&sources));
        let is_test =
            |file: &FileId| file.folder >= folders.game_folder() && name_in(&file.path, "tests/", &["lua"]).is_some();
        let (own, mods): (Vec<_>, Vec<_>) =
            sources.files().filter(is_test).partition(|file| file.folder == folders.game_folder());
        let (monitor, _watchdog) = output::watched(None);
        let mut tally = Tally::default();
        // A mod changes the rules on purpose, so the game's own tests stand in only where the mods have none.
        for file in if mods.is_empty() { own } else { mods } {
            self.run_file(&folders, &sources, &file, &monitor, &mut tally);
        }
        say(format_args!("{} passed, {} failed", tally.passed, tally.failed));
        match (tally, &self.filter) {
            (Tally { passed: 0, failed: 0, .. }, Some(_)) => Err(Stop::WrongCall("--filter matches no test".into())),
            (Tally { passed: 0, failed: 0, .. }, None) => {
                complain("there are no tests: they go in tests/*.lua, as test(\"what it shows\", function(t) ... end)");
                Ok(())
            }
            (Tally { failed: 0, .. }, _) => Ok(()),
            _ => Err(Stop::Reported),
        }
    }

    fn run_file(
        &self,
        folders: &GameFolders,
        sources: &Sources,
        file: &FileId,
        monitor: &Arc<CallMonitor>,
        tally: &mut Tally,
    ) {
        let open = || {
            let mut test_run = TestRun::open(sources.clone(), file, monitor.clone())?;
            let (folders, folder) = (folders.clone(), file.folder);
            test_run.read_recording = Box::new(move |path| {
                Recording::read(folders.open_inside(folder, path)?).map_err(|error| error.to_string())
            });
            Ok(test_run)
        };
        let mut note = |name: &str, result: Result<(), Box<_>>| {
            say(format_args!("{} {name}", if result.is_ok() { "ok    " } else { "FAILED" }));
            *(if result.is_ok() { &mut tally.passed } else { &mut tally.failed }) += 1;
            result.err().into_iter().for_each(complain);
        };
        let names = match open() {
            Ok(test_run) => {
                if !std::mem::replace(&mut tally.linted, true) {
                    output::warn(test_run.lint());
                }
                test_run.names
            }
            Err(error) => return note(&file.path, Err(error)),
        };
        for (index, name) in names.iter().enumerate() {
            let name = format!("{}: {name}", file.path);
            if self.filter.as_ref().is_none_or(|filter| name.contains(filter)) {
                let slow_name = name.clone();
                let clock = TestClock::start(self.timeout, move |news| complain(format_args!("{slow_name}: {news}")));
                let warn = |warning| tally.warnings.push(warning);
                note(&name, open().and_then(|test_run| test_run.run(index, clock, say, warn)));
                output::warn(tally.warnings.take_new());
            }
        }
    }
}
