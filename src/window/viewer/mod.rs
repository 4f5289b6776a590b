//! `flyers replay` in a window. It reads no settings or saves, and writes no file.

mod transport;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use self::transport::Transport;
use super::Look;
use super::desk::Desk;
use super::overlay::{ErrorPanel, Sheet, Timeline, Tone, draw_inspector, minutes};
use super::stage::{SLICE, Show};
use super::timing::Pacer;
use crate::console;
use crate::desktop::{Event, Key, Link, Request};
use crate::disk::settings::Settings;
use crate::model::sources::Sources;
use crate::simulation::{CallMonitor, Recording, Replay, Watchdog};

/// More marks than this would fill the timeline, and a recording could make any number.
const MOST_MARKS: usize = 500;

/// A recording being watched.
pub struct Viewer {
    desk: Desk,
    recording: Arc<Recording>,
    monitor: Arc<CallMonitor>,
    /// At the transport's position, except during a seek.
    replay: Replay,
    transport: Transport,
    pacer: Pacer,
    errors: ErrorPanel,
    /// The cycles at which new errors were met.
    error_cycles: BTreeSet<u64>,
    /// The furthest cycle reached. Up to there, the terminal has already heard everything.
    furthest: Option<u64>,
    divergence: Option<u64>,
    /// What the sounds were last decoded from.
    sources: Sources,
    /// Where the seek under way began running from, once it has taken long enough to show.
    slow_seek: Option<u64>,
    scrubbing: bool,
    bar_hidden: bool,
    _watchdog: Watchdog,
}

impl Viewer {
    /// Starts playing `recording`, and asks for its window.
    pub fn start(recording: Recording, look: Look, link: &Link) -> Self {
        let (recording, monitor) = (Arc::new(recording), Arc::new(CallMonitor::default()));
        let watchdog = Watchdog::start(monitor.clone(), |error| {
            console::complain(&error);
            std::process::exit(1);
        });
        let mut viewer = Self {
            desk: Desk::new(link, Settings::default(), look),
            replay: Replay::new(recording.clone(), monitor.clone()),
            transport: Transport::new(recording.cycles()),
            recording,
            monitor,
            pacer: Pacer::default(),
            errors: ErrorPanel::default(),
            error_cycles: BTreeSet::new(),
            furthest: None,
            divergence: None,
            sources: Sources::default(),
            slow_seek: None,
            scrubbing: false,
            bar_hidden: false,
            _watchdog: watchdog,
        };
        if viewer.recording.cut_short() {
            let message = format!("this recording was cut short; it plays up to {}", minutes(viewer.transport.length));
            viewer.desk.notices.add(&message, Tone::Caution);
        }
        viewer.collect_news(true);
        viewer.arrive();
        viewer
    }

    fn press(&mut self, Key { name, repeat, .. }: Key) {
        match name {
            "escape" | "pad_east" if !repeat && self.slow_seek.is_some() => self.arrive(),
            "escape" if !repeat => self.desk.closing = true,
            "enter" | "space" | "pad_south" if !repeat && self.errors.is_open() => self.errors.close(),
            "tab" => self.errors.leaf(true),
            "h" if !repeat => self.bar_hidden = !self.bar_hidden,
            "f1" if !repeat => self.desk.inspector.toggle(self.replay.simulation_mut()),
            "f8" if !repeat => self.desk.settings.mute ^= true,
            "f11" if !repeat => self.desk.settings.fullscreen ^= true,
            _ => self.transport.press(name, repeat),
        }
        self.desk.apply_settings();
    }

    /// Runs one cycle, and says whether there was one.
    fn step(&mut self, watched: bool) -> bool {
        let stepped = self.replay.step();
        if !stepped {
            self.transport.length = self.replay.position();
        }
        self.collect_news(watched);
        stepped
    }

    /// Errors stop the replay only in a cycle that is `watched`. One that a seek passes just leaves its mark.
    fn collect_news(&mut self, watched: bool) {
        let position = self.replay.position();
        let first_visit = self.furthest.is_none_or(|furthest| position > furthest);
        self.furthest = self.furthest.max(Some(position));
        let simulation = self.replay.simulation_mut();
        let printed = simulation.take_printed();
        if watched {
            printed.into_iter().for_each(console::say);
        }
        simulation.take_warnings();
        for error in simulation.errors_mut().take_new() {
            if first_visit {
                console::complain(&error);
            }
            if self.error_cycles.len() < MOST_MARKS {
                self.error_cycles.insert(position);
            }
            if watched {
                self.errors.add(error);
            }
        }
        if let (None, Some(cycle)) = (self.divergence, self.replay.divergence()) {
            self.divergence = Some(cycle);
            self.desk.notices.add(&divergence_at(cycle), Tone::Bad);
        }
    }

