//! The screen for a game being played and for a recording being watched.
//!
//! It gives each event to the one part that it is for. Whatever that does to the [`Playhead`], every part then follows.

mod code;
mod controls;
mod drag;
mod hosting;
mod invite;
mod menu;
mod messages;
mod playing;
mod presenter;
mod progress;
mod scrubber;
mod test_maker;
mod tools;
mod trail;
mod watching;
mod why;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use self::controls::{Controls, shows_cursor};
use self::hosting::Hosting;
use self::menu::{Action, Menu, Question};
use self::messages::Messages;
use self::playing::Playing;
pub use self::presenter::Presenter;
use self::scrubber::SHORT_SEEK;
use self::tools::Tools;
use self::watching::Watching;
use super::context::{Context, ShellState};
use super::input_queue::actions_of;
use super::overlay::{Overlay, Sign, Target, Tone};
use super::playhead::{Mode, Playhead};
use super::timing::CYCLE;
use super::tool_keys::Tool;
use super::{Destination, KeyPress, LoadedGame, LoadedRecording, PlatformCommand, ShellCommand, ShellEvent, Start};
use crate::model::input::Input;
use crate::model::keys::Bindings;
use crate::model::manifest::Manifest;
use crate::model::sources::Sources;
use crate::model::summary::Summary;
use crate::simulation::{Replay, Timeline};

/// A game that runs for this long with no key pressed has been left, and lets the screen blank.
const AWAKE_AFTER_PRESS: Duration = Duration::from_secs(3 * 60 * 60);
/// The speed of slow motion.
const SLOW: f64 = 0.25;

/// A game or a recording, and all that lies over it.
pub struct GameScreen {
    playhead: Playhead,
    subject: Subject,
    controls: Controls,
    presenter: Presenter,
    messages: Messages,
    tools: Tools,
    menu: Option<Menu>,
}

enum Subject {
    Game(Box<Playing>),
    Recording(Watching),
}

impl Subject {
    fn playing_mut(&mut self) -> Option<&mut Playing> {
        if let Self::Game(playing) = self { Some(playing) } else { None }
    }

    fn hosting_mut(&mut self) -> Option<&mut Hosting> {
        self.playing_mut()?.hosting_mut()
    }
}

impl GameScreen {
    /// Starts a game.
    pub fn play(mut game: LoadedGame, context: &mut Context) -> Self {
        let timeline = Timeline::start(game.setup.clone(), context.monitor.clone(), game.recorder.take());
        let menu = game.same_game.take().map(|title| Menu::asking(Question::SameGame(title)));
        Self::of_game(game, None, timeline, menu, context)
    }

    /// Goes on, paused, with a game that was left as `summary` says, and that `timeline` has been brought back to.
    pub fn continued(mut game: LoadedGame, summary: Summary, mut timeline: Timeline, context: &mut Context) -> Self {
        timeline.listeners.record_to(game.recorder.take(), summary.cycles);
        let (sources, bindings) = (game.setup.sources.clone(), game.setup.bindings.clone());
        let menu = if game.start == Start::Offer { Menu::asking(Question::Continue) } else { Menu::default() };
        let mut screen = Self::of_game(game, Some(summary), timeline, Some(menu), context);
        screen.controls.queue.keep_players(screen.playhead.simulation().players());
        screen.act(Action::Rebind(bindings), context);
        screen.reload(&sources, context);
        screen
    }

    /// Starts playing a recording.
    pub fn watch(LoadedRecording { recording, from, back }: LoadedRecording, context: &mut Context) -> Self {
        Self::of_recording(Watching::new(Arc::new(recording), back, context), from, context)
    }

    fn of_recording(watching: Watching, from: u64, context: &mut Context) -> Self {
        let (replay, timeline) = Replay::start(watching.recording.clone(), context.monitor.clone());
        let mut screen = Self::new(Playhead::new(timeline, Some(replay)), Subject::Recording(watching));
        screen.follow(context);
        if from > 0 {
            screen.playhead.seek_to(from);
        }
        screen
    }

