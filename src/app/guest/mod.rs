//! The screen for a game that another machine hosts.

mod menu;
mod told;

use std::time::{Duration, Instant};

use self::menu::{Action, GuestMenu};
use self::told::Told;
use super::context::{Context, ShellState};
use super::game::{Controls, Presenter, shows_cursor};
use super::overlay::{Overlay, Sign, Tone};
use super::playhead::SLICE;
use super::timing::Pacer;
use super::tool_keys::Tool;
use super::{Destination, HomePage, KeyPress, PlatformCommand, ShellCommand, ShellEvent};
use crate::model::CYCLES_PER_SECOND;
use crate::model::display::DisplayList;
use crate::model::manifest::Manifest;
use crate::model::summary::Summary;
use crate::net::{Effort, Guest, GuestNews, Pace, Shown, Stage, Status};
use crate::simulation::{Simulation, Timeline};

/// The part of a frame that going back and predicting may take.
const PREDICTING: Duration = Duration::from_millis(7);
/// The length of the recording is noted after this many cycles.
const SUMMARY_CYCLES: u64 = 10 * CYCLES_PER_SECOND;

/// A guest's view of an online game.
pub struct GuestScreen {
    guest: Guest,
    controls: Controls,
    presenter: Presenter,
    pacer: Pacer,
    menu: Option<GuestMenu>,
    /// The name that the game's keys are saved under.
    keys_name: String,
    told: Told,
    /// The cycle that is on the screen.
    frame: u64,
    /// The length of the recording, when that was last noted.
    summed_up: u64,
}

impl GuestScreen {
    /// Begins to connect.
    pub fn new(context: &mut Context) -> Self {
        context.picture.cut_to(&DisplayList::new([1.0; 2]), false);
        let mut controls = Controls { own_keys: Some(Default::default()), ..Controls::default() };
        let (presenter, pacer, menu, keys_name, told, frame, summed_up) = Default::default();
        controls.queue.be_one_player(1);
        controls.clock.set_running(true, context.now);
        let guest = Guest::new(rand::random(), context.monitor.clone());
        Self { guest, controls, presenter, pacer, menu, keys_name, told, frame, summed_up }
    }

    /// Answers an event.
    pub fn update(&mut self, event: ShellEvent, context: &mut Context) {
        match event {
            ShellEvent::Tick { .. } => self.tick(context),
            ShellEvent::Net(event) => self.guest.hear(event, context.milliseconds()),
            ShellEvent::KeysLoaded(keys) => self.controls.own_keys = Some(keys),
            ShellEvent::KeyDown(key) => self.key_down(key, context),
            ShellEvent::KeyUp(key) => self.controls.queue.release(key),
            ShellEvent::Tilt(key, travel) => self.controls.queue.tilt(key, travel),
            ShellEvent::PadGone(pad) => self.controls.queue.unplug(pad),
            ShellEvent::PointerMoved(_) => self.menu_event(&event, context),
            ShellEvent::Focus(false) => self.controls.queue.release_all(),
            _ => {}
        }
        self.follow(context);
    }

    /// When a tick next has work to do.
    pub fn next_tick(&self, context: &Context) -> Option<Instant> {
        match self.guest.stage() {
            Stage::Ended(_) => None,
            Stage::Replaying(_) | Stage::CatchingUp => Some(context.now),
            _ => self.pacer.next().or(Some(context.now)),
        }
    }

    /// How the window and the sound should be.
    pub fn shell_state(&self, context: &Context) -> ShellState {
        let none = Manifest::default();
        let manifest = self.simulation().map_or(&none, Simulation::manifest);
        let is_moving = matches!(self.status(), Some(Status { pace: Pace::Live | Pace::Steered, .. }));
        ShellState {
            cursor: self.simulation().is_none_or(|it| shows_cursor(it, self.menu.is_none(), context)),
            awake: is_moving,
            sound_paused: !is_moving,
            typing: self.menu.is_none() && self.simulation().is_some_and(Simulation::reads_typing),
            ..context.state_for(manifest, &manifest.title, "Flyers")
        }
    }

