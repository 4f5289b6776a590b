//! Follows where each game begins and ends, knowing only its coins and the scores that it stores.
//!
//! The first coin of `game.lua` is the title screen. A game begins with any other coin, unless that carries data from
//! a game in progress, as the next level does. It ends when a score is stored.

use super::GameScreen;
use super::mode::Mode;
use crate::app::context::Context;
use crate::app::overlay::Tone;
use crate::app::{Destination, ShellCommand};
use crate::model::data::{Data, Store};
use crate::model::scores::{self, Finish, Summary};

/// What is known of the games played since the screen opened.
#[derive(Default)]
pub struct Progress {
    /// How many cycles the recording holds.
    pub cycles: u64,
    /// The frame at which the running coin went in.
    coin_frame: u64,
    on_title: bool,
    /// The cycle of the recording at which the latest game began.
    began: u64,
    /// Whether that game has stored its score.
    over: bool,
    /// Whether one of the game's keys has been pressed since it began or ended.
    pub played: bool,
    /// Whether the player has been told that it enters no high score.
    told_unranked: bool,
    /// The high scores and the last score, as they were last seen in the store.
    table: Vec<i64>,
    last_score: Option<Data>,
    finishes: Vec<Finish>,
}

impl Progress {
    /// Begins with the store that the game was loaded with.
    pub fn new(store: &Store) -> Self {
        let table = scores::table(store).iter().map(|row| row.score).collect();
        Self { table, last_score: store.get(scores::LAST_SCORE).cloned(), ..Self::default() }
    }

    /// Looks for new scores in `store`, and says whether there were any.
    fn read(&mut self, store: &Store) -> bool {
        let old = std::mem::take(self);
        let Self { table, last_score, .. } = Self::new(store);
        let mut placed = table.clone();
        for score in &old.table {
            placed.iter().position(|new| new == score).map(|index| placed.remove(index));
        }
        let last = last_score.as_ref().filter(|_| last_score != old.last_score).and_then(scores::score_of);
        let unplaced = last.filter(|score| !placed.contains(score));
        *self = Self { table, last_score, ..old };
        let scores = placed.iter().map(|score| (*score, true)).chain(unplaced.map(|score| (score, false)));
        let count = self.finishes.len();
        self.finishes.extend(scores.map(|(score, placed)| Finish { score, placed, from: self.began, to: self.cycles }));
        self.finishes.len() > count
    }
}

impl GameScreen {
    /// Whether leaving now would throw away a game.
    pub(super) fn is_in_progress(&self) -> bool {
        let Progress { on_title, over, played, .. } = self.progress;
        // A game with one coin has no title screen to tell apart, and plays again without a new coin.
        self.watching.is_none() && if self.manifest().coins.len() > 1 { !on_title && !over } else { played }
    }

    /// Has the store saved, if the game may have changed it, and with it any score that is new.
    pub(super) fn save_store(&mut self, context: &mut Context) {
        let Some(store) = self.playhead.take_store() else { return };
        let scored = self.progress.read(&store);
        context.send(ShellCommand::SaveStore(store));
        if scored {
            (self.progress.over, self.progress.played) = (true, false);
            self.save_summary(context);
        }
    }

    /// Has the list of recent games told what the recording holds.
    pub(super) fn save_summary(&self, context: &mut Context) {
        let Progress { cycles, ref finishes, .. } = self.progress;
        let daily = self.choice.daily.as_ref().map(|daily| daily.date.clone());
        let summary = Summary { title: self.title(), daily, cycles, finishes: finishes.clone() };
        context.send(ShellCommand::SaveSummary(summary));
    }

    /// Takes note of the coin that the screen opened with.
    pub(super) fn note_first_coin(&mut self) {
        let coin = self.playhead.simulation().coin();
        self.progress.on_title = self.choice.daily.is_none() && coin.name == self.manifest().start.as_deref();
    }

    /// Takes note of a new coin, if one has gone in.
    pub(super) fn follow_coin(&mut self, context: &mut Context) {
        let coin = self.playhead.simulation().coin();
        if std::mem::replace(&mut self.progress.coin_frame, coin.frame) == coin.frame {
            return;
        }
        let has_data = coin.has_data;
        let is_title = coin.name == self.manifest().start.as_deref() && self.manifest().coins.len() > 1;
        self.save_store(context);
        let was_title = std::mem::replace(&mut self.progress.on_title, is_title);
        if is_title || has_data && !was_title && !self.progress.over {
            return;
        }
        let progress = &mut self.progress;
        (progress.began, progress.over, progress.played) = (progress.cycles, false, false);
        if self.choice.daily.is_some() {
            // Each attempt at the daily game starts from the day's seed, which only a new simulation does.
            context.send(ShellCommand::Open(Destination::Game(self.choice.clone())));
        }
    }

    /// Keeps a game that is frozen, stepped or slowed out of the high scores, and says so once for each game.
    pub(super) fn check_ranking(&mut self, context: &mut Context) {
        if self.playhead.session().is_in_past() {
            return;
        }
        let altered = self.speed != 1.0 || matches!(self.mode.base(), Mode::Frozen);
        if altered && self.playhead.simulation().is_ranked() {
            self.playhead.unrank();
        }
        let unranked = !self.playhead.simulation().is_ranked() && self.is_in_progress();
        if unranked && !self.progress.told_unranked {
            context.notices.add("this game no longer counts for a high score", Tone::Caution);
        }
        self.progress.told_unranked = unranked;
    }
}