    fn of_game(
        mut game: LoadedGame,
        summary: Option<Summary>,
        timeline: Timeline,
        menu: Option<Menu>,
        context: &mut Context,
    ) -> Self {
        let recording_note = game.recording_note.take();
        let playing = Playing::new(game, summary, &timeline, context);
        let mut screen = Self { menu, ..Self::new(Playhead::new(timeline, None), Subject::Game(Box::new(playing))) };
        screen.messages.recording_note = recording_note;
        if screen.hosting().is_some() {
            screen.controls.queue.be_one_player(1);
            screen.playhead.timeline_in_place().show_only(Some(1));
            screen.act(Action::Rebind(screen.manifest().own_keys.clone()), context);
            screen.menu = screen.menu.filter(Menu::is_asking).or_else(|| Some(Menu::inviting()));
        }
        screen.follow(context);
        screen
    }

    fn new(playhead: Playhead, subject: Subject) -> Self {
        let (controls, presenter, messages, tools) = Default::default();
        Self { playhead, subject, controls, presenter, messages, tools, menu: None }
    }

    /// Answers an event.
    pub fn update(&mut self, event: ShellEvent, context: &mut Context) {
        match event {
            ShellEvent::Tick { frames } => self.tick(frames, context),
            ShellEvent::KeyDown(key) => self.key_down(key, context),
            ShellEvent::KeyUp(key) => {
                self.controls.queue.release(key);
                self.tools.scrubber.key_up(Some(key));
                if key == "mouse_left" {
                    self.tools.release(&mut self.playhead);
                }
            }
            ShellEvent::Tilt(key, travel) => self.controls.queue.tilt(key, travel),
            ShellEvent::PadGone(pad) => self.controls.queue.unplug(pad),
            ShellEvent::PointerMoved(pixel) => {
                self.tools.drag_to(pixel, &mut self.playhead, context);
                self.menu_event(&event, context);
            }
            ShellEvent::Pasted(text) => self.tools.paste(&text),
            ShellEvent::Focus(false) => self.release_all(),
            // The Esc that leaves a browser's fullscreen never reaches the page.
            ShellEvent::Fullscreen(false) if context.is_in_page() && self.playing().is_some() => {
                self.menu.get_or_insert_default();
            }
            ShellEvent::ScoresChanged(scores) => {
                if let Some(playing) = self.subject.playing_mut() {
                    playing.progress.note_other_scores(scores);
                }
            }
            ShellEvent::Dropped(path) if context.standalone.is_none() => {
                let over = self.playing().map(|playing| playing.choice.clone()).unwrap_or_default();
                match Action::Open(Destination::Path { path, over }, "Open what was dropped") {
                    action if self.playing().is_some_and(|playing| playing.progress.is_in_progress()) => {
                        self.menu = Some(Menu::asking(Question::Confirm(action)));
                    }
                    action => self.act(action, context),
                }
            }
            ShellEvent::FilesChanged(sources) => self.reload(&sources, context),
            ShellEvent::Net(event) => return self.subject.hosting_mut().map_or((), |it| it.hear(event, context)),
            _ => {}
        }
        self.follow(context);
    }

    /// When a tick next has work to do, unless that depends on an event.
    pub fn next_tick(&self, context: &Context) -> Option<Instant> {
        match self.is_running(context) {
            true => self.playhead.next_cycle().or(Some(context.now)),
            false => self.playhead.is_busy().then_some(context.now).or(self.tools.next_tick(context.now)),
        }
    }

    /// How the window and the sound should be.
    pub fn shell_state(&self, context: &Context) -> ShellState {
        let (playing, running) = (self.playing(), self.is_running(context));
        let has_mouse = running && !scrubber::is_in_use(&self.playhead) && !self.tools.inspector.open;
        let watched = playing.is_none_or(|playing| playing.progress.is_in_progress());
        let title = playing.map_or_else(|| self.manifest().title.clone(), |playing| playing.title(self.manifest()));
        ShellState {
            cursor: shows_cursor(self.playhead.simulation(), has_mouse, context),
            awake: running && watched && context.now - context.last_press < AWAKE_AFTER_PRESS,
            sound_paused: !running,
            typing: self.is_typing(),
            ..context.state_for(self.manifest(), &title, if playing.is_some() { "Flyers" } else { "Flyers replay" })
        }
    }