    /// Works towards `target` for a moment. A game cannot run backwards, so the past is reached from the start.
    fn seek(&mut self, target: u64) {
        let deadline = Instant::now() + SLICE;
        self.errors.close();
        if target < self.replay.position() {
            self.replay = Replay::new(self.recording.clone(), self.monitor.clone());
            self.slow_seek = self.slow_seek.map(|_| 0);
            self.collect_news(false);
        }
        let from = self.replay.position();
        while self.replay.position() < target && self.step(self.replay.position() + 1 == target) {
            if Instant::now() >= deadline && self.replay.position() < target {
                self.slow_seek.get_or_insert(from);
                return;
            }
        }
        self.arrive();
    }

    /// Ends a seek wherever it has got to.
    fn arrive(&mut self) {
        (self.transport.target, self.slow_seek) = (None, None);
        self.catch_up();
        self.desk.cut_to(self.replay.simulation_mut());
    }

    fn catch_up(&mut self) {
        self.transport.position = self.replay.position();
        let simulation = self.replay.simulation();
        self.desk.dress(simulation.manifest(), "", " replay");
        if !share_files(&self.sources, simulation.sources()) {
            self.sources = simulation.sources().clone();
            for mistake in self.desk.bank.update(&self.sources) {
                self.desk.announce(&mistake.to_string(), Tone::Caution);
            }
        }
    }

    fn is_playing(&self) -> bool {
        let Transport { paused, target, .. } = self.transport;
        !paused && target.is_none() && !self.transport.has_ended() && !self.errors.is_open()
    }
}

impl Show for Viewer {
    fn desk(&mut self) -> &mut Desk {
        &mut self.desk
    }

    fn hear(&mut self, event: Event, _: Instant) {
        let Some(window) = self.desk.window else { return };
        match event {
            Event::Down(key) => self.press(key),
            Event::Click(pixel) => {
                let (share, on_track) = Timeline::share_at(window, pixel);
                self.scrubbing = on_track && !self.bar_hidden;
                match self.scrubbing {
                    true => self.transport.seek_to_share(share),
                    false => self.desk.inspect_at(self.replay.simulation_mut(), pixel),
                }
            }
            Event::Drag(pixel) if self.scrubbing => self.transport.seek_to_share(Timeline::share_at(window, pixel).0),
            _ => {}
        }
    }

    fn work(&mut self, now: Instant) -> Option<Instant> {
        if let Some(target) = self.transport.target {
            self.seek(target);
        } else if self.is_playing() && self.pacer.take(now, self.transport.speed()) && self.step(true) {
            self.catch_up();
            self.desk.follow(self.replay.simulation_mut());
        }
        let playing = self.is_playing();
        self.desk.speaker().inspect(|speaker| speaker.set_paused(!playing));
        if !playing {
            self.pacer.rest();
        }
        self.pacer.next().or((playing || self.transport.target.is_some()).then_some(now))
    }

    fn draw(&self, sheet: &mut Sheet) {
        draw_inspector(sheet, &self.desk.inspector, self.desk.scene());
        let (position, target) = (self.replay.position(), self.transport.target);
        let state = match (self.slow_seek, target) {
            (Some(from), Some(to)) => {
                format!("SEEKING {}%, Esc stops", position.saturating_sub(from) * 100 / to.saturating_sub(from).max(1))
            }
            _ if self.errors.is_open() => "PAUSED".into(),
            _ => self.transport.state(),
        };
        let (errors, divergence, cut_short) = (&self.error_cycles, self.divergence, self.recording.cut_short());
        let length = self.transport.length;
        if !self.bar_hidden || self.slow_seek.is_some() {
            Timeline { state, position, length, target, errors, divergence, cut_short }.draw(sheet);
        }
        let note = format!("in cycle {} of the recording", self.transport.position);
        self.errors.draw(sheet, self.replay.simulation().errors(), &note, &[("Enter", "go on")]);
    }

    fn finish(self) {
        if let Some(cycle) = self.divergence {
            self.desk.post.ask(Request::Fail(divergence_at(cycle)));
        }
    }
}

fn divergence_at(cycle: u64) -> String {
    format!("the replay diverges: cycle {cycle} is the first checked cycle that differs")
}

/// Whether both hold the very same files, which is far quicker to tell than whether their bytes are equal.
fn share_files(old: &Sources, new: &Sources) -> bool {
    let addresses = |sources: &Sources| -> Vec<_> {
        let contents = sources.folders.iter().flat_map(|folder| folder.files.values());
        contents.map(|content| content.as_ref().ok().map(|bytes| bytes.as_ptr())).collect()
    };
    addresses(old) == addresses(new)
}
