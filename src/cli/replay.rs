//! `flyers replay`: shows a recording, or verifies or exports it with no window.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::Stop;
use super::lines::{CallName, LineName};
use super::output::{self, unwritten};
use super::play::WindowOptions;
use crate::app::HomePage;
use crate::desktop::{self, FirstScreen};
use crate::model::CYCLES_PER_SECOND;
use crate::raster::{Effects, GIF_CENTISECONDS, GIF_CYCLES, GifWriter, Raster, picture_size};
use crate::simulation::{self, Question, Recording, Report, Search, Simulation, Timeline};

/// The most rows in a GIF.
const TALLEST_GIF: u32 = 4096;

#[derive(Args)]
pub struct Replay {
    /// A recording, from --record or from the recordings that play keeps [default: a list of recent games]
    file: Option<PathBuf>,
    /// Runs it with no window, and names the first checked cycle that differs
    #[arg(long)]
    verify: bool,
    /// Writes it as an animated GIF
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Writes every flyer as JSON at the end; - is standard output
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Says what last changed a field of a flyer (7.health), or what added and removed the flyer (7)
    #[arg(long, value_name = "ID[.FIELD]")]
    why: Option<Question>,
    /// Prints each line that a handler ran for a flyer (7.tick) in the cycle --to, with what the line changed
    #[arg(long, value_name = "ID.HANDLER", requires = "file")]
    trace: Option<CallName>,
    /// Prints the cycles in which a line ran (ship.lua:140), each with its flyer
    #[arg(long, value_name = "FILE:LINE", requires = "file", conflicts_with_all = ["verify", "gif", "state", "why", "trace"])]
    when: Option<LineName>,
    /// The first cycle of the GIF, or for --when [default: the first]
    #[arg(long, value_name = "CYCLE")]
    from: Option<u64>,
    /// The cycle to stop at with no window [default: the last]
    #[arg(long, value_name = "CYCLE")]
    to: Option<u64>,
    /// The width of the GIF in pixels; pixel art takes the largest whole multiple within it
    #[arg(long, default_value_t = 640, value_parser = clap::value_parser!(u32).range(16..=2048), requires = "gif")]
    width: u32,
    #[command(flatten)]
    window: WindowOptions,
}

struct Gif {
    writer: GifWriter<BufWriter<File>>,
    raster: Raster,
    size: [u32; 2],
}

impl Gif {
    fn new(file: File, width: u32, simulation: &Simulation) -> io::Result<Self> {
        let size = picture_size(simulation.display(), [width, TALLEST_GIF]);
        Ok(Self { writer: GifWriter::new(BufWriter::new(file), size)?, raster: Raster::new(), size })
    }

    fn add(&mut self, simulation: &Simulation) -> io::Result<()> {
        let effects = Effects { glow: simulation.manifest().effects, afterglow: false };
        self.writer.frame(self.raster.render(simulation.display(), self.size, effects, 1), GIF_CENTISECONDS)
    }
}

impl Replay {
    pub fn run(self) -> Result<(), Stop> {
        let Some(path) = self.file.clone() else {
            if self.verify
                || self.gif.is_some()
                || self.state.is_some()
                || self.why.is_some()
                || self.to.or(self.from).is_some()
            {
                return Err(Stop::WrongCall("name a recording: flyers replay FILE".into()));
            }
            return desktop::run(FirstScreen::Home(HomePage::Replays), self.window.setup()).map_err(Stop::Failed);
        };
        let name = path.display();
        let file = File::open(&path).map_err(|error| Stop::WrongCall(format!("cannot open {name}: {error}")))?;
        let recording = Recording::read(file).map_err(|fault| Stop::Failed(format!("{name}: {fault}")))?;
        if recording.cut_short() {
            output::complain(format_args!("{name} was cut short; it plays as far as cycle {}", recording.cycles()));
        }
        if self.from.is_some() && self.gif.is_none() && self.when.is_none() {
            Err(Stop::WrongCall("--from goes with --gif or --when".into()))
        } else if self.verify || self.gif.is_some() || self.state.is_some() || self.is_question() {
            self.play(&path, recording)
        } else if self.to.is_some() {
            Err(Stop::WrongCall("--to goes with --verify, --gif, --state, --why, --trace or --when".into()))
        } else {
            desktop::run(FirstScreen::Recording(Box::new(recording)), self.window.setup()).map_err(Stop::Failed)
        }
    }