    /// Draws what lies over the game.
    pub fn draw(&self, overlay: &mut Overlay, context: &Context) {
        if let Some(menu) = &self.menu {
            return menu.draw(overlay, self.manifest(context).as_ref(), context);
        }
        let (words, note, progress) = match self.guest.stage() {
            Stage::Connecting => ("CONNECTING", "to the host", None),
            Stage::Reconnecting => ("CUT OFF", "trying to come back", None),
            Stage::Receiving(share) => ("JOINING", "receiving the game", Some(share)),
            Stage::Replaying(share) => ("JOINING", "playing the game so far", Some(share)),
            Stage::CatchingUp => ("CATCHING UP", "with the host", None),
            Stage::Following { status, .. } => match status.pace {
                Pace::Paused => ("PAUSED", "by the host", None),
                Pace::Failed => ("PAUSED", "while the host mends a script", None),
                Pace::Steered => ("FOLLOWING", "the host's rewind or slow motion", None),
                Pace::Live if status.is_waiting => ("WATCHING", "until a place is free", None),
                Pace::Live => return,
            },
            Stage::Ended(_) => return,
        };
        Sign::Online { words, note, progress }.draw(overlay, false);
    }

    /// Leaves the game, and hands over what must outlive the screen.
    pub fn close(mut self, context: &mut Context) {
        self.guest.leave();
        self.pass_on(context);
        self.sum_up(context);
        context.send(ShellCommand::StopSounds);
        context.send(ShellCommand::PlayMusic(None));
    }

    /// Whether `key` does something here, and so is not left to the browser.
    #[cfg(any(test, not(desktop)))]
    pub fn has_use_for(&self, key: &KeyPress, context: &Context) -> bool {
        let bindings = self.manifest(context).unwrap_or_default().keys;
        let is_bound = |key: &str| super::input_queue::actions_of(key, &bindings).next().is_some();
        match Tool::of(key, context, &bindings) {
            Some(tool) => !tool.alters_play() && tool != Tool::Inspector,
            None if key.is_shortcut(context.ctrl_keys.iter().any(|it| is_bound(it))) => false,
            None if self.menu.is_some() || self.shell_state(context).typing => key.name != "tab",
            None => is_bound(key.name) || key.name == "escape",
        }
    }

    /// What a touch screen needs round the picture: the game's controls while this guest plays, and a button for Esc.
    #[cfg(any(test, not(desktop)))]
    pub fn touch_buttons(&self) -> super::TouchButtons {
        let played = self
            .simulation()
            .filter(|_| self.menu.is_none() && self.status().is_some_and(|status| status.player.is_some()));
        let buttons = played.map(|it| super::TouchButtons::of(&it.touch_controls(), it.manifest()));
        let escape = self.menu.as_ref().map_or(Some("Menu"), |menu| (!menu.is_after_end()).then_some("Back"));
        super::TouchButtons { escape, ..buttons.unwrap_or_default() }
    }

    fn simulation(&self) -> Option<&Simulation> {
        self.guest.timeline.as_ref().map(Timeline::simulation)
    }

    /// What the game says about itself, with this player's keys in place of the host's.
    fn manifest(&self, context: &Context) -> Option<Manifest> {
        self.simulation().map(|simulation| self.controls.manifest(simulation, context).into_owned())
    }

    fn status(&self) -> Option<Status> {
        if let Stage::Following { status, .. } = self.guest.stage() { Some(status) } else { None }
    }

    fn tick(&mut self, context: &mut Context) {
        let is_behind = matches!(self.guest.stage(), Stage::Replaying(_) | Stage::CatchingUp);
        if !self.pacer.take(context.now, 1.0) && !is_behind {
            return;
        }
        let timeline = self.guest.timeline.as_ref();
        let input = timeline.map(|timeline| self.controls.take(timeline.simulation(), context)).unwrap_or_default();
        let cycles = timeline.map_or(0, |timeline| timeline.snapshots().predictable_in(PREDICTING.as_secs_f64()));
        let deadline = Some(Instant::now() + if is_behind { 2 * SLICE } else { SLICE });
        let is_hurried = !is_behind && self.pacer.next().is_some_and(|due| due <= context.now);
        let effort = Effort { cycles, deadline, is_hurried };
        if let Some(shown) = self.guest.tick(input, effort, context.milliseconds()) {
            self.show(shown, context);
        }
    }

    fn show(&mut self, Shown { frame, display, cues, music }: Shown, context: &mut Context) {
        let Some(simulation) = self.guest.timeline.as_ref().map(Timeline::simulation) else { return };
        self.presenter.load(simulation, context);
        let (before, effects) = (std::mem::replace(&mut self.frame, frame), simulation.manifest().effects);
        if !(before..before + CYCLES_PER_SECOND).contains(&frame) {
            context.picture.cut_to(&display, effects);
        }
        if frame != before || **context.picture.game() != display || cues.iter().any(|cue| !cue.sustain) {
            self.presenter.present(&display, cues, music, effects, context);
        }
    }