    /// Draws what lies over the game.
    pub fn draw(&self, overlay: &mut Overlay, context: &Context) {
        let Self { playhead, messages, tools, .. } = self;
        if let (Some(menu), Some(playing)) = (&self.menu, self.playing()) {
            return menu.draw(overlay, playing, playhead, context);
        }
        overlay.pointer = context.pointer.filter(|_| context.using_mouse);
        tools.draw_beneath(overlay, playhead, context);
        let trouble = if let Subject::Recording(watching) = &self.subject { Some(watching.trouble()) } else { None };
        tools.scrubber.draw(overlay, playhead, messages.has_errors(), trouble, context);
        messages.draw(overlay, playhead, self.playing().is_none(), context);
        if let Some(sign) =
            Sign::of(playhead, self.is_paused_by_blur(context), context).filter(|_| !messages.has_errors())
        {
            sign.draw(overlay, playhead.is_playing_back());
        }
        tools.draw_on_top(overlay, playhead, context);
    }

    /// Hands over what must outlive the screen.
    pub fn close(mut self, context: &mut Context) {
        context.send(ShellCommand::StopSounds);
        context.send(ShellCommand::PlayMusic(None));
        match self.subject {
            Subject::Recording(watching) => watching.close(context),
            Subject::Game(playing) => {
                self.messages.conclude(&self.playhead.report().errors, context);
                self.playhead.rest();
                playing.close(self.playhead.timeline(), context);
            }
        }
    }

    /// What the game says about itself.
    pub fn manifest(&self) -> &Manifest {
        self.playhead.simulation().manifest()
    }

    /// Whether `key` does something here: it is a tool's, the game's, or one for whatever lies over the game.
    #[cfg(any(test, not(desktop)))]
    pub fn has_use_for(&self, key: &KeyPress, context: &Context) -> bool {
        let bindings = &self.manifest().all_keys;
        let is_bound = |key: &str| actions_of(key, bindings).next().is_some();
        let has_tool = scrubber::is_in_use(&self.playhead) || self.tools.inspector.open;
        match (Tool::of(key, context, bindings), key.name) {
            (Some(tool), _) => tool.is_allowed(&self.playhead, context),
            _ if key.is_shortcut(context.ctrl_keys.iter().any(|it| is_bound(it))) => false,
            _ if self.tools.is_typing() || self.menu.as_ref().is_some_and(Menu::wants_any_key) => true,
            (_, "tab") if !self.is_in_front() => self.messages.has_several_errors(),
            (_, name) if name.starts_with("wheel") && !context.focused => false,
            (_, name) if is_bound(name) || name == "escape" || self.is_typing() && !key.text.is_empty() => true,
            (_, name) => {
                name != "tab" && (has_tool || !self.is_in_front() || self.playhead.is_playing_back() && name == "enter")
            }
        }
    }

    /// What a touch screen needs round the picture: the game's controls while it takes them, and a button for Esc.
    #[cfg(any(test, not(desktop)))]
    pub fn touch_buttons(&self) -> super::TouchButtons {
        let is_played = self.is_in_front() && !scrubber::is_in_use(&self.playhead) && !self.tools.is_typing();
        let controls = if is_played { self.playhead.simulation().touch_controls() } else { Default::default() };
        let escape = match (&self.subject, &self.menu) {
            _ if self.tools.is_typing() => Some("Close"),
            (Subject::Game(_), None) => Some("Menu"),
            (Subject::Game(_), Some(_)) => Some("Back"),
            (Subject::Recording(_), _) => self.playhead.is_live().then_some("Back"),
        };
        super::TouchButtons { escape, ..super::TouchButtons::of(&controls, self.manifest()) }
    }

    /// Whether a prompt or the game is taking typed text.
    fn is_typing(&self) -> bool {
        let is_played = self.is_in_front() && self.playhead.takes_keys();
        self.tools.is_typing() || is_played && self.playhead.simulation().reads_typing()
    }

    fn playing(&self) -> Option<&Playing> {
        if let Subject::Game(playing) = &self.subject { Some(playing) } else { None }
    }

