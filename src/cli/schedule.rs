//! The options that say what happens in which cycle of `flyers run`.

use std::ops::RangeInclusive;

use clap::{Args, value_parser};

use crate::model::input::{Edit, Input, PlayerInput};
use crate::model::limits;
use crate::model::manifest::Manifest;
use crate::model::text::shortened;

#[derive(Args)]
pub struct Schedule {
    /// How many players are here, from the first cycle on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=i64::from(limits::PLAYERS)))]
    pub players: u8,
    /// Holds an action in one cycle (fire@10) or through several (left@20-80), for player 1 or another (2:fire@10);
    /// cycles count from 1
    #[arg(long = "press", value_name = "ACTION@CYCLES", value_parser = parse_press)]
    pub presses: Vec<(String, RangeInclusive<u64>)>,
    /// Puts the mouse at a place in the view from a cycle on (300,200@10)
    #[arg(long = "point", value_name = "X,Y@CYCLE", value_parser = parse_point, allow_hyphen_values = true)]
    points: Vec<([i16; 2], u64)>,
    /// Goes back so many cycles after a cycle (300@3600), and plays the undone input forward; each happens once, in order
    #[arg(long = "rewind", value_name = "CYCLES@CYCLE", value_parser = parse_rewind)]
    pub rewinds: Vec<Rewind>,
    /// Runs a line of Lua after a cycle, as the console does, and prints its values ('fleets:count()@100')
    #[arg(long = "eval", value_name = "LUA@CYCLE", value_parser = parse_eval, allow_hyphen_values = true)]
    pub lines: Vec<(String, u64)>,
}

#[derive(Clone, Copy)]
pub struct Rewind {
    cycles: u64,
    /// The cycle that it comes after.
    pub after: u64,
}

impl Rewind {
    /// The frame that it goes back to. The first cycle is kept, so that there is a picture.
    pub fn target(self) -> u64 {
        self.after.saturating_sub(self.cycles).max(1)
    }
}

/// What stands before the last `@` of `text`, as `read` reads it, and the cycle after it.
fn at_cycle<T>(text: &str, example: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<(T, u64), String> {
    match text.rsplit_once('@').and_then(|(what, cycle)| Some((read(what)?, cycle.trim().parse().ok()?))) {
        Some((_, 0)) => Err("cycles count from 1".into()),
        Some(found) => Ok(found),
        None => Err(format!("write it as {example}")),
    }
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

fn parse_point(text: &str) -> Result<([i16; 2], u64), String> {
    let pixels = |part: &str| part.trim().parse::<f64>().ok().filter(|part| part.abs() <= i16::MAX.into());
    at_cycle(text, "300,200@10", |place| {
        let (x, y) = place.split_once(',')?;
        Some([pixels(x)?, pixels(y)?].map(|part| part.round() as i16))
    })
}

fn parse_rewind(text: &str) -> Result<Rewind, String> {
    at_cycle(text, "300@3600", |cycles| cycles.trim().parse().ok()).map(|(cycles, after)| Rewind { cycles, after })
}

fn parse_eval(text: &str) -> Result<(String, u64), String> {
    match text.rsplit_once('@').and_then(|(line, cycle)| Some((line.trim(), cycle.trim().parse().ok()?))) {
        Some((line, _)) if line.len() > limits::CONSOLE_LINE => {
            Err(format!("a line may have {} KB", limits::CONSOLE_LINE >> 10))
        }
        Some((line, cycle)) if !line.is_empty() => Ok((line.into(), cycle)),
        _ => Err("write it as 'fleets:count()@100'".into()),
    }
}

impl Schedule {
    /// The lines to run after `cycle`, in the order given.
    pub fn edits(&self, cycle: u64) -> impl Iterator<Item = Edit> {
        let due = self.lines.iter().filter(move |(_, after)| *after == cycle);
        due.map(|(line, _)| Edit { line: line.clone(), flyer: None })
    }

    /// Refuses a line or a rewind that a run of `frames` cycles would never come to, or never end after.
    pub fn check_cycles(&self, frames: u64) -> Result<(), String> {
        let furthest = self.rewinds.iter().map(|rewind| rewind.after).fold(frames, u64::max);
        if let Some((line, cycle)) = self.lines.iter().find(|(_, cycle)| *cycle > furthest) {
            return Err(format!("--eval {}@{cycle}: cycle {cycle} is past --frames {frames}", shortened(line, 60)));
        }
        let mut frame = 0;
        for rewind @ Rewind { cycles, after } in &self.rewinds {
            if *after < frame {
                return Err(format!(
                    "--rewind {cycles}@{after}: the rewind before it leaves the game at cycle {frame}"
                ));
            }
            frame = rewind.target();
        }
        match self.rewinds.last().filter(|_| frame > frames) {
            Some(Rewind { cycles, after }) => {
                Err(format!("--rewind {cycles}@{after}: cycle {after} is past --frames {frames}"))
            }
            None => Ok(()),
        }
    }

    /// Refuses a player or an action that the game does not have.
    pub fn check_names(&self, manifest: &Manifest) -> Result<(), String> {
        manifest.find_player(self.players.into()).map_err(|cause| format!("--players: {cause}"))?;
        let mut found = self.presses.iter().map(|(name, _)| manifest.find_action(name).map(drop));
        found.try_for_each(|found| found.map_err(|cause| format!("--press: {cause}")))
    }

    /// The input of a cycle. Each `--press` is a press of its own, even straight after another of the same action.
    /// A player beyond `--players` joins with their first press.
    pub fn input(&self, cycle: u64, manifest: &Manifest) -> Input {
        let actions = |number: u8, wanted: &dyn Fn(&RangeInclusive<u64>) -> bool| {
            let presses = self.presses.iter().filter(|(_, cycles)| wanted(cycles));
            let mut actions = manifest.actions_among(number, presses.map(|(name, _)| name));
            actions.sort();
            actions.dedup();
            actions
        };
        let is_here = |number: &u8| *number <= self.players || !actions(*number, &|it| *it.start() <= cycle).is_empty();
        let player = |number| {
            let going_on = actions(number, &|cycles| cycles.contains(&cycle) && *cycles.start() < cycle);
            let pointer = self.points.iter().rfind(|(_, from)| *from == cycle && number == 1).map(|(at, _)| *at);
            PlayerInput {
                pointer,
                ..PlayerInput::scripted(number, actions(number, &|it| it.contains(&cycle)), &going_on)
            }
        };
        Input::timed(cycle, (1..=manifest.players).filter(is_here).map(player).collect())
    }
}
