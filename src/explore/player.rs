//! One thread's copy of the game. What comes of a trial depends on nothing but the trial: the snapshots that a player
//! happens to have only save it time.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use super::archive::{Moment, Trial};
use super::condition::{Condition, Verdict};
use super::facts::{self, Fact, Subject};
use super::way::{Move, Repertoire};
use super::{Goal, MOST_ERRORS, Quest};
use crate::model::error::ScriptError;
use crate::simulation::{CallMonitor, Coverage, Event, Simulation, Snapshot};

/// A snapshot is taken of a trial's start if it took this many cycles to get there, and on the way after this many.
const WORTH_A_SNAPSHOT: u64 = 16;
const BETWEEN_SNAPSHOTS: u64 = 600;

/// What came of one trial.
#[derive(Default)]
pub struct Outcome {
    /// In order, each fact with the number of moves after which it first held.
    pub facts: Vec<(usize, Fact)>,
    /// What it reached, and in which cycle it first did.
    pub reached: BTreeMap<Goal, (u64, Option<ScriptError>)>,
    /// Whether the condition was ever true or false, and what else it last said.
    pub has_answer: bool,
    pub absence: Option<String>,
    /// The mistake in the condition, which ended the trial.
    pub mistake: Option<String>,
}

impl Outcome {
    /// Notes the `errors` of the cycle that has just run, and asks the condition. Says whether to play on.
    fn note(&mut self, simulation: &mut Simulation, errors: Vec<ScriptError>, until: Option<&str>) -> bool {
        let frame = simulation.frame();
        for error in errors.into_iter().take(MOST_ERRORS) {
            self.reached.entry(Goal::of(&error)).or_insert((frame, Some(error)));
        }
        match until.map(|until| Condition(until).ask(simulation)) {
            None => {}
            Some(Ok(Verdict::True)) => _ = self.reached.insert(Goal::Condition, (frame, None)),
            Some(Ok(Verdict::False)) => self.has_answer = true,
            Some(Ok(Verdict::Absent(error))) => self.absence = Some(error),
            Some(Err(mistake)) => self.mistake = Some(mistake),
        }
        self.mistake.is_none() && !self.reached.contains_key(&Goal::Condition)
    }
}

/// A snapshot, with its size and the time when it was last used.
struct Kept {
    snapshot: Snapshot,
    bytes: usize,
    used: u64,
}

/// A game that can be put at the end of any way.
pub struct Player<'a> {
    pub simulation: Simulation,
    pub repertoire: Repertoire,
    quest: &'a Quest,
    /// The place of each file among the sources' files, by what messages call it.
    files: HashMap<String, usize>,
    start: Snapshot,
    start_errors: Vec<ScriptError>,
    kept: HashMap<Moment, Kept>,
    /// The bytes that those may take.
    memory: usize,
    /// Goes up with each use of a snapshot.
    clock: u64,
}

impl<'a> Player<'a> {
    /// Starts the game.
    pub fn new(quest: &'a Quest, memory: usize, monitor: Arc<CallMonitor>) -> Self {
        let (simulation, output) = Simulation::start(&quest.setup(), monitor);
        let files = quest.sources.files().map(|file| quest.sources.label(&file)).zip(0..).collect();
        let (repertoire, start) = (Repertoire::of(simulation.manifest()), simulation.snapshot(None));
        let (start_errors, kept) = (output.errors, HashMap::new());
        Self { simulation, repertoire, quest, files, start, start_errors, kept, memory, clock: 0 }
    }

    /// What the game shows before its first cycle, with the lines that run as it loads.
    pub fn look_at_start(&mut self) -> Outcome {
        let (mut outcome, mut facts, coverage) = (Outcome::default(), Vec::new(), Rc::new(Coverage::default()));
        self.simulation.watched(coverage.clone(), |simulation| simulation.apply(&Event::Restart));
        self.simulation.restore(&self.start);
        facts.extend(lines(&coverage, &self.files));
        facts::of(&self.simulation, &mut |fact| facts.push(fact));
        facts.sort_unstable();
        facts.dedup();
        outcome.note(&mut self.simulation, self.start_errors.clone(), self.quest.until.as_deref());
        Outcome { facts: facts.into_iter().map(|fact| (0, fact)).collect(), ..outcome }
    }

    /// How many moves it would have to play again before it could begin `trial`.
    pub fn distance(&self, trial: &Trial) -> usize {
        trial.way.iter().rev().take_while(|(moment, _)| !self.kept.contains_key(moment)).count()
    }