    fn play(&self, file: &Path, recording: Recording) -> Result<(), Stop> {
        let (name, cycles) = (file.display(), recording.cycles());
        let last = self.to.unwrap_or(cycles).min(cycles);
        let from = self.from.unwrap_or(self.when.is_none().into());
        if from > last && self.when.is_some() || self.gif.is_some() && !(1..=last).contains(&from) {
            return Err(Stop::WrongCall(format!("--from must be from 1 to {last}; {name} has {cycles} cycles")));
        }
        if let Some(to) = self.to.filter(|to| *to > cycles && self.is_question()) {
            return Err(Stop::WrongCall(format!("--to {to} is past the end; {name} has {cycles} cycles")));
        }
        output::check_places([&self.gif, &self.state], || vec![file.into()])?;
        let cause = match recording.is_of_earlier_release() {
            true => {
                "; an earlier release made it, and its game may have depended on a fault that has since been mended"
            }
            false => "",
        };
        let (monitor, _watchdog) = output::watched(None);
        let (mut replay, mut timeline) = simulation::Replay::start(Arc::new(recording), monitor);
        let mut gif = match &self.gif {
            Some(path) => Some((
                Gif::new(output::create(path)?, self.width, timeline.simulation()).map_err(unwritten(path))?,
                path,
            )),
            None => None,
        };
        let style = ProgressStyle::with_template("{wide_bar} cycle {pos} of {len}, {eta} left");
        let bar = ProgressBar::new(last).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        self.relay(&mut timeline.listeners.report);
        if let Some(line) = &self.when {
            line.find(&mut replay, &mut timeline, from..=last, &bar)?;
        }
        while (self.to.is_none() || replay.position(&timeline) < last)
            && !(self.verify && replay.divergence().is_some())
            && replay.step(&mut timeline)
        {
            bar.set_position(replay.position(&timeline));
            self.relay(&mut timeline.listeners.report);
            let due = replay.position(&timeline).checked_sub(from).is_some_and(|shown| shown % GIF_CYCLES == 0);
            if let Some((gif, path)) = gif.as_mut().filter(|_| due) {
                gif.add(timeline.simulation()).map_err(unwritten(path))?;
            }
        }
        bar.finish_and_clear();
        self.relay(&mut timeline.listeners.report);
        gif.map_or(Ok(()), |(gif, path)| gif.writer.finish().map_err(unwritten(path)))?;
        self.state.iter().try_for_each(|path| output::write_state(timeline.simulation(), path))?;
        if let Some(cycle) = replay.divergence() {
            return Err(Stop::Failed(format!(
                "{name} diverges: cycle {cycle} is the first checked cycle that differs{cause}"
            )));
        } else if self.verify {
            let (cycles, seconds) = (replay.position(&timeline), replay.position(&timeline) / CYCLES_PER_SECOND);
            output::say(format_args!("{name} verified: {cycles} cycles ({}:{:02})", seconds / 60, seconds % 60));
        }
        let position = replay.position(&timeline);
        self.trace.iter().try_for_each(|call| call.trace(&mut timeline, position))?;
        self.why.iter().try_for_each(|question| explain(question, &replay, &mut timeline, bar.style()))
    }

    fn is_question(&self) -> bool {
        self.why.is_some() || self.trace.is_some() || self.when.is_some()
    }

    /// Writes what the game has to tell. What it prints would bury the answer to a question.
    fn relay(&self, report: &mut Report) {
        if self.is_question() {
            report.take_printed();
        }
        output::relay(report);
    }
}

/// Answers `--why`, looking back from where the replay stands.
fn explain(
    question: &Question,
    replay: &simulation::Replay,
    timeline: &mut Timeline,
    style: ProgressStyle,
) -> Result<(), Stop> {
    let wrong = |problem| Stop::WrongCall(format!("--why: {problem}"));
    let frames = timeline.simulation().frame();
    let mut search = Search::new(timeline, question).map_err(wrong)?;
    let bar = ProgressBar::new(frames).with_style(style);
    let answer = loop {
        let deadline = Instant::now() + Duration::from_millis(200);
        match search.run(timeline, Some(deadline)) {
            Some(answer) => break answer,
            None => bar.set_position((search.progress() * frames as f64) as u64),
        }
    };
    bar.finish_and_clear();
    for finding in answer.map_err(wrong)? {
        output::say(&finding);
        let position = replay.position_of(finding.frame);
        if position != finding.frame {
            output::complain(format_args!("  the recording has rewinds, so that cycle is --to {position}"));
        }
    }
    Ok(())
}
