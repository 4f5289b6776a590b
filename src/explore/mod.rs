//! Plays a game by itself, to find its script errors or a moment when a condition is true.
//!
//! The search goes in rounds. The archive plans a round of trials, each a few random moves from a moment at which a
//! line first ran or a fact about the state first held. Threads play them in any order, and the archive learns from them
//! in the order of the plan. So the result depends on the seed and the number of trials, and on no clock or thread.

mod archive;
mod condition;
mod crew;
mod facts;
mod player;
mod shorten;
mod way;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use self::archive::{Archive, Trial};
use self::condition::Condition;
use self::crew::Crew;
use self::facts::Subject;
use self::player::{Outcome, Player};
use self::way::Move;
use crate::api::generator;
use crate::model::error::ScriptError;
use crate::model::input::Input;
use crate::model::sources::{FileId, Sources};
use crate::model::text::without_digits;
use crate::simulation::{CallMonitor, Setup, Watchdog};

/// The trials that are planned together, and so the most threads that can be busy.
pub const ROUND: usize = 64;
/// Errors past these are not kept, since a script may word each one differently.
const MOST_ERRORS: usize = 100;
const MOST_AT_ONE_PLACE: usize = 5;
/// Shortening the ways plays half as many cycles as the search did, within these bounds for each way.
const SHORTENING_CYCLES: (u64, u64) = (10_000, 200_000);

/// Gives a thread the monitor for its game, and the watchdog on that.
pub type Watch = fn() -> (Arc<CallMonitor>, Watchdog);

/// What to search, and for what.
pub struct Quest {
    /// The game and its mods.
    pub sources: Sources,
    /// For the game's `math.random`, and for the search's own choices.
    pub seed: u64,
    /// The first coin, if it is not the game's `start`.
    pub coin: Option<String>,
    /// A Lua expression. The search ends when that is true.
    pub until: Option<String>,
}

/// What a search may use. It ends at whichever of `time` and `trials` comes first.
pub struct Effort {
    /// How long it may take.
    pub time: Option<Duration>,
    /// How many trials it may play.
    pub trials: Option<u64>,
    /// At least one.
    pub threads: usize,
    /// The bytes of all the threads' snapshots.
    pub memory: usize,
}

/// How far a search has come.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// The trials that have been played.
    pub trials: u64,
    /// The cycles that those were planned to take.
    pub cycles: u64,
    /// The lines and the facts about the state that have been met.
    pub facts: usize,
    /// The distinct errors.
    pub errors: usize,
}

/// Why there is no result.
pub enum Trouble {
    /// There is this mistake in the condition.
    Condition(String),
    /// A thread could not be started.
    Thread(std::io::Error),
}

/// Something that was reached, and how.
pub struct Finding {
    /// None for the condition.
    pub error: Option<ScriptError>,
    /// The input of each cycle from the start. It is reached in the last.
    pub inputs: Vec<Input>,
}

/// Something that a way can lead to.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Goal {
    Condition,
    /// An error, by its place and its words.
    Error(String, String),
}

impl Goal {
    /// The line at which a runaway is stopped is a matter of chance, so that goes by the handler that its words name.
    fn of(error: &ScriptError) -> Self {
        let place = if error.message.contains(" is switched off") { String::new() } else { error.place() };
        Self::Error(place, without_digits(&error.message))
    }
}

impl Quest {
    /// What the game starts from.
    pub fn setup(&self) -> Setup {
        Setup { sources: self.sources.clone(), seed: self.seed, coin: self.coin.clone(), ..Setup::default() }
    }
}

/// A search, and what it has found.
pub struct Exploration<'a> {
    /// How far it has come.
    pub progress: Progress,
    quest: &'a Quest,
    archive: Archive,
    /// The shortest way to each goal that has been reached.
    ways: BTreeMap<Goal, (Vec<Move>, Option<ScriptError>)>,
    /// Whether the condition has ever been true or false, and what else it has said.
    has_answer: bool,
    absence: Option<String>,
    mistake: Option<String>,
    player: Player<'a>,
    _watchdog: Watchdog,
}