    /// Plays `trial`, unless the `deadline` comes first.
    pub fn attempt(&mut self, trial: &Trial, deadline: Option<Instant>) -> Option<Outcome> {
        let has_time = || deadline.is_none_or(|deadline| Instant::now() < deadline);
        self.go_to_start_of(trial, has_time)?;
        let Self { simulation, repertoire, quest, files, .. } = self;
        let (mut outcome, mut met, coverage) = (Outcome::default(), HashMap::new(), Rc::new(Coverage::default()));
        let mut last = trial.way.last().map(|(_, last)| *last).unwrap_or_default();
        simulation.watched(coverage.clone(), |simulation| {
            for (next, count) in trial.moves.iter().zip(1..) {
                for input in repertoire.inputs(last, *next, simulation.frame()) {
                    let errors = has_time().then(|| simulation.apply(&Event::Cycle(input)))?.errors;
                    if !outcome.note(simulation, errors, quest.until.as_deref()) {
                        return Some(());
                    }
                }
                let mut note = |fact| _ = met.entry(fact).or_insert(count);
                lines(&coverage, files).for_each(&mut note);
                facts::of(simulation, &mut note);
                last = *next;
            }
            Some(())
        })?;
        outcome.facts = met.into_iter().map(|(fact, count)| (count, fact)).collect();
        outcome.facts.sort_unstable();
        Some(outcome)
    }

    /// Plays `way` from the start, as a recording of it would, until it reaches `goal`. Gives that cycle and any error.
    pub fn follow(&mut self, way: &[Move], goal: &Goal) -> Option<(u64, Option<ScriptError>)> {
        let (mut outcome, until) = (Outcome::default(), self.quest.until.as_deref());
        let until = until.filter(|_| *goal == Goal::Condition);
        self.simulation.restore(&self.start);
        let mut goes_on = outcome.note(&mut self.simulation, self.start_errors.clone(), until);
        for input in self.repertoire.inputs_of_way(way) {
            if !goes_on || outcome.reached.contains_key(goal) {
                break;
            }
            let errors = self.simulation.apply(&Event::Cycle(input)).errors;
            goes_on = outcome.note(&mut self.simulation, errors, until);
        }
        outcome.reached.remove(goal)
    }

    /// Whether `condition` is true at the end of `way` when it has not been asked before.
    pub fn confirms(&mut self, way: &[Move], condition: &Condition) -> bool {
        self.simulation.restore(&self.start);
        self.repertoire.inputs_of_way(way).for_each(|input| _ = self.simulation.apply(&Event::Cycle(input)));
        matches!(condition.ask(&mut self.simulation), Ok(Verdict::True))
    }

    /// Nothing watches or asks on the way, so the game there is the same from whichever snapshot it is reached.
    fn go_to_start_of(&mut self, trial: &Trial, has_time: impl Fn() -> bool) -> Option<()> {
        let known = trial.way.len() - self.distance(trial);
        let (moment, mut last) = trial.way[..known].last().copied().unwrap_or_default();
        self.clock += 1;
        self.kept.entry(moment).and_modify(|kept| kept.used = self.clock);
        self.simulation.restore(self.kept.get(&moment).map_or(&self.start, |kept| &kept.snapshot));
        let mut latest = (moment, self.simulation.frame());
        for (place, &(moment, next)) in trial.way.iter().enumerate().skip(known) {
            for input in self.repertoire.inputs(last, next, self.simulation.frame()) {
                has_time().then(|| self.simulation.apply(&Event::Cycle(input)))?;
            }
            let due = if place + 1 == trial.way.len() { WORTH_A_SNAPSHOT } else { BETWEEN_SNAPSHOTS };
            if self.simulation.frame() - latest.1 >= due {
                self.keep(moment, latest.0);
                latest = (moment, self.simulation.frame());
            }
            last = next;
        }
        Some(())
    }

    /// Takes a snapshot of `moment`, which is much like that of `earlier`, and drops those that were used longest ago.
    fn keep(&mut self, moment: Moment, earlier: Moment) {
        if self.simulation.world().size() * 2 > self.memory {
            return;
        }
        let snapshot = self.simulation.snapshot(Some(self.kept.get(&earlier).map_or(&self.start, |it| &it.snapshot)));
        // What it shares is counted too, since it may outlive the others.
        self.kept.insert(moment, Kept { bytes: snapshot.size_beyond(None), snapshot, used: self.clock });
        while self.kept.values().map(|kept| kept.bytes).sum::<usize>() > self.memory
            && let Some(oldest) = self.kept.keys().copied().min_by_key(|moment| self.kept[moment].used)
        {
            self.kept.remove(&oldest);
        }
    }
}

/// The lines that have newly run, as facts.
fn lines(coverage: &Coverage, files: &HashMap<String, usize>) -> impl Iterator<Item = Fact> {
    coverage.take_new().into_iter().filter_map(|(file, line)| Some((Subject::Lines(*files.get(&*file)?), line.into())))
}