    fn hosting(&self) -> Option<&Hosting> {
        self.playing()?.hosting()
    }

    /// Whether the loss of focus stops the game. It always stops a playback, which is there to be watched,
    /// and never a loop, which is there to be watched from an editor, or a game that others may be playing.
    fn is_paused_by_blur(&self, context: &Context) -> bool {
        let pauses = self.manifest().pause_on_blur || self.playhead.is_playing_back();
        !context.focused && self.playhead.takes_keys() && pauses && self.hosting().is_none()
    }

    /// Whether nothing lies over the game that stops it.
    fn is_in_front(&self) -> bool {
        self.menu.is_none() && !self.messages.has_errors()
    }

    fn is_running(&self, context: &Context) -> bool {
        let is_free = self.is_in_front() || self.hosting().is_some() && !self.messages.has_errors();
        self.playhead.is_running() && is_free && context.window.is_some() && !self.is_paused_by_blur(context)
    }

    /// Brings every part up to date with the playhead, and returns the names of the sounds that failed to load.
    fn follow(&mut self, context: &mut Context) -> Vec<String> {
        let mut moved = self.playhead.take_moved();
        if moved.jumped || self.playhead.is_busy() {
            self.messages.dismiss();
        }
        if moved.jumped {
            self.controls.discard(context.now);
        }
        if moved.caught_up {
            context.notices.add("the playback is over: you have the controls", Tone::Plain);
        }
        let running = self.is_running(context);
        let Self { playhead, messages, .. } = self;
        let bad_sounds = self.presenter.follow(&moved, playhead, running, context);
        self.tools.follow(&mut moved, playhead, context);
        match &mut self.subject {
            Subject::Recording(watching) => {
                watching.collect(moved.skipped_errors, playhead, messages, &mut self.tools.console, context);
            }
            Subject::Game(_) if playhead.is_busy() => {}
            Subject::Game(playing) => {
                let had_errors = messages.has_errors();
                messages.collect(playhead.report(), &mut self.tools.console, context);
                // A hosted game runs behind its menu, which must not hide why it has stopped.
                self.menu.take_if(|_| playing.hosting().is_some() && messages.has_errors() && !had_errors);
                playing.offer_keys(playhead.simulation().manifest(), context);
                playing.follow(playhead.timeline(), running && !messages.has_errors(), context);
            }
        }
        let running = self.is_running(context);
        self.controls.clock.set_running(running, context.now);
        if !running {
            self.playhead.rest();
        }
        if let Some(hosting) = self.subject.hosting_mut() {
            hosting.follow(&self.playhead, running, self.messages.has_errors(), context);
        }
        bad_sounds
    }

    /// The input for a cycle that runs now.
    fn take_input(&mut self, context: &Context) -> Input {
        let input = self.controls.take(self.playhead.simulation(), context);
        match self.subject.hosting_mut() {
            Some(hosting) => hosting.gather(input, &self.playhead, context),
            None => input,
        }
    }

    fn tick(&mut self, frames: u64, context: &mut Context) {
        self.tools.inspector.count_frames(frames, context.now);
        self.tools.before_cycle(&mut self.playhead, context);
        if self.playhead.is_busy() {
            self.playhead.work();
        } else if self.is_running(context) && self.playhead.is_cycle_due(context.now) {
            if self.playhead.takes_keys() && !self.playhead.is_playing_back() {
                controls::tell_device(&mut self.playhead, context);
                self.subject.playing_mut().into_iter().for_each(|it| it.tell_other_scores(&mut self.playhead));
            }
            let input = self.take_input(context);
            self.playhead.cycle(input);
        }
        self.follow(context);
        self.tools.after_cycle(&mut self.playhead, context);
    }

