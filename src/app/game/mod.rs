//! The screen for a game being played and for a recording being watched.
//!
//! This file runs the cycles. Each mode, and each thing that can happen to a game, has a file beside it.

mod asking;
mod drawing;
mod editing;
mod keys;
mod looping;
mod menu;
mod mode;
mod mouse;
mod playhead;
mod progress;
mod rewind;
mod scripts;
mod seeking;
mod timeline;
mod watching;

use std::sync::Arc;
use std::time::{Duration, Instant};

use self::asking::Explanation;
use self::looping::Repeat;
use self::menu::Exit;
use self::mode::Mode;
use self::mouse::Drag;
use self::playhead::Playhead;
use self::progress::Progress;
use self::rewind::Playback;
use self::timeline::Scrubber;
use self::watching::Watching;
use super::console::Console;
use super::context::{Context, ShellState};
use super::gif_buffer::GifBuffer;
use super::input_queue::InputQueue;
use super::inspector::Inspector;
use super::overlay::Tone;
use super::timing::{Pacer, Stopwatch};
use super::{Destination, GameChoice, LoadedGame, LoadedRecording, ShellCommand, ShellEvent};
use crate::model::input::Edit;
use crate::model::keys::is_mouse;
use crate::model::manifest::Manifest;
use crate::model::sources::Sources;
use crate::model::text::{printable, shortened};
use crate::raster::View;

/// A game that runs for this long with no key pressed has been left, and lets the screen blank.
const AWAKE_AFTER_PRESS: Duration = Duration::from_secs(3 * 60 * 60);

/// Taking the store copies it, so it is looked at only once in this many cycles.
const STORE_CYCLES: u64 = 12;

/// A game or a recording, and the tools that work on it.
pub struct GameScreen {
    playhead: Playhead,
    mode: Mode,
    /// As a multiple of the game's own.
    speed: f64,
    /// What was opened, for a live game.
    choice: GameChoice,
    /// The name of the game beneath all the mods, for a live game.
    name: String,
    /// What follows the game's title, such as ` + comet`.
    mods: String,
    recording_note: Option<String>,
    /// Some while a recording is being watched.
    watching: Option<Watching>,
    /// Some while input that a rewind undid lies ahead.
    playback: Option<Playback>,
    /// Some while a stretch plays round and round.
    repeat: Option<Repeat>,
    scrubber: Scrubber,
    /// The answer to the last why.
    explanation: Option<Explanation>,
    console: Console,
    drag: Option<Drag>,
    /// What that drag has come to since the last tick.
    dragged: Option<Edit>,
    progress: Progress,
    input: InputQueue,
    stopwatch: Stopwatch,
    pacer: Pacer,
    inspector: Inspector,
    gif: GifBuffer,
    /// How many times errors had happened when that was last shown.
    error_count: u64,
    /// The files that the sounds were last decoded from.
    sound_sources: Sources,
}

impl GameScreen {
    /// Starts a game.
    pub fn play(game: LoadedGame, context: &mut Context) -> Self {
        let progress = Progress::new(&game.setup.store);
        let mut screen = Self::new(Playhead::live(game.setup, context.monitor.clone(), game.recorder));
        screen.mods = game.mod_names.iter().map(|name| format!(" + {name}")).collect();
        (screen.choice, screen.recording_note) = (game.choice, game.recording_note);
        (screen.name, screen.progress) = (game.name, progress);
        if let Some(daily) = &screen.choice.daily {
            context.notices.add(&format!("the daily game of {}", daily.date), Tone::Plain);
        }
        screen.note_first_coin();
        screen.offer_keys(context);
        screen.send_icon(context);
        screen.after_jump(context);
        screen
    }

    /// Starts playing a recording.
    pub fn watch(LoadedRecording { recording, from, back }: LoadedRecording, context: &mut Context) -> Self {
        let watching = Watching::new(&recording, back, context);
        let mut screen = Self::new(Playhead::recorded(Arc::new(recording), context.monitor.clone()));
        screen.watching = Some(watching);
        screen.after_jump(context);
        if from > 0 {
            screen.seek_to(from);
        }
        screen
    }