impl<'a> Exploration<'a> {
    /// Searches, and tells `show` its progress after each round.
    pub fn run(
        quest: &'a Quest,
        effort: &Effort,
        watch: Watch,
        mut show: impl FnMut(Progress),
    ) -> Result<Self, Trouble> {
        let deadline = effort.time.and_then(|time| Instant::now().checked_add(time));
        let (monitor, _watchdog) = watch();
        let (archive, mut player) = (Archive::new(), Player::new(quest, 0, monitor));
        let start = player.look_at_start();
        // A kind may be missing only because its file has an error.
        if let Some(until) = quest.until.as_ref().filter(|_| start.reached.values().all(|(_, error)| error.is_none())) {
            Condition(until).check_kinds(&player.simulation).map_err(Trouble::Condition)?;
        }
        let (progress, ways, has_answer, absence, mistake) = Default::default();
        let mut search = Self { progress, quest, archive, ways, has_answer, absence, mistake, player, _watchdog };
        if search.learn(&Trial::default(), start) {
            let rounds = std::thread::scope(|scope| {
                let (crew, mut dice) = (Crew::start(scope, quest, effort, deadline, watch)?, generator(quest.seed));
                while search.play_round(&crew, effort.trials, &mut dice) {
                    show(search.progress);
                }
                Ok(())
            });
            rounds.map_err(Trouble::Thread)?;
        }
        let never_answered = !search.has_answer && !search.ways.contains_key(&Goal::Condition);
        let absence = search.absence.take().filter(|_| never_answered);
        match search.mistake.take().or(absence.map(|error| format!("{error}, in every cycle that was played"))) {
            Some(mistake) => Err(Trouble::Condition(mistake)),
            None => Ok(search),
        }
    }

    /// What it has reached, each by a shortened way: first the condition, and then the errors by their places.
    pub fn findings(&mut self) -> Result<Vec<Finding>, Trouble> {
        let cycles = self.progress.cycles / 2 / self.ways.len().max(1) as u64;
        let (cycles, player) = (cycles.clamp(SHORTENING_CYCLES.0, SHORTENING_CYCLES.1), &mut self.player);
        let finding = |(goal, (way, error)): (&Goal, &(Vec<Move>, Option<ScriptError>))| {
            let way = shorten::shorten(way.clone(), cycles, |way| Some(player.follow(way, goal)?.0));
            let until = self.quest.until.as_ref().filter(|_| *goal == Goal::Condition);
            if until.is_some_and(|until| !player.confirms(&way, &Condition(until))) {
                return Err(Trouble::Condition("it came true only by changing the game, which it must not do".into()));
            }
            // The ids and numbers in an error are those of the way that is recorded.
            let error = error.clone().map(|error| player.follow(&way, goal).and_then(|it| it.1).unwrap_or(error));
            Ok(Finding { error, inputs: player.repertoire.inputs_of_way(&way).collect() })
        };
        self.ways.iter().map(finding).collect()
    }

    /// Whether a line of a file has run.
    pub fn lines_run(&self, file: &FileId) -> impl Fn(u32) -> bool {
        let place = self.quest.sources.files().position(|other| other == *file);
        move |line| place.is_some_and(|place| self.archive.has((Subject::Lines(place), line.into())))
    }

    /// Says whether to go on. A round is always planned whole, so that a short search is the beginning of a long one.
    fn play_round(&mut self, crew: &Crew, most: Option<u64>, dice: &mut impl rand::Rng) -> bool {
        let mut trials = self.archive.plan(ROUND, &self.player.repertoire, dice);
        trials.truncate(most.map_or(ROUND, |most| (most - self.progress.trials).min(ROUND as u64) as usize));
        !trials.is_empty()
            && crew.play(trials, |trial, outcome| {
                self.progress.trials += 1;
                self.learn(trial, outcome)
            })
    }

    /// Takes in what came of `trial`, and says whether to go on.
    fn learn(&mut self, trial: &Trial, outcome: Outcome) -> bool {
        self.archive.learn(trial, &outcome.facts);
        for (goal, (cycle, error)) in outcome.reached {
            let is_wanted = match self.ways.get(&goal) {
                Some((known, _)) => cycle < way::length(known),
                None => self.has_room_for(&goal),
            };
            if is_wanted {
                self.ways.insert(goal, (way::beginning(&trial.whole_way(), cycle), error));
            }
        }
        self.has_answer |= outcome.has_answer;
        (self.absence, self.mistake) = (self.absence.take().or(outcome.absence), outcome.mistake);
        let is_reached = self.ways.contains_key(&Goal::Condition);
        self.progress.cycles += way::length(&trial.moves);
        (self.progress.facts, self.progress.errors) = (self.archive.size(), self.ways.len() - usize::from(is_reached));
        !is_reached && self.mistake.is_none()
    }

    fn has_room_for(&self, goal: &Goal) -> bool {
        let Goal::Error(place, _) = goal else { return true };
        let is_here = |other: &&Goal| matches!(other, Goal::Error(other, _) if other == place && !place.is_empty());
        self.ways.len() < MOST_ERRORS && self.ways.keys().filter(is_here).count() < MOST_AT_ONE_PLACE
    }
}
