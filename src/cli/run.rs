//! `flyers run`: the same game with no window.

use std::io::{BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;

use super::output::{self, unwritten};
use super::{Start, Stop, Target, profile};
use crate::audio::{Bank, WavWriter};
use crate::model::input::Input;
use crate::model::text::unknown;
use crate::raster::{Effects, Raster};
use crate::simulation::{Recorder, Session, Setup, Simulation};

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    target: Target,
    /// How many cycles to run; sixty make a second
    #[arg(long, value_name = "N")]
    frames: u64,
    #[command(flatten)]
    start: Start,
    /// Holds an action in one cycle (fire@10) or through several (left@20-80); cycles count from 1
    #[arg(long = "press", value_name = "ACTION@CYCLES", value_parser = parse_press)]
    presses: Vec<(String, RangeInclusive<u64>)>,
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

fn parse_press(text: &str) -> Result<(String, RangeInclusive<u64>), String> {
    let parts = text.rsplit_once('@').and_then(|(action, cycles)| {
        let (first, last) = cycles.split_once('-').unwrap_or((cycles, cycles));
        Some((action.to_owned(), first.parse().ok()?..=last.parse().ok()?))
    });
    match parts {
        Some((_, cycles)) if *cycles.start() == 0 => Err("cycles count from 1".into()),
        Some((_, cycles)) if cycles.is_empty() => Err("the last cycle comes before the first".into()),
        Some(press) => Ok(press),
        None => Err("write it as fire@10 or left@20-80".into()),
    }
}

impl Run {
    pub fn run(self) -> Result<(), Stop> {
        let sources = self.target.open()?.read();
        let setup =
            Setup { sources, seed: self.start.seed.unwrap_or(1), coin: self.start.coin.clone(), ..Setup::default() };
        output::check_places([&self.state, &self.screenshot, &self.wav, &self.start.record])?;
        self.check_names(&setup)?;
        let file = self.start.record.as_deref().map(output::create).transpose()?;
        let recorder = file.map(|file| Recorder::new(vec![Box::new(file)], &setup));
        let (monitor, _watchdog) = output::watched(recorder.clone());
        let mut session = Session::start(setup, monitor, recorder.clone());
        let failed = self.play(&mut session)?;
        session.check();
        recorder.iter().for_each(Recorder::finish);
        output::count_repeats(session.simulation().errors());
        if let Some(path) = &self.state {
            output::write_state(session.simulation(), path)?;
        }
        if let Some(path) = &self.screenshot {
            write_screenshot(session.simulation(), path)?;
        }
        if let Some(failure) = recorder.and_then(|recorder| recorder.take_failure()) {
            return Err(Stop::Failed(failure));
        } else if let Some(path) = self.start.record.as_ref().filter(|_| failed) {
            output::complain(format_args!("to see it again: {}", output::command("replay", path)));
        }
        if failed { Err(Stop::Reported) } else { Ok(()) }
    }

    /// Refuses a coin or an action that the game does not have, before any file is written.
    fn check_names(&self, setup: &Setup) -> Result<(), Stop> {
        if self.start.coin.is_none() && self.presses.is_empty() {
            return Ok(());
        }
        let (monitor, _watchdog) = output::watched(None);
        let Some(manifest) = Simulation::manifest_of(setup.sources.clone(), monitor) else { return Ok(()) };
        self.start.check_coin(&manifest)?;
        match self.presses.iter().find(|(action, _)| !manifest.keys.contains_key(action)) {
            Some((action, _)) => Err(Stop::WrongCall(format!(
                "--press: {}",
                unknown("action", action, manifest.keys.keys().map(String::as_str))
            ))),
            None => Ok(()),
        }
    }

    /// Runs the cycles, and says whether a script failed.
    fn play(&self, session: &mut Session) -> Result<bool, Stop> {
        let mut failed = output::relay(session.simulation_mut());
        let (mut bank, mut wav) = (Bank::new(), None);
        if let Some(path) = &self.wav {
            let errors = bank.update(session.simulation().sources());
            errors.iter().for_each(output::complain);
            failed |= !errors.is_empty();
            wav = Some((WavWriter::create(BufWriter::new(output::create(path)?)).map_err(unwritten(path))?, path));
        }
        session.simulation_mut().set_profiling(self.profile);
        let mut times = Vec::new();
        for cycle in 1..=self.frames {
            if failed && !self.keep_going {
                break;
            }
            let start = Instant::now();
            session.cycle(self.input(cycle));
            times.extend(self.profile.then(|| start.elapsed()));
            failed |= output::relay(session.simulation_mut());
            if let Some((wav, path)) = &mut wav {
                wav.cycle(&bank, session.simulation().cues()).map_err(unwritten(path))?;
            }
        }
        if self.profile {
            profile::print(session.simulation_mut(), times);
        }
        wav.map_or(Ok(()), |(wav, path)| wav.finish().map_err(unwritten(path))).map(|()| failed)
    }

    /// Each `--press` is a press of its own, even straight after another of the same action.
    fn input(&self, cycle: u64) -> Input {
        let actions = |wanted: &dyn Fn(&RangeInclusive<u64>) -> bool| {
            let mut actions: Vec<_> =
                self.presses.iter().filter(|(_, cycles)| wanted(cycles)).map(|(action, _)| action.clone()).collect();
            actions.sort();
            actions.dedup();
            actions
        };
        let going_on = actions(&|cycles| cycles.contains(&cycle) && *cycles.start() < cycle);
        Input::scripted(cycle, actions(&|cycles| cycles.contains(&cycle)), &going_on)
    }
}

fn write_screenshot(simulation: &Simulation, path: &Path) -> Result<(), Stop> {
    let list = simulation.display();
    let effects = Effects { glow: simulation.manifest().effects, afterglow: false };
    let mut out = BufWriter::new(output::create(path)?);
    let written = Raster::new().render(list, list.size.map(|side| side as u32), effects, 1).write_png(&mut out);
    written.and_then(|()| out.flush()).map_err(unwritten(path))
}
