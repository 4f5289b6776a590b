//! `flyers explore`: plays a game by itself, and reports its errors and the lines that never ran.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;

use super::output::{self, counted};
use super::{Start, Stop, Target};
use crate::explore::{Effort, Exploration, Finding, Progress, Quest, ROUND, Trouble};
use crate::model::input::Input;
use crate::model::sources::{Sources, is_script};
use crate::model::text::shortened;
use crate::script::modules::is_vendored;
use crate::script::wording::text_of;
use crate::simulation::{Recorder, Simulation, Timeline, lines_with_code};

const USUAL_TIME: Duration = Duration::from_secs(30);
/// Progress is first shown after one of these seconds, and then after each five.
const PROGRESS_SECONDS: (u64, u64) = (1, 5);

#[derive(Args)]
#[command(mut_arg("record", |it| it.help("Writes the shortened way to what was found [default: in a temporary folder]")))]
#[command(mut_arg("seed", |it| it.help("Seeds math.random, and the search [default: 1]")))]
pub struct Explore {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    start: Start,
    /// Looks for a moment when this expression is true, with fleets in scope
    #[arg(long, value_name = "LUA", allow_hyphen_values = true)]
    until: Option<String>,
    /// How long to search for [default: 30, unless --trials is given]
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    /// How many trials to play; the same number and seed give the same result on any machine
    #[arg(long, value_name = "N")]
    trials: Option<u64>,
    /// How many threads to play on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// How much memory the snapshots may take
    #[arg(long, value_name = "MB", default_value_t = 512)]
    memory: usize,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("it must be a number above 0")
}

impl From<Trouble> for Stop {
    fn from(trouble: Trouble) -> Self {
        match trouble {
            Trouble::Condition(mistake) => Self::WrongCall(format!("--until: {mistake}")),
            Trouble::Thread(cause) => Self::Failed(format!("cannot start a thread: {cause}; try fewer --threads")),
        }
    }
}

impl Explore {
    pub fn run(self) -> Result<(), Stop> {
        let folders = self.target.open()?;
        let (sources, coin, until) = (folders.read(), self.start.coin.clone(), self.until.clone());
        output::warn(folders.warnings(&sources));
        output::check_places([&self.start.record], || folders.paths())?;
        self.check_names(&sources)?;
        let quest = Quest { sources, seed: self.start.seed.unwrap_or(1), coin, until };
        let mut search = Exploration::run(&quest, &self.effort(), || output::watched(None), show_progress())?;
        let findings = search.findings()?;
        let Progress { trials, cycles, errors, .. } = search.progress;
        let result = match findings.iter().find(|finding| finding.error.is_none()) {
            Some(finding) => Ok(format!("the condition is true after cycle {}", finding.inputs.len())),
            None if quest.until.is_some() => Err("the condition never came true".into()),
            None => Ok(list_unrun_lines(&search, &quest.sources, self.target.own_folder(&folders))),
        };
        self.report(&quest, findings)?;
        let (Ok(words) | Err(words)) = &result;
        let (trials, found) = (counted(trials as usize, "trial"), counted(errors, "error"));
        output::say(format_args!("explored {cycles} cycles in {trials}: {found}, and {words}"));
        if errors == 0 && result.is_ok() { Ok(()) } else { Err(Stop::Reported) }
    }

    fn check_names(&self, sources: &Sources) -> Result<(), Stop> {
        if self.until.as_ref().is_some_and(|until| until.trim().is_empty()) {
            return Err(Stop::WrongCall("--until: it is empty; give a Lua expression".into()));
        }
        let (monitor, _watchdog) = output::watched(None);
        Simulation::manifest_of(sources.clone(), monitor).map_or(Ok(()), |manifest| self.start.check_coin(&manifest))
    }

    fn effort(&self) -> Effort {
        let threads = self.threads.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get).min(ROUND);
        let time = self.seconds.or(self.trials.is_none().then_some(USUAL_TIME));
        Effort { time, trials: self.trials, threads, memory: self.memory.saturating_mul(1 << 20) }
    }

    /// Tells each finding, and writes its recording. The first has the name that was given, and the rest free ones.
    fn report(&self, quest: &Quest, findings: Vec<Finding>) -> Result<(), Stop> {
        let first = match &self.start.record {
            _ if findings.is_empty() => return Ok(()),
            Some(path) => path.clone(),
            None => {
                let folder = tempfile::Builder::new().prefix("flyers-explore-").tempdir();
                folder.map_err(output::unwritten(&std::env::temp_dir()))?.keep().join("found.flyrec")
            }
        };
        let others = (2..).map(|number| numbered(&first, number)).filter(|path| path.symlink_metadata().is_err());
        for (Finding { error, inputs }, path) in findings.into_iter().zip([first.clone()].into_iter().chain(others)) {
            error.iter().for_each(output::complain);
            let what = if error.is_some() { "it again" } else { "the way there" };
            let length = counted(inputs.len(), "cycle");
            record(quest, inputs, &path)?;
            output::complain(format_args!("to see {what}, in {length}: {}", output::command("replay", &path)));
        }
        Ok(())
    }
}

/// `bug-2.flyrec`, for `bug.flyrec`.
fn numbered(path: &Path, number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}.flyrec"));
    path.with_file_name(name)
}

fn record(quest: &Quest, inputs: Vec<Input>, path: &Path) -> Result<(), Stop> {
    let setup = quest.setup();
    let recorder = Recorder::new(vec![Box::new(output::create(path)?)], &setup);
    let (monitor, _watchdog) = output::watched(Some(recorder.clone()));
    let mut timeline = Timeline::start(setup, monitor, Some(recorder.clone()));
    timeline.take_no_snapshots();
    inputs.into_iter().for_each(|input| timeline.cycle(input));
    timeline.flush();
    recorder.finish();
    recorder.take_failure().map_or(Ok(()), |failure| Err(Stop::Failed(failure)))
}

fn show_progress() -> impl FnMut(Progress) {
    let (start, mut due) = (Instant::now(), PROGRESS_SECONDS.0);
    move |Progress { trials, facts, errors, .. }| {
        let seconds = start.elapsed().as_secs();
        if seconds >= due {
            due = (seconds + 1).next_multiple_of(PROGRESS_SECONDS.1);
            let errors = counted(errors, "error");
            output::complain(format_args!("after {seconds} s: {trials} trials, {facts} lines and states, {errors}"));
        }
    }
}

/// Writes each stretch of lines that never ran, in the scripts from `own_folder` up, and returns their count in words.
fn list_unrun_lines(search: &Exploration, sources: &Sources, own_folder: usize) -> String {
    let (mut all, mut unrun) = (0, 0);
    for file in sources.files().filter(|it| it.folder >= own_folder && is_script(&it.path) && !is_vendored(it)) {
        let (has_run, text) = (search.lines_run(&file), text_of(sources, &file));
        let (lines, text) = (Vec::from_iter(lines_with_code(sources, &file)), Vec::from_iter(text.split('\n')));
        all += lines.len();
        for stretch in lines.split(|line| has_run(*line)).filter(|stretch| !stretch.is_empty()) {
            unrun += stretch.len();
            let first = stretch[0];
            let rest = stretch[1..].last().map(|last| format!("-{last}")).unwrap_or_default();
            let code = shortened(text.get(first as usize - 1).map_or("", |code| code.trim()), 80);
            output::say(format_args!("{}:{first}{rest}: never ran: {code}", sources.label(&file)));
        }
    }
    format!("{unrun} of {} never ran", counted(all, "line"))
}