    /// Puts saved files to work. That lifts the pause for an error, and starts a playback that waited for a fix.
    fn reload(&mut self, sources: &Sources, context: &mut Context) {
        self.messages.conclude(&self.playhead.report().errors, context);
        self.tools.trail.keep_ghost();
        let mut files = self.playhead.reload(sources);
        let bad_sounds = self.follow(context);
        files.retain(|file| !bad_sounds.contains(file));
        messages::report_reload(files, sources, self.playhead.simulation().sources(), context);
        if matches!(self.playhead.mode(), Mode::Rewound) && !self.messages.has_errors() {
            self.playhead.set_running(true);
        }
        // The editor has the focus, so the game is paused. One cycle shows the change, or the mistake in it.
        if self.is_paused_by_blur(context) && self.playhead.is_running() && self.is_in_front() {
            let input = self.take_input(context);
            self.playhead.cycle(input);
        }
    }

    /// Gives `key` to the first part that takes it.
    fn key_down(&mut self, key: KeyPress, context: &mut Context) {
        // A recording takes no keys, so its game's bindings switch off no chord.
        let bindings = if self.playhead.is_live() { &self.manifest().all_keys } else { &Bindings::new() };
        if let Some(tool) = Tool::of(&key, context, bindings) {
            // Holding the key keeps stepping, but not past an error.
            if !key.repeat || tool == Tool::Step && !self.messages.has_errors() {
                self.use_tool(tool, context);
            }
            return;
        } else if self.menu.is_some() {
            return match (key.name == "mouse_left").then(|| self.pointed_at(context)).flatten() {
                Some(Target::Key(name)) => self.key_down(KeyPress::button(name), context),
                _ => self.menu_event(&ShellEvent::KeyDown(key), context),
            };
        } else if self.messages.is_still_playing(&key, context.now)
            || key.name == "mouse_left" && self.press_mouse(context)
            || self.turn_wheel(&key, context)
        {
            return;
        }
        let Self { playhead, messages, tools, .. } = self;
        let can_look_back = Tool::Freeze.is_allowed(playhead, context);
        let has_timeline =
            scrubber::is_in_use(playhead) || messages.has_errors() && key.name == "comma" && can_look_back;
        let asks_why = key.name == "w" && !key.repeat && can_look_back;
        if tools.is_typing() {
            tools.type_key(&key, playhead, context);
        } else if tools.code.key_down(&key, messages.has_errors(), playhead, context) {
        } else if let Some(id) = messages.flyer_at_fault().filter(|_| asks_why) {
            tools.ask_who_added(id, playhead);
        } else if asks_why && tools.why.ask_past_line(playhead) || messages.key_down(&key, playhead.takes_keys()) {
        } else if has_timeline && tools.scrubber.key_down(&key, playhead, context) {
            if key.name == "t" {
                messages.dismiss();
            }
        } else if !key.repeat {
            self.game_key(&key, context);
        }
    }

    /// Answers a key that no tool wants.
    fn game_key(&mut self, key: &KeyPress, context: &mut Context) {
        let manifest = self.controls.manifest(self.playhead.simulation(), context);
        let is_bound = actions_of(key.name, &manifest.all_keys).next().is_some();
        let listens = self.playhead.takes_keys() && !self.playhead.is_busy() && self.is_in_front();
        match &mut self.subject {
            // A page has nothing but its recording to go back to.
            Subject::Recording(watching) if context.is_in_page() && key.name == "escape" && self.playhead.is_live() => {
                return *self = Self::of_recording(watching.clone(), watching.last_watched, context);
            }
            Subject::Recording(watching) if watching.leaves(key, self.playhead.is_live(), context) => return,
            Subject::Game(_) if matches!(key.name, "escape" | "pad_start") => return self.menu = Some(Menu::default()),
            Subject::Game(playing) if listens && is_bound => playing.progress.note_press(self.playhead.timeline()),
            _ => {}
        }
        // A key that the game does not bind, such as Alt on the way to an editor, takes nothing over.
        if listens && is_bound && self.playhead.is_playing_back() {
            self.playhead.take_over();
        }
        if listens && !self.playhead.is_playing_back() {
            self.controls.press(key, context.now);
            is_bound.then(|| self.messages.note_play(key.name, context.now));
        }
    }

