//! What the screen does only for a game that is being played: it has its store and its summary kept.

use super::hosting::Hosting;
use super::menu::Action;
use super::progress::Progress;
use crate::app::context::Context;
use crate::app::overlay::{Tone, mods_in_brief};
use crate::app::playhead::Playhead;
use crate::app::{Destination, GameChoice, LoadedGame, PlatformCommand, ShellCommand, Start};
use crate::model::CYCLES_PER_SECOND;
use crate::model::keys::Bindings;
use crate::model::manifest::Manifest;
use crate::model::summary::{Standing, Summary};
use crate::simulation::{Event, Timeline};

/// Taking the store copies it, so while the game runs it is looked at only once in this many cycles.
const STORE_CYCLES: u64 = 12;
/// A summary that has only grown longer is kept after this many cycles.
const SUMMARY_CYCLES: u64 = 10 * CYCLES_PER_SECOND;

/// The game that was opened, and what the shell has been given of it.
pub struct Playing {
    /// What was opened.
    pub choice: GameChoice,
    /// The name that its keys are saved under.
    pub keys_name: String,
    /// Whether its recording is kept, so that it can be continued.
    pub is_kept: bool,
    /// Where each game begins and ends.
    pub progress: Progress,
    /// Some if others can join it.
    hosting: Option<Hosting>,
    /// The name of its folder, and those of its mods.
    name: String,
    mod_names: Vec<String>,
    /// The store's digest when it was last saved, and the cycle at which it was last looked at.
    saved_digest: u64,
    store_seen: u64,
    saved_summary: Option<Summary>,
    offered_keys: Bindings,
    /// Whether the player has been told that this game enters no high score.
    told_unranked: bool,
}

impl Playing {
    /// Begins with the game where `timeline` stands. One that is being continued has the `summary` that it was left with.
    pub fn new(game: LoadedGame, summary: Option<Summary>, timeline: &Timeline, context: &mut Context) -> Self {
        let LoadedGame { choice, name, keys_name, mod_names, setup, is_kept, hosted, .. } = game;
        let hosting = hosted.map(|(invitation, recording)| Hosting::new(invitation, recording, timeline, &keys_name));
        let daily = choice.daily.as_ref().map(|daily| daily.date.clone());
        daily.iter().for_each(|date| context.notices.add(&format!("the daily game of {date}"), Tone::Plain));
        let (progress, saved_digest) = if let Some(summary) = summary {
            let store = timeline.store().to_store();
            let progress = Progress::new(summary, timeline, &store);
            context.send(ShellCommand::AdoptStore(store));
            (progress, timeline.store().digest)
        } else {
            let mut progress = Progress::new(Summary { daily, ..Summary::default() }, timeline, &setup.store);
            progress.note_coin(timeline);
            (progress, 0)
        };
        let (store_seen, saved_summary, offered_keys, told_unranked) = Default::default();
        Self {
            choice,
            keys_name,
            is_kept,
            progress,
            hosting,
            name,
            mod_names,
            saved_digest,
            store_seen,
            saved_summary,
            offered_keys,
            told_unranked,
        }
    }

    /// The game's title and its mods, in brief. One that gives no title goes by its folder's name.
    pub fn title(&self, manifest: &Manifest) -> String {
        let title = if manifest.title == Manifest::default().title { &self.name } else { &manifest.title };
        if self.mod_names.is_empty() { title.clone() } else { format!("{title} + {}", mods_in_brief(&self.mod_names)) }
    }

    /// Has whatever is new kept. Unless the game is `running`, no later cycle may come to have that done.
    pub fn follow(&mut self, timeline: &Timeline, running: bool, context: &mut Context) {
        let (cycles, simulation) = (timeline.listeners.cycles(), timeline.simulation());
        // A score belongs to the game before any coin that has gone in with it.
        let is_new_coin = simulation.coin().frame == simulation.frame();
        if !running
            || is_new_coin
            || cycles >= self.store_seen + STORE_CYCLES
            || self.progress.is_store_rewound(timeline)
        {
            self.store_seen = cycles;
            self.save_store(timeline, context);
        }
        if self.progress.follow(timeline) && self.choice.daily.is_some() {
            // Each attempt at the daily game starts from the day's seed, which only a new simulation does.
            self.progress.summary.games.pop_if(|game| game.from == cycles);
            self.replace_with(self.choice.clone(), Start::Afresh, context);
        }
        let Summary { games, standing, .. } = &self.progress.summary;
        if self.saved_summary.as_ref().is_none_or(|saved| {
            (saved.standing, saved.games.len()) != (*standing, games.len()) || cycles >= saved.cycles + SUMMARY_CYCLES
        }) {
            self.save_summary(timeline, context);
        }
        if !timeline.is_in_past() {
            let unranked = !simulation.is_ranked() && self.progress.is_in_progress();
            if !std::mem::replace(&mut self.told_unranked, unranked) && unranked {
                context.notices.add("this game no longer counts for a high score", Tone::Caution);
            }
        }
    }

