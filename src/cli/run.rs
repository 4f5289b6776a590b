//! `flyers run`: the same game with no window.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;

use super::output::{self, unwritten};
use super::schedule::Schedule;
use super::{Start, Stop, Target, profile};
use crate::audio::{Bank, WavWriter};
use crate::model::input::Edit;
use crate::raster::{Effects, Raster};
use crate::simulation::{Recorder, Setup, Simulation, Timeline};

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    target: Target,
    /// How many cycles to run; sixty make a second
    #[arg(long, value_name = "N")]
    frames: u64,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    schedule: Schedule,
    /// Writes every flyer as JSON at the end; - is standard output
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Writes the last picture
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Writes the sound
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
    /// Prints where the time went, by step and by kind and handler
    #[arg(long)]
    profile: bool,
    /// Goes on after a script error, as the window does after Enter
    #[arg(long)]
    keep_going: bool,
}

impl Run {
    pub fn run(self) -> Result<(), Stop> {
        let folders = self.target.open()?;
        let sources = folders.read();
        output::warn(folders.warnings(&sources));
        let setup =
            Setup { sources, seed: self.start.seed.unwrap_or(1), coin: self.start.coin.clone(), ..Setup::default() };
        output::check_places([&self.state, &self.screenshot, &self.wav, &self.start.record], || folders.paths())?;
        self.schedule.check_cycles(self.frames).map_err(Stop::WrongCall)?;
        self.check_names(&setup)?;
        let file = self.start.record.as_deref().map(output::create).transpose()?;
        let recorder = file.map(|file| Recorder::new(vec![Box::new(file)], &setup));
        let (monitor, _watchdog) = output::watched(recorder.clone());
        let mut timeline = Timeline::start(setup, monitor, recorder.clone());
        if self.schedule.rewinds.is_empty() && !self.profile {
            timeline.take_no_snapshots();
        }
        let failed = self.play(&mut timeline)?;
        timeline.flush();
        recorder.iter().for_each(Recorder::finish);
        output::count_repeats(&timeline.listeners.report.errors);
        if let Some(path) = &self.state {
            output::write_state(timeline.simulation(), path)?;
        }
        if let Some(path) = &self.screenshot {
            write_screenshot(timeline.simulation(), path)?;
        }
        if let Some(failure) = recorder.and_then(|recorder| recorder.take_failure()) {
            return Err(Stop::Failed(failure));
        } else if let Some(path) = self.start.record.as_ref().filter(|_| failed) {
            output::complain(format_args!("to see it again: {}", output::command("replay", path)));
        }
        if failed { Err(Stop::Reported) } else { Ok(()) }
    }

    /// Refuses a coin, a player, an action or a console that the game does not have, before any file is written.
    fn check_names(&self, setup: &Setup) -> Result<(), Stop> {
        let Schedule { players, presses, lines, .. } = &self.schedule;
        if self.start.coin.is_none() && *players == 1 && presses.is_empty() && lines.is_empty() {
            return Ok(());
        }
        let (monitor, _watchdog) = output::watched(None);
        let Some(manifest) = Simulation::manifest_of(setup.sources.clone(), monitor) else { return Ok(()) };
        self.start.check_coin(&manifest)?;
        if !manifest.tool_keys && !self.schedule.lines.is_empty() {
            return Err(Stop::WrongCall("--eval: this game has tool_keys = false, and so no console".into()));
        }
        self.schedule.check_names(&manifest).map_err(Stop::WrongCall)
    }

    /// Runs the cycles, and says whether a script failed.
    fn play(&self, timeline: &mut Timeline) -> Result<bool, Stop> {
        let mut failed = output::relay(&mut timeline.listeners.report);
        let (mut bank, mut wav) = (Bank::new(), None);
        if let Some(path) = &self.wav {
            output::warn(bank.update(timeline.simulation().sources()));
            wav = Some((WavWriter::create(BufWriter::new(output::create(path)?)).map_err(unwritten(path))?, path));
        }
        *timeline.profile() = self.profile.then(Default::default);
        let mut times = Vec::new();
        let mut rewinds = self.schedule.rewinds.iter().peekable();
        let (mut unreached, mut mistaken) = (0, false);
        while !failed || self.keep_going {
            let frame = timeline.simulation().frame();
            // After a rewind, the timeline itself runs again the lines that were undone.
            if frame >= unreached {
                unreached = frame + 1;
                self.schedule.edits(frame).for_each(|edit| mistaken |= !evaluate(timeline, edit));
            }
            if let Some(rewind) = rewinds.next_if(|rewind| rewind.after == frame) {
                output::count_repeats(&timeline.listeners.report.errors);
                timeline.rewind_to(rewind.target());
                continue;
            } else if frame >= self.frames && rewinds.peek().is_none() {
                timeline.redo_edits();
                break;
            }
            let start = Instant::now();
            timeline.cycle(self.schedule.input(frame + 1, timeline.simulation().manifest()));
            times.extend(self.profile.then(|| start.elapsed()));
            failed |= output::relay(&mut timeline.listeners.report);
            if let Some((wav, path)) = &mut wav {
                let music = timeline.simulation().music();
                wav.set_music(&bank, music.as_ref());
                wav.cycle(&bank, timeline.simulation().cues()).map_err(unwritten(path))?;
                output::warn(bank.take_warnings());
                let faults = output::sounds_played(timeline.simulation()).filter_map(|name| bank.fault(&name));
                faults.collect::<Vec<_>>().into_iter().for_each(|fault| timeline.listeners.report.errors.push(fault));
                failed |= output::relay(&mut timeline.listeners.report);
            }
        }
        if self.profile {
            profile::print(timeline, times);
        }
        wav.map_or(Ok(()), |(wav, path)| wav.finish().map_err(unwritten(path))).map(|()| failed || mistaken)
    }
}

/// Runs a line and prints its values or its mistake. Says whether it ran to its end.
fn evaluate(timeline: &mut Timeline, edit: Edit) -> bool {
    let answer = timeline.edit(edit);
    output::relay(&mut timeline.listeners.report);
    match &answer {
        Ok(values) if values.is_empty() => {}
        Ok(values) => output::say(values),
        Err(mistake) => output::complain(mistake),
    }
    answer.is_ok()
}

fn write_screenshot(simulation: &Simulation, path: &Path) -> Result<(), Stop> {
    let list = simulation.display();
    let effects = Effects { glow: simulation.manifest().effects, afterglow: false };
    let mut out = BufWriter::new(output::create(path)?);
    let written = Raster::new().render(list, list.size.map(|side| side as u32), effects, 1).write_png(&mut out);
    written.and_then(|()| out.flush()).map_err(unwritten(path))
}