    fn new(playhead: Playhead) -> Self {
        Self {
            playhead,
            mode: Mode::Running,
            speed: 1.0,
            choice: GameChoice::default(),
            name: String::new(),
            mods: String::new(),
            recording_note: None,
            watching: None,
            playback: None,
            repeat: None,
            scrubber: Scrubber::default(),
            explanation: None,
            console: Console::default(),
            drag: None,
            dragged: None,
            progress: Progress::default(),
            input: InputQueue::default(),
            stopwatch: Stopwatch::default(),
            pacer: Pacer::default(),
            inspector: Inspector::default(),
            gif: GifBuffer::default(),
            error_count: 0,
            sound_sources: Sources::default(),
        }
    }

    /// Answers an event.
    pub fn update(&mut self, event: ShellEvent, context: &mut Context) {
        match event {
            ShellEvent::Tick { frames } => {
                self.inspector.count_frames(frames, context.now);
                self.tick(context);
            }
            ShellEvent::KeyDown(key) => self.key_down(key, context),
            ShellEvent::Tilt(key, travel) => self.input.tilt(key, travel),
            ShellEvent::Dropped(path) if context.standalone.is_none() => {
                let destination = Destination::Path { path, over: self.choice.clone() };
                self.ask_to_exit(Exit::Open(destination, "Open what was dropped"), context);
            }
            ShellEvent::KeyUp(key) => self.key_up(key, context),
            ShellEvent::PointerMoved(pixel) => self.pointer_moved(pixel, context),
            ShellEvent::Focus(false) => {
                self.release_mouse(context);
                self.release_keys();
            }
            ShellEvent::FilesChanged(sources) => self.reload(sources, context),
            _ => {}
        }
        self.note_playback();
        self.follow_with_track();
        self.check_ranking(context);
        self.sync_clocks(context);
    }

    /// When a tick next has work to do, unless that depends on an event.
    pub fn next_tick(&self, context: &Context) -> Option<Instant> {
        let busy = self.is_running(context) || matches!(self.mode, Mode::Seeking(_) | Mode::Asking(_));
        let busy = busy || self.dragged.is_some() || self.is_tracing();
        self.pacer.next().or(busy.then_some(context.now)).or(self.scrubber.held.map(|held| held.due))
    }

    /// How the window and the sound should be.
    pub fn shell_state(&self, context: &Context) -> ShellState {
        let (manifest, running) = (self.manifest(), self.is_running(context));
        let name = printable(&shortened(&self.title(), 100)).replace(['\n', '\t'], " ");
        let program = if self.watching.is_some() { "Flyers replay" } else { "Flyers" };
        let watched = self.watching.is_some() || self.is_in_progress();
        ShellState {
            title: match name.to_lowercase().as_str() {
                _ if context.standalone.is_some() => name,
                "" | "flyers" => program.into(),
                _ => format!("{name} - {program}"),
            },
            size: [manifest.space.width as f32, manifest.space.height as f32],
            cursor: self.shows_cursor(context),
            awake: running && watched && context.now - context.last_press < AWAKE_AFTER_PRESS,
            sound_paused: !running,
        }
    }

    /// Hands over what must outlive the screen.
    pub fn close(mut self, context: &mut Context) {
        context.send(ShellCommand::StopSounds);
        context.send(ShellCommand::PlayMusic(None));
        match &self.watching {
            Some(watching) => watching.close(context),
            None => {
                self.log_repeats(context);
                self.playhead.flush_recording();
                self.save_store(context);
                self.save_summary(context);
            }
        }
    }

    /// What the game says about itself.
    pub fn manifest(&self) -> &Manifest {
        self.playhead.simulation().manifest()
    }

    /// The game's title and its mods. One that gives no title goes by its folder's name.
    fn title(&self) -> String {
        let title = &self.manifest().title;
        format!("{}{}", if *title == Manifest::default().title { &self.name } else { title }, self.mods)
    }

    /// The cursor hides while keys are used, unless the game takes the mouse too, and wherever the game hides it.
    fn shows_cursor(&self, context: &Context) -> bool {
        let has_mouse = self.is_running(context) && !self.has_timeline() && !self.inspector.open;
        let over_view = self.pointer(context).is_some_and(|(_, inside)| inside);
        let hidden_by_game = has_mouse && over_view && !self.playhead.simulation().shows_cursor();
        !hidden_by_game && (context.using_mouse || self.manifest().keys.values().flatten().any(|key| is_mouse(key)))
    }

