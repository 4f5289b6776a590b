//! The threads that play trials, each with a game of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Scope};
use std::time::Instant;

use super::archive::Trial;
use super::player::{Outcome, Player};
use super::{Effort, Quest, Watch};

/// Lua's own calls nest on the thread's stack.
const STACK: usize = 32 << 20;

/// Trials, each with whether a thread has taken it.
type Round = Arc<Vec<(Trial, AtomicBool)>>;
/// The outcomes of one thread, each with the place of its trial in the round.
type Share = Vec<(usize, Option<Outcome>)>;

/// The threads. They end when this is dropped.
pub struct Crew(Vec<(Sender<Round>, Receiver<Share>)>);

impl Crew {
    /// Starts the threads, which share the memory for snapshots equally.
    pub fn start<'a>(
        scope: &'a Scope<'a, '_>,
        quest: &'a Quest,
        effort: &Effort,
        deadline: Option<Instant>,
        watch: Watch,
    ) -> std::io::Result<Self> {
        let memory = effort.memory / effort.threads;
        let start = |_| {
            let ((send_round, rounds), (send_share, shares)) = (mpsc::channel::<Round>(), mpsc::channel());
            let work = move || {
                let (monitor, _watchdog) = watch();
                let mut player = Player::new(quest, memory, monitor);
                rounds.into_iter().for_each(|round| _ = send_share.send(take_share(&mut player, &round, deadline)));
            };
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work).map(|_| (send_round, shares))
        };
        (0..effort.threads).map(start).collect::<Result<_, _>>().map(Self)
    }

    /// Plays `trials`, and hands them to `take` in order, up to the first that the deadline cut short. Says whether
    /// `take` has had them all and wants more.
    pub fn play(&self, trials: Vec<Trial>, mut take: impl FnMut(&Trial, Outcome) -> bool) -> bool {
        let round: Round = Arc::new(trials.into_iter().map(|trial| (trial, AtomicBool::new(false))).collect());
        self.0.iter().for_each(|(rounds, _)| _ = rounds.send(round.clone()));
        let mut outcomes: Share =
            self.0.iter().flat_map(|(_, shares)| shares.recv().expect("a thread ends only with the crew")).collect();
        outcomes.sort_by_key(|(place, _)| *place);
        outcomes.into_iter().all(|(place, outcome)| outcome.is_some_and(|outcome| take(&round[place].0, outcome)))
    }
}

/// Plays trials until none is left, beginning with those that it has a snapshot near.
fn take_share(player: &mut Player, round: &Round, deadline: Option<Instant>) -> Share {
    let mut places = Vec::from_iter(0..round.len());
    places.sort_by_cached_key(|place| player.distance(&round[*place].0));
    let free = places.into_iter().filter(|place| !round[*place].1.swap(true, Relaxed));
    free.map(|place| (place, player.attempt(&round[place].0, deadline))).collect()
}
