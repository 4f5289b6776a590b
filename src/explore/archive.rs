//! Every fact that has been found, the shortest way to each, and the choice of where to go on from.

use std::collections::{BTreeMap, HashMap};

use rand::Rng;

use super::facts::{Fact, Subject};
use super::way::{Move, Repertoire, below, length};
use crate::model::CYCLES_PER_SECOND;

/// These keep the archive under 200 MB. Past them, nothing more counts as new but a line.
const MOST_FACTS: usize = 1_000_000;
const MOST_SUBJECTS: usize = 50_000;
const MOST_STEPS: usize = 2_000_000;
/// One field whose value is always new must not use up those facts.
const MOST_VALUES: usize = 20_000;
/// No trial starts later in a game than this.
const LONGEST_WAY: u64 = 15 * 60 * CYCLES_PER_SECOND;

/// A moment that some way leads to. It is an index into the steps, and the game's start is 0.
pub type Moment = usize;

/// A few moves to try from a known moment.
#[derive(Default)]
pub struct Trial {
    /// The moves that lead there, each with the moment after it.
    pub way: Vec<(Moment, Move)>,
    pub moves: Vec<Move>,
}

impl Trial {
    /// All the moves from the game's start.
    pub fn whole_way(&self) -> Vec<Move> {
        self.way.iter().map(|(_, it)| *it).chain(self.moves.iter().copied()).collect()
    }
}

/// The last move of a way.
#[derive(Default)]
struct Step {
    from: Moment,
    by: Move,
    frame: u64,
}

/// What is known of one fact.
struct Entry {
    /// The earliest moment at which it held.
    moment: Moment,
    /// How many trials have met it, and how many were begun from it with taps.
    met: u32,
    tapped: u32,
}

/// The facts about one subject.
#[derive(Default)]
struct Topic {
    entries: Vec<Entry>,
    by_value: HashMap<u64, usize>,
    /// How many were found while no key was down.
    found_at_rest: usize,
}

impl Topic {
    /// Whether it is the player who changes it, and not time or chance.
    fn follows_keys(&self) -> bool {
        self.entries.len() > 1 && self.found_at_rest * 8 < self.entries.len()
    }

    /// Of these entries, the one that the fewest trials have met, and of such the newest.
    fn rarest(&self, among: impl Iterator<Item = usize>) -> usize {
        among.min_by_key(|index| (self.entries[*index].met, usize::MAX - index)).unwrap_or(0)
    }
}

/// All that the search has learnt. The ways form a tree, so that they share their beginnings.
pub struct Archive {
    steps: Vec<Step>,
    topics: BTreeMap<Subject, Topic>,
    facts: usize,
}

impl Archive {
    /// One that knows only the game's start.
    pub fn new() -> Self {
        Self { steps: vec![Step::default()], topics: BTreeMap::new(), facts: 0 }
    }

    /// How many facts it has.
    pub fn size(&self) -> usize {
        self.facts
    }

    /// Whether some trial has met this fact.
    pub fn has(&self, (subject, value): Fact) -> bool {
        self.topics.get(&subject).is_some_and(|topic| topic.by_value.contains_key(&value))
    }

    /// Takes in the `facts` that `trial` met, each with the number of its moves after which that first held.
    pub fn learn(&mut self, trial: &Trial, facts: &[(usize, Fact)]) {
        let Self { steps, topics, facts: count } = self;
        let mut moments = vec![trial.way.last().map_or(0, |(moment, _)| *moment)];
        let start = steps[moments[0]].frame;
        for &(moves, (subject, value)) in facts {
            let frame = start + length(&trial.moves[..moves]);
            let has_room = steps.len() < MOST_STEPS && frame <= LONGEST_WAY;
            let mut moment = |steps: &mut Vec<Step>| {
                for by in trial.moves[..moves].iter().skip(moments.len() - 1) {
                    let from = moments[moments.len() - 1];
                    moments.push(steps.len());
                    steps.push(Step { from, by: *by, frame: steps[from].frame + u64::from(by.cycles) });
                }
                moments[moves]
            };
            let (subjects, topic) = (topics.len(), topics.get_mut(&subject));
            let values = topic.as_ref().map_or(0, |topic| topic.entries.len());
            let fits = *count < MOST_FACTS && values < MOST_VALUES && (values > 0 || subjects < MOST_SUBJECTS);
            if let Some(entry) = topic.and_then(|topic| topic.entries.get_mut(*topic.by_value.get(&value)?)) {
                entry.met = entry.met.saturating_add(1);
                if has_room && frame < steps[entry.moment].frame {
                    entry.moment = moment(steps);
                }
            } else if matches!(subject, Subject::Lines(_)) || has_room && fits {
                let topic = topics.entry(subject).or_default();
                topic.by_value.insert(value, values);
                topic.entries.push(Entry { moment: if has_room { moment(steps) } else { 0 }, met: 0, tapped: 0 });
                topic.found_at_rest += usize::from(values > 0 && moves > 0 && trial.moves[moves - 1].held == [None; 3]);
                *count += 1;
            }
        }
    }

    /// The next `count` trials. Most start from a fact that few have met, about a subject that has few values.
    pub fn plan(&mut self, count: usize, repertoire: &Repertoire, dice: &mut impl Rng) -> Vec<Trial> {
        // A fact is worth trials until there has been time to try each action from it.
        let patience = 4.0 * (repertoire.size() + 1) as f64;
        let mut total = 0.0;
        let weigh = |(subject, topic): (&Subject, &'_ Topic)| {
            let rarest = topic.rarest(0..topic.entries.len());
            let staleness = 1.0 + f64::from(topic.entries[rarest].met) / patience;
            let worth = match subject {
                Subject::Lines(_) | Subject::Time => 0.25,
                Subject::State(_) => (if topic.follows_keys() { 16.0 } else { 1.0 }) / topic.entries.len() as f64,
            };
            total += worth / (staleness * staleness * staleness);
            total
        };
        let totals: Vec<f64> = self.topics.iter().map(weigh).collect();
        let (steps, mut topics) = (&self.steps, Vec::from_iter(&mut self.topics));
        let trial = |_| {
            let chosen = total * f64::from(dice.next_u32()) / (f64::from(u32::MAX) + 1.0);
            let (subject, topic) = &mut topics[totals.partition_point(|total| *total <= chosen).min(totals.len() - 1)];
            let (values, is_state) = (topic.entries.len(), matches!(subject, Subject::State(_)));
            let index = match below(4, dice) {
                0 => topic.rarest((0..8).map(|_| below(values, dice))),
                _ => topic.rarest(0..values),
            };
            let taps = below(8, dice) < if is_state && topic.follows_keys() { 7 } else { 2 };
            let entry = &mut topic.entries[index];
            (entry.met, entry.tapped) = (entry.met.saturating_add(1), entry.tapped.wrapping_add(taps.into()));
            let moves = if taps { repertoire.taps(entry.tapped as usize, dice) } else { repertoire.play(dice) };
            let earlier = std::iter::successors(Some(entry.moment), |moment| Some(steps[*moment].from));
            // The player may be doomed by then, so some trials start a little earlier.
            let back = if !taps && below(4, dice) == 0 { below(8, dice) } else { 0 };
            let way = earlier.skip(back).take_while(|moment| *moment > 0).map(|moment| (moment, steps[moment].by));
            let mut way = Vec::from_iter(way);
            way.reverse();
            Trial { way, moves }
        };
        (0..count).map(trial).collect()
    }
}