    /// Passes on what the guest has for the platform and for the player.
    fn follow(&mut self, context: &mut Context) {
        self.pass_on(context);
        match self.guest.stage() {
            Stage::Ended(reason) if !self.menu.as_ref().is_some_and(GuestMenu::is_after_end) => {
                context.log(&reason);
                self.menu = Some(GuestMenu::after_end(reason));
                self.sum_up(context);
            }
            Stage::Following { status, delay } => {
                let Some(timeline) = &mut self.guest.timeline else { return };
                // One who watches sees every view.
                timeline.show_only(status.player);
                self.told.follow(status.player, delay, timeline, context);
                if timeline.listeners.cycles() >= self.summed_up + SUMMARY_CYCLES {
                    self.sum_up(context);
                }
            }
            _ => {}
        }
    }

    fn pass_on(&mut self, context: &mut Context) {
        self.guest.commands.drain(..).for_each(|command| context.send(PlatformCommand::Net(command)));
        for news in std::mem::take(&mut self.guest.news) {
            match news {
                GuestNews::Joined { so_far, recorder, keys_name } => {
                    context.send(ShellCommand::KeepJoinedGame { so_far, recorder, keys_name: keys_name.clone() });
                    self.keys_name = keys_name;
                    self.told.note_joining();
                    self.sum_up(context);
                }
                GuestNews::Differed(cycle) => {
                    let message = format!("this game differs from the host's after cycle {cycle}, so it joins afresh");
                    context.announce(&message, Tone::Bad);
                    self.sum_up(context);
                    // The next recording takes the place of this one, and a page keeps only one.
                    context.is_in_page().then(|| context.send(ShellCommand::SaveRecording));
                }
            }
        }
        let Some(report) = self.guest.timeline.as_mut().map(|timeline| &mut timeline.listeners.report) else { return };
        report.take_printed().into_iter().for_each(|line| context.send(PlatformCommand::Print(line)));
        report.errors.take_new().into_iter().for_each(|error| context.log(error));
    }

    /// Has the recording listed among the replays.
    fn sum_up(&mut self, context: &mut Context) {
        let Some(timeline) = &self.guest.timeline else { return };
        let (title, cycles) =
            (format!("{} (online)", timeline.simulation().manifest().title), timeline.listeners.cycles());
        self.summed_up = cycles;
        context.send(ShellCommand::SaveSummary(Summary { title, cycles, ..Summary::default() }));
    }

    fn key_down(&mut self, key: KeyPress, context: &mut Context) {
        let bindings = self.manifest(context).unwrap_or_default().keys;
        match Tool::of(&key, context, &bindings) {
            Some(_) if key.repeat => {}
            Some(tool @ (Tool::Mute | Tool::Fullscreen)) => context.use_window_tool(tool),
            Some(Tool::Gif) => self.presenter.save_gif(context),
            Some(Tool::Screenshot) => Presenter::save_screenshot(context),
            Some(_) => context.notices.replace("tools", "only the host has the tools", Tone::Plain),
            None if self.menu.is_some() => self.menu_event(&ShellEvent::KeyDown(key), context),
            None if key.repeat => {}
            None if matches!(key.name, "escape" | "pad_start") => self.menu = Some(GuestMenu::default()),
            None => self.controls.press(&key, context.now),
        }
    }

    fn menu_event(&mut self, event: &ShellEvent, context: &mut Context) {
        let manifest = self.manifest(context);
        let Some(menu) = &mut self.menu else { return };
        match menu.update(event, manifest.as_ref(), &self.keys_name, context) {
            None => {}
            Some(Action::Resume) => self.menu = None,
            Some(Action::Rebind(keys)) => self.controls.own_keys = Some(keys),
            Some(Action::JoinAgain) => *self = Self::new(context),
            Some(Action::SaveRecording) => {
                self.guest.timeline.iter_mut().for_each(Timeline::flush);
                context.send(ShellCommand::SaveRecording);
            }
            Some(Action::Home) => context.send(PlatformCommand::Open(Destination::Home(HomePage::Games))),
            Some(Action::Quit) => context.send(PlatformCommand::Quit),
        }
    }
}
