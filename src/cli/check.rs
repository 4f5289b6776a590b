//! `flyers check`: loads everything, plays each coin briefly, and reports what looks wrong.

use std::collections::BTreeSet;

use clap::Args;
use rand::Rng;

use super::output::{self, counted};
use super::{Stop, Target};
use crate::api::generator;
use crate::audio::Bank;
use crate::model::error::{ErrorLog, ScriptError};
use crate::model::font::FileFont;
use crate::model::image::Image;
use crate::model::input::Input;
use crate::model::sources::{FileId, Sources, is_optional};
use crate::script::lint::required_files;
use crate::simulation::{Event, Output, Setup, Simulation};

/// How long each choice of actions is held.
const CYCLES_A_MOVE: u64 = 12;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub(super) target: Target,
    /// How many cycles to play each coin for
    #[arg(long, value_name = "N", default_value_t = 600)]
    frames: u64,
    /// Fails on warnings too
    #[arg(long)]
    strict: bool,
}

#[derive(Default)]
struct Findings {
    errors: ErrorLog,
    warnings: ErrorLog,
    /// Warnings that do not fail `--strict`.
    advice: ErrorLog,
    /// The kinds that have been in play, with their ancestors.
    played: BTreeSet<String>,
}

impl Findings {
    fn gather(&mut self, simulation: &Simulation, output: Output) {
        self.played.append(&mut simulation.world().kinds_in_play());
        output.errors.into_iter().for_each(|error| self.errors.push(error));
        output.warnings.into_iter().chain(output.stray_globals).for_each(|warning| self.warnings.push(warning));
        output.advice.into_iter().for_each(|advice| self.advice.push(advice));
    }

    /// A library often comes with files that nothing here requires, such as its tests or a version for LuaJIT.
    fn compile_scripts(&mut self, simulation: &Simulation) {
        let (world, sources) = (simulation.world(), simulation.sources());
        let scripts = || sources.files().filter(|file| file.path.ends_with(".lua"));
        let is_module = |file: &FileId| file.path.starts_with("lib/") || is_optional(&file.path);
        let required = required_files(sources, scripts().filter(|file| !is_module(file)));
        for file in scripts().filter(|file| !is_optional(&file.path) || required.contains(file)) {
            let (modules, site) = (&world.host.modules, ScriptError::in_file(sources.label(&file), ""));
            let failure = world
                .enter(|lua| modules.compile(lua, &file).err().map(|failure| modules.explain(lua, &failure, &site)));
            match failure {
                Some(error) if is_module(&file) && !required.contains(&file) => {
                    self.advice.push(ScriptError { context: Some("in a file that nothing requires".into()), ..error });
                }
                Some(error) => self.errors.push(error),
                None => {}
            }
        }
    }

    /// The files that playing might never reach.
    fn read_everything(&mut self, simulation: &Simulation) {
        let (world, sources) = (simulation.world(), simulation.sources());
        // A font often comes with its licence.
        let is_prose = |path: &str| [".txt", ".md"].iter().any(|ending| path.to_lowercase().ends_with(ending));
        for font in sources.assets("fonts/").into_values().filter(|font| !is_prose(&font.file.path)) {
            if let Some(cause) = font.content.ok().and_then(|bytes| FileFont::decode(&bytes).err()) {
                self.advice.push(ScriptError::in_file(font.label, cause));
            }
        }
        let lints = world.lint();
        lints.warnings.into_iter().for_each(|warning| self.warnings.push(warning));
        lints.advice.into_iter().for_each(|advice| self.advice.push(advice));
        self.compile_scripts(simulation);
        for image in sources.assets("images/").into_values() {
            let optional = is_optional(&image.file.path);
            // An optional file that could not even be read has had its warning from its folder.
            if (!optional || image.content.is_ok())
                && let Err(cause) = image.content.and_then(|bytes| Image::decode(&bytes))
            {
                let log = if optional { &mut self.advice } else { &mut self.errors };
                log.push(ScriptError::in_file(image.label, cause));
            }
        }
        let mut bank = Bank::new();
        bank.update(sources).into_iter().for_each(|error| self.errors.push(error));
        bank.take_warnings().into_iter().for_each(|warning| self.advice.push(warning));
    }
}

impl Check {
    pub fn run(&self) -> Result<(), Stop> {
        let folders = self.target.open()?.with_tests();
        let sources = folders.read();
        let mut findings = Findings::default();
        folders.warnings(&sources).into_iter().for_each(|warning| findings.advice.push(warning));
        let first = self.play(&sources, None, &mut findings);
        findings.read_everything(&first);
        let manifest = first.manifest();
        for coin in manifest.coins.iter().filter(|coin| Some(*coin) != manifest.start.as_ref()) {
            self.play(&sources, Some(coin.clone()), &mut findings);
        }
        let (errors, mut warnings) = (findings.errors.take_new(), findings.warnings.take_new());
        let passes = errors.is_empty() && (warnings.is_empty() || !self.strict);
        warnings.extend(findings.advice.take_new());
        let warned = counted(warnings.len(), "warning");
        output::warn(warnings);
        errors.iter().for_each(output::complain);
        let kinds = first.world().host.kinds();
        let own_folder = folders.game_folder() + usize::from(!self.target.mods.is_empty());
        let own = kinds.present().filter(|(_, kind)| kind.files[0].folder >= own_folder).map(|(_, kind)| &*kind.name);
        let unplayed: Vec<&str> = own.filter(|name| !findings.played.contains(*name)).collect();
        if !unplayed.is_empty() {
            output::say(format_args!("never in play, so only loaded: {}", unplayed.join(", ")));
        }
        let kinds = counted(kinds.names().count(), "kind");
        let (coins, found) = (counted(manifest.coins.len(), "coin"), counted(errors.len(), "error"));
        output::say(format_args!("checked {kinds} and {coins}: {found}, {warned}"));
        if passes { Ok(()) } else { Err(Stop::Reported) }
    }

    /// Plays a coin with no input for the first half, so that it lasts, and with random input for the second.
    fn play(&self, sources: &Sources, coin: Option<String>, findings: &mut Findings) -> Simulation {
        let (monitor, _watchdog) = output::watched(None);
        let (mut simulation, output) =
            Simulation::start(&Setup { sources: sources.clone(), seed: 1, coin, ..Setup::default() }, monitor);
        let (mut dice, mut held) = (generator(1), Vec::new());
        findings.gather(&simulation, output);
        for cycle in 1..=self.frames {
            let before = held.clone();
            if cycle > self.frames / 2 && cycle % CYCLES_A_MOVE == 0 {
                held = simulation.manifest().keys.keys().filter(|_| dice.next_u32() % 3 == 0).cloned().collect();
            }
            let output = simulation.apply(&Event::Cycle(Input::scripted(cycle, held.clone(), &before)));
            findings.gather(&simulation, output);
        }
        simulation
    }
}