    /// The whole pixel of the view that is nearest to the mouse, and whether the mouse is over the view.
    fn pointer(&self, context: &Context) -> Option<([i16; 2], bool)> {
        let size = self.playhead.simulation().display().size;
        let at = View::fit(size, context.window?).to_game(context.pointer?);
        let nearest = [0, 1].map(|axis| at[axis].clamp(0.0, size[axis]));
        Some((nearest.map(|part| part.round() as i16), nearest == at))
    }

    /// Whether the loss of focus stops the game. It always stops a playback, which is there to be watched,
    /// and never a loop, which is there to be watched from an editor.
    fn is_paused_by_blur(&self, context: &Context) -> bool {
        !context.focused
            && self.playhead.is_live()
            && self.repeat.is_none()
            && (self.manifest().pause_on_blur || self.playback.is_some())
    }

    fn is_running(&self, context: &Context) -> bool {
        let stopped = context.window.is_none() || self.is_paused_by_blur(context) || self.has_ended();
        matches!(self.mode, Mode::Running) && !stopped
    }

    /// Starts or stops the game's time, to agree with the mode.
    fn sync_clocks(&mut self, context: &mut Context) {
        let running = self.is_running(context);
        self.stopwatch.set_running(running, context.now);
        if !running {
            self.pacer.rest();
            // No later cycle may come to have the store saved.
            self.save_store(context);
        }
    }

    fn tick(&mut self, context: &mut Context) {
        self.sync_clocks(context);
        self.follow_held_key(context.now);
        self.apply_drag(context);
        self.continue_asking(context);
        if matches!(self.mode, Mode::Seeking(_)) {
            self.continue_seek(context);
        } else if self.is_running(context) && self.pacer.take(context.now, self.speed) {
            self.cycle(context);
        }
        self.follow_trail();
    }

    /// Runs one cycle, and shows and plays it.
    fn cycle(&mut self, context: &mut Context) {
        self.go_round(context);
        if let Some((at, inside)) = self.pointer(context) {
            self.input.point(at, inside);
        }
        let bindings = &self.playhead.simulation().manifest().keys;
        let input = self.input.take(self.stopwatch.read(context.now), bindings);
        if !self.playhead.step(input, self.repeat.is_some() || self.is_frozen()) {
            return;
        }
        if self.watching.is_some() {
            self.load_sounds(context);
        }
        let simulation = self.playhead.simulation_mut();
        context.send(ShellCommand::PlayCues(simulation.cues().to_vec()));
        context.send(ShellCommand::PlayMusic(simulation.music()));
        context.picture.advance(simulation.display(), simulation.manifest().effects);
        self.inspector.observe(simulation);
        // In a loop, the trail needs the room that the profile takes.
        self.inspector.profile.take_if(|_| self.repeat.is_some());
        self.gif.add(context.picture.game());
        if self.playback.take_if(|_| !self.playhead.is_playing_back()).is_some() {
            context.notices.add("the playback is over: you have the controls", Tone::Plain);
        }
        self.collect_output(context);
        if self.watching.is_none() && self.progress.cycles < self.playhead.session().recorded_cycles() {
            self.progress.cycles = self.playhead.session().recorded_cycles();
            self.follow_coin(context);
            if self.progress.cycles % STORE_CYCLES == 1 {
                self.save_store(context);
            }
        }
    }

    /// Shows a game that does not follow from what was on screen.
    fn after_jump(&mut self, context: &mut Context) {
        self.input.discard(self.stopwatch.read(context.now));
        let simulation = self.playhead.simulation_mut();
        context.send(ShellCommand::StopSounds);
        context.picture.cut_to(simulation.display(), simulation.manifest().effects);
        self.inspector.attach(simulation);
        self.redraw(context);
        self.collect_output(context);
        self.load_sounds(context);
    }

    fn restart(&mut self, context: &mut Context) {
        if self.choice.daily.is_some() {
            return context.send(ShellCommand::Open(Destination::Game(self.choice.clone())));
        }
        self.settle(context);
        self.end_loop();
        self.playhead.restart();
        (self.mode, self.playback) = (Mode::Running, None);
        self.follow_coin(context);
        self.after_jump(context);
    }
}
