//! `flyers check`: loads everything, plays each coin briefly, and reports what looks wrong.

use std::collections::BTreeSet;

use clap::Args;
use rand::Rng;

use super::output::{self, counted};
use super::{Stop, Target};
use crate::api::generator;
use crate::audio::Bank;
use crate::maps::{self, Unread};
use crate::model::error::{ErrorLog, ScriptError};
use crate::model::font::FileFont;
use crate::model::image::Image;
use crate::model::input::{Input, PlayerInput};
use crate::model::sources::{FileId, Sources, is_prose, is_script};
use crate::script::lint::required_files;
use crate::script::modules::is_vendored;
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
    /// The sounds that have been played.
    heard: BTreeSet<String>,
    /// The kinds that have been in play, with their ancestors.
    played: BTreeSet<String>,
}

impl Findings {
    fn gather(&mut self, simulation: &Simulation, output: Output) {
        self.played.append(&mut simulation.world().kinds_in_play());
        output.errors.into_iter().for_each(|error| self.errors.push(error));
        output.warnings.into_iter().chain(output.stray_globals).for_each(|warning| self.warnings.push(warning));
        self.heard.extend(output::sounds_played(simulation));
    }

    /// A library often comes with files that nothing here requires, such as its tests or a version for LuaJIT.
    fn compile_scripts(&mut self, simulation: &Simulation) {
        let (world, sources) = (simulation.world(), simulation.sources());
        let scripts = || sources.files().filter(|file| is_script(&file.path));
        let is_module = |file: &FileId| file.path.starts_with("lib/") || is_vendored(file);
        let required = required_files(sources, scripts().filter(|file| !is_module(file)));
        for file in scripts().filter(|file| !is_vendored(file) || required.contains(file)) {
            let (modules, site) = (&world.host.modules, ScriptError::in_file(sources.label(&file), ""));
            let failure = world
                .enter(|lua| modules.compile(lua, &file).err().map(|failure| modules.explain(lua, &failure, &site)));
            match failure {
                Some(error) if is_module(&file) && !required.contains(&file) => {
                    self.warnings
                        .push(ScriptError { context: Some("in a file that nothing requires".into()), ..error });
                }
                Some(error) => self.errors.push(error),
                None => {}
            }
        }
    }

    /// The files that playing might never reach. One that could not even be read has had its warning from its folder.
    fn read_everything(&mut self, simulation: &Simulation) {
        let sources = simulation.sources();
        simulation.world().lint().into_iter().for_each(|warning| self.warnings.push(warning));
        self.compile_scripts(simulation);
        let mut try_all = |directory, fault: fn(&[u8]) -> Option<String>| {
            for asset in sources.assets(directory).into_values().filter(|asset| !is_prose(&asset.file.path)) {
                if let Some(cause) = asset.content.ok().and_then(|bytes| fault(&bytes)) {
                    self.warnings.push(ScriptError::in_file(asset.label, cause));
                }
            }
        };
        try_all("fonts/", |bytes| FileFont::decode(bytes).err());
        try_all("images/", |bytes| Image::decode(bytes).err());
        let shelf = simulation.world().host.carried.borrow().maps.clone();
        for file in
            sources.under("data/").filter(|file| maps::is_map(&file.path) && matches!(sources.get(file), Some(Ok(_))))
        {
            if let Err(Unread { fault, .. }) = shelf.read(sources, &file.path) {
                self.warnings.push(ScriptError::in_file(fault.file, fault.cause));
            }
        }
        let mut bank = Bank::new();
        bank.update(sources).into_iter().chain(bank.take_warnings()).for_each(|warning| self.warnings.push(warning));
        self.heard.iter().filter_map(|name| bank.fault(name)).for_each(|error| self.errors.push(error));
    }
}

impl Check {
    pub fn run(&self) -> Result<(), Stop> {
        let folders = self.target.open()?.with_tests();
        let sources = folders.read();
        let mut findings = Findings::default();
        folders.warnings(&sources).into_iter().for_each(|warning| findings.warnings.push(warning));
        let first = self.play(&sources, None, &mut findings);
        let manifest = first.manifest();
        for coin in manifest.coins.iter().filter(|coin| Some(*coin) != manifest.start.as_ref()) {
            self.play(&sources, Some(coin.clone()), &mut findings);
        }
        findings.read_everything(&first);
        let (errors, warnings) = (findings.errors.take_new(), findings.warnings.take_new());
        let passes = errors.is_empty() && (warnings.is_empty() || !self.strict);
        let warned = counted(warnings.len(), "warning");
        output::warn(warnings);
        errors.iter().for_each(output::complain);
        let kinds = first.world().host.kinds();
        let own_folder = self.target.own_folder(&folders);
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
        let (mut dice, mut held) = (generator(1), vec![Vec::new()]);
        findings.gather(&simulation, output);
        for cycle in 1..=self.frames {
            let (before, manifest) = (held.clone(), simulation.manifest());
            if cycle > self.frames / 2 && cycle % CYCLES_A_MOVE == 0 {
                // The others join one at a time, and when the game is full they all leave.
                let here = held.len() % usize::from(manifest.players) + 1;
                let actions = |_| manifest.keys.keys().filter(|_| dice.next_u32() % 3 == 0).cloned().collect();
                held = (0..here).map(actions).collect();
            }
            let player = |(index, held): (usize, &Vec<String>)| {
                PlayerInput::scripted(index as u8 + 1, held.clone(), before.get(index).map_or(&[], Vec::as_slice))
            };
            let output =
                simulation.apply(&Event::Cycle(Input::timed(cycle, held.iter().enumerate().map(player).collect())));
            findings.gather(&simulation, output);
        }
        simulation
    }
}