    /// Has the game's actions listed in the settings file, if they are new.
    pub fn offer_keys(&mut self, manifest: &Manifest, context: &mut Context) {
        // A game.lua that failed to load has no actions, and every binding would be called a mistake.
        let defaults = || manifest.player_keys.iter().chain(&manifest.default_keys);
        if !defaults().all(|(name, keys)| self.offered_keys.get(name) == Some(keys)) {
            self.offered_keys = defaults().map(|(name, keys)| (name.clone(), keys.clone())).collect();
            let names = manifest.all_keys.keys().chain(manifest.renamed.keys()).cloned().collect();
            context.send(ShellCommand::OfferKeys(self.offered_keys.clone(), names));
        }
    }

    /// Its guests' side of things, if it is hosted. A page hosts nothing, and so is built without the code for that.
    pub fn hosting(&self) -> Option<&Hosting> {
        self.hosting.as_ref().filter(|_| cfg!(desktop))
    }

    /// That side, to change.
    pub fn hosting_mut(&mut self) -> Option<&mut Hosting> {
        self.hosting.as_mut().filter(|_| cfg!(desktop))
    }

    /// Does what the player has chosen, if that is about this game.
    pub fn act(&mut self, action: Action, playhead: &mut Playhead, context: &mut Context) {
        let choice = self.choice.clone();
        match action {
            Action::Rebind(own) if self.hosting().is_some() => {
                playhead.rebind(Hosting::with_guests_keys(own, playhead.simulation().manifest()));
            }
            Action::Rebind(own) => playhead.rebind(own),
            Action::Host(action) => self.hosting_mut().into_iter().for_each(|hosting| action.apply(hosting)),
            Action::SaveRecording => {
                playhead.rest();
                context.send(ShellCommand::SaveRecording);
            }
            Action::ShareSave(shares) => {
                context.send(ShellCommand::ShareSave(shares));
                shares.then(|| self.replace_with(choice, Start::Offer, context));
            }
            Action::NewGame => self.replace_with(choice, Start::Afresh, context),
            // The daily game has a seed and a save of its own, so both of these need a new simulation.
            Action::Restart if choice.daily.is_some() => self.replace_with(choice, Start::Afresh, context),
            Action::Title if choice.daily.is_some() => {
                self.replace_with(GameChoice { daily: None, ..choice }, Start::Afresh, context);
            }
            Action::Restart => playhead.insert_coin(Event::Restart),
            Action::Title => playhead.insert_coin(Event::Title),
            Action::Resume | Action::ResetPlayers | Action::Open(..) | Action::Quit => {}
        }
    }

    /// Gives the game any high scores that another copy of it has saved.
    pub fn tell_other_scores(&mut self, playhead: &mut Playhead) {
        if let Some(scores) = self.progress.take_other_scores(playhead.timeline()) {
            playhead.tell(Event::Scores(scores.into()));
        }
    }

    /// Ends the game for good, and has `choice` opened.
    fn replace_with(&mut self, choice: GameChoice, start: Start, context: &mut Context) {
        self.progress.summary.standing = Standing::Over;
        context.send(PlatformCommand::Open(Destination::Game(choice, start)));
    }

    /// Hands over what must outlive the screen.
    pub fn close(mut self, timeline: &Timeline, context: &mut Context) {
        self.hosting_mut().into_iter().for_each(|hosting| hosting.close(context));
        self.save_store(timeline, context);
        self.save_summary(timeline, context);
    }

    fn save_store(&mut self, timeline: &Timeline, context: &mut Context) {
        let store = timeline.store();
        let is_new = std::mem::replace(&mut self.saved_digest, store.digest) != store.digest;
        if is_new || self.progress.is_store_rewound(timeline) {
            let store = store.to_store();
            self.progress.read_store(&store, timeline);
            is_new.then(|| context.send(ShellCommand::SaveStore(store)));
        }
    }

    fn save_summary(&mut self, timeline: &Timeline, context: &mut Context) {
        let summary = Summary { title: self.title(timeline.simulation().manifest()), ..self.progress.summary.clone() };
        context.send(ShellCommand::SaveSummary(self.saved_summary.insert(summary).clone()));
    }
}