    /// Gives a press of the mouse's button to whichever tool lies under it, and says whether one did.
    fn press_mouse(&mut self, context: &mut Context) -> bool {
        let target = self.pointed_at(context);
        let Some(Target::Key(name)) = target else { return self.tools.press(target, &mut self.playhead, context) };
        // A prompt would take the key as typing.
        (!name.starts_with('f')).then(|| self.tools.stop_typing());
        self.key_down(KeyPress::button(name), context);
        true
    }

    /// Gives a notch of the wheel to the code panel if the mouse is over that, and says whether it did.
    fn turn_wheel(&mut self, key: &KeyPress, context: &Context) -> bool {
        let may_scroll = key.name.starts_with("wheel") && self.tools.inspector.open;
        may_scroll && matches!(self.pointed_at(context), Some(Target::Code(_))) && self.tools.code.scroll(key)
    }

    fn pointed_at(&self, context: &Context) -> Option<Target> {
        let mut overlay = context.overlay()?;
        self.draw(&mut overlay, context);
        overlay.target_at(context.pointer?)
    }

    /// Lets go of every key and button, since their releases will go elsewhere.
    fn release_all(&mut self) {
        self.controls.queue.release_all();
        self.tools.release(&mut self.playhead);
    }

    fn use_tool(&mut self, tool: Tool, context: &mut Context) {
        let (is_recording, playhead) = (self.playing().is_none(), &mut self.playhead);
        if !tool.is_allowed_or_says(playhead, context) {
            return;
        }
        // Whoever had stopped the game is about to edit it, and would miss the moment if a rewind played at once.
        let was_stopped = playhead.is_frozen() || self.messages.has_errors();
        self.menu.take_if(|_| tool.alters_play());
        match tool {
            Tool::Inspector => self.tools.inspector.toggle(playhead.simulation()),
            Tool::Mute | Tool::Fullscreen => context.use_window_tool(tool),
            Tool::Slow => playhead.speed = if playhead.speed == 1.0 { SLOW } else { 1.0 },
            Tool::Freeze => playhead.set_running(playhead.is_frozen()),
            Tool::Console => {
                self.tools.console.open ^= true;
                self.release_all();
            }
            Tool::Step if !playhead.is_live() => playhead.freeze_at(playhead.destination() + 1),
            Tool::Step => {
                self.messages.dismiss();
                self.controls.clock.set_running(false, context.now);
                self.controls.clock.add(CYCLE);
                let input = self.take_input(context);
                self.playhead.step(input);
            }
            Tool::Rewind if !playhead.takes_keys() => playhead.seek_by(-SHORT_SEEK),
            Tool::Rewind => {
                if !playhead.rewind(SHORT_SEEK.unsigned_abs(), was_stopped) {
                    context.notices.add("there is nothing to rewind: this coin has just begun", Tone::Plain);
                }
            }
            Tool::Restart if is_recording => playhead.seek_to(0),
            Tool::Restart => self.act(Action::Restart, context),
            Tool::Test if is_recording && context.is_in_page() => {}
            Tool::Test if is_recording => {
                context.notices.add("a test is made while playing, not from a replay", Tone::Plain)
            }
            Tool::Test if context.is_in_page() => self.act(Action::SaveRecording, context),
            Tool::Test => {
                self.tools.test_maker.begin(self.tools.why.picked_field(), playhead, context);
                self.release_all();
            }
            Tool::Gif | Tool::Screenshot if is_recording => {}
            Tool::Gif => self.presenter.save_gif(context),
            Tool::Screenshot => Presenter::save_screenshot(context),
        }
    }

    fn menu_event(&mut self, event: &ShellEvent, context: &mut Context) {
        if let (Some(menu), Subject::Game(playing)) = (&mut self.menu, &self.subject)
            && let Some(action) = menu.update(event, playing, &self.playhead, context)
        {
            self.act(action, context);
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        self.menu.take_if(|_| action.closes_menu());
        match (action, self.subject.playing_mut()) {
            (Action::Open(destination, _), _) => context.send(PlatformCommand::Open(destination)),
            (Action::Quit, _) => context.send(PlatformCommand::Quit),
            (Action::ResetPlayers, _) => self.controls.queue.reset_players(),
            (action, Some(playing)) => playing.act(action, &mut self.playhead, context),
            (_, None) => {}
        }
    }
}
