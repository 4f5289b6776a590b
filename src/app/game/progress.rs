//! Follows where each game begins and ends, knowing only its coins, its keys and the scores that it stores.
//!
//! Where there are several coins, the first is the title screen, and a game begins with any other, unless that carries
//! data from a game in progress, as the next level does. A game that is played on the first coin begins with its keys.
//! A game ends when a score is stored.

use crate::model::data::Store;
use crate::model::scores;
use crate::model::summary::{PlayedGame, Standing, Summary};
use crate::simulation::Timeline;

/// So many presses on a title screen, or after a score, mean that a game is being played there.
const PRESSES_OF_A_GAME: u32 = 12;
/// Another copy's tables are taken only up to this size, which one entry of a recording can hold.
const SHARED_SCORES_SIZE: usize = 32 << 10;

/// What is known of the games in one recording.
pub struct Progress {
    /// They, and how the last one stands.
    pub summary: Summary,
    /// The frame at which the running coin went in.
    coin_frame: u64,
    /// The frame at which the last game ended with a score.
    scored_at: Option<u64>,
    /// How often the game's keys have been pressed while no game was in progress.
    presses: u32,
    /// How many rewinds there had been when it last looked.
    rewinds: u64,
    /// The scores as they were last seen in the store.
    scores: Store,
    /// Its tables as they were when another copy of the game saved, and the tables in that save.
    other_scores: Option<[Store; 2]>,
}

impl Progress {
    /// Goes on from `summary` with the game where `timeline` stands.
    pub fn new(summary: Summary, timeline: &Timeline, store: &Store) -> Self {
        let (coin_frame, rewinds) = (timeline.simulation().coin().frame, timeline.listeners.rewinds());
        Self {
            summary,
            coin_frame,
            scored_at: None,
            presses: 0,
            rewinds,
            scores: scores::only(store),
            other_scores: None,
        }
    }

    /// Whether a game has begun and not ended.
    pub fn is_in_progress(&self) -> bool {
        self.summary.standing == Standing::InProgress
    }

    /// Notes how far `timeline` has come, and says whether a coin has gone in that is the start of a game.
    pub fn follow(&mut self, timeline: &Timeline) -> bool {
        self.summary.cycles = timeline.listeners.cycles();
        if self.is_in_progress() {
            self.summary.games.last_mut().into_iter().for_each(|game| game.to = self.summary.cycles);
        }
        let (frame, coin) = (timeline.simulation().frame(), timeline.simulation().coin());
        if timeline.is_in_past() {
            return false;
        } else if std::mem::replace(&mut self.coin_frame, coin.frame) != coin.frame {
            return self.note_coin(timeline);
        } else if self.scored_at.is_some_and(|scored_at| frame < scored_at) {
            self.begin(timeline);
        }
        false
    }

    /// Notes the coin that is running as a new one, and says whether it is the start of a game.
    pub fn note_coin(&mut self, timeline: &Timeline) -> bool {
        let (coin, manifest) = (timeline.simulation().coin(), timeline.simulation().manifest());
        let is_first = coin.name == manifest.start.as_deref();
        (self.presses, self.scored_at) = (0, None);
        if is_first && manifest.has_title_screen() {
            self.summary.standing = Standing::Over;
            return false;
        } else if coin.has_data && self.is_in_progress() {
            return false;
        } else if is_first && !coin.has_data {
            self.summary.standing = Standing::Untouched;
        } else {
            self.begin(timeline);
        }
        true
    }

    /// Notes that one of the game's keys has been pressed.
    pub fn note_press(&mut self, timeline: &Timeline) {
        let simulation = timeline.simulation();
        if !self.is_in_progress() && simulation.coin().name == simulation.manifest().start.as_deref() {
            self.presses += 1;
            if self.summary.standing == Standing::Untouched || self.presses >= PRESSES_OF_A_GAME {
                self.begin(timeline);
            }
        }
    }

    /// Whether there has been a rewind since the store was last read, which has taken it back.
    pub fn is_store_rewound(&self, timeline: &Timeline) -> bool {
        self.rewinds != timeline.listeners.rewinds()
    }

    /// Looks for new scores in `store`.
    pub fn read_store(&mut self, store: &Store, timeline: &Timeline) {
        let (old, was_rewound) =
            (std::mem::replace(&mut self.scores, scores::only(store)), self.is_store_rewound(timeline));
        self.rewinds = timeline.listeners.rewinds();
        let mut found: Vec<(i64, Option<String>)> = Vec::new();
        for (key, table) in store.iter().filter(|(key, _)| scores::is_table(key)) {
            found.extend(scores::gained(old.get(key), Some(table)).into_iter().map(|it| (it, Some(key.clone()))));
        }
        let last =
            store.get(scores::LAST_SCORE).filter(|last| !was_rewound && old.get(scores::LAST_SCORE) != Some(last));
        if let Some(last) = last.and_then(scores::score_of).filter(|last| found.iter().all(|(score, _)| score != last))
        {
            found.push((last, None));
        }
        found.into_iter().for_each(|(score, table)| self.end(score, table, timeline));
    }

    /// Notes the `tables` that the save has, now that another copy of the game has written it.
    pub fn note_other_scores(&mut self, tables: Store) {
        self.other_scores = Some([scores::tables(&self.scores), tables]);
    }

    /// Those tables, if the game is to have them in place of its own. It is not if it has since changed its own.
    pub fn take_other_scores(&mut self, timeline: &Timeline) -> Option<Store> {
        let [known, other] = self.other_scores.take()?;
        let fits = other.iter().map(|(key, table)| key.len() + table.size()).sum::<usize>() <= SHARED_SCORES_SIZE;
        (fits && other != known && scores::tables(&timeline.store().to_store()) == known).then(|| {
            // They are no scores of this game.
            self.scores.extend(other.clone());
            other
        })
    }

    fn begin(&mut self, timeline: &Timeline) {
        let (simulation, now) = (timeline.simulation(), timeline.listeners.cycles());
        let mode = simulation
            .coin()
            .name
            .filter(|name| Some(*name) != simulation.manifest().start.as_deref())
            .map(String::from);
        // A game that a key begins has been running since its coin, or since the game before it.
        let coin = now.saturating_sub(simulation.frame() - simulation.coin().frame);
        let from = self.summary.games.last().map_or(coin, |last| last.to.max(coin));
        self.summary.games.push(PlayedGame { mode, from, to: now, score: None, table: None });
        (self.summary.standing, self.presses, self.scored_at) = (Standing::InProgress, 0, None);
    }

    fn end(&mut self, score: i64, table: Option<String>, timeline: &Timeline) {
        if self.summary.standing == Standing::Untouched || self.summary.games.is_empty() {
            self.begin(timeline);
        }
        let games = &mut self.summary.games;
        let Some(last) = games.last().cloned() else { return };
        // A score may reach its table only after its initials. Any other second score is another player's.
        games.pop_if(|last| last.score.is_none() || last.score == Some(score) && last.table.is_none());
        games.push(PlayedGame { score: Some(score), table, to: timeline.listeners.cycles(), ..last });
        (self.summary.standing, self.presses) = (Standing::Over, 0);
        self.scored_at = Some(*timeline.frames().end());
    }
}
