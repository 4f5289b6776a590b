//! Who gets each key: a tool, the mode in front, or the game. Only one does.

use super::GameScreen;
use super::mode::Mode;
use crate::app::context::Context;
use crate::app::input_queue::actions_of;
use crate::app::overlay::{Tone, kind_at};
use crate::app::timing::CYCLE;
use crate::app::tools::Tool;
use crate::app::{Capture, KeyPress, ShellCommand, ShellEvent};
use crate::model::display::Point;
use crate::model::keys::Bindings;

/// The speed of slow motion.
const SLOW: f64 = 0.25;

impl GameScreen {
    pub(super) fn key_down(&mut self, key: KeyPress, context: &mut Context) {
        // A recording takes no keys, so its game's bindings switch off no chord.
        let bindings = if self.watching.is_some() { &Bindings::new() } else { &self.manifest().keys };
        if let Some(tool) = Tool::of(&key, context, bindings) {
            // Holding the key keeps stepping, but not past an error.
            if !key.repeat || tool == Tool::Step && !self.mode.has_errors() {
                self.use_tool(tool, context);
            }
            return;
        }
        let confirms = matches!(key.name, "enter" | "num_enter" | "pad_south");
        match &mut self.mode {
            Mode::Menu { .. } => self.menu_event(&ShellEvent::KeyDown(key), context),
            Mode::Failed { panel, .. } if matches!(key.name, "tab" | "pad_right" | "pad_left") => {
                panel.show_next(key.name != "pad_left");
            }
            Mode::Failed { .. } if confirms && !key.repeat => self.mode.close_errors(),
            _ if self.watching.is_some() => self.watching_key(&key, context),
            _ if key.repeat => {}
            _ if matches!(key.name, "escape" | "pad_start") => self.open_menu(context),
            _ if key.name == "mouse_left" && self.inspector.open => self.inspect(context),
            Mode::Failed { .. } | Mode::Seeking(_) => {}
            Mode::Rewound if confirms => self.start_playback(),
            Mode::Running | Mode::Frozen | Mode::Rewound => self.game_key(&key, context),
        }
    }

    pub(super) fn key_up(&mut self, key: &'static str) {
        self.input.release(key);
        if key == "mouse_left" {
            self.stop_scrubbing();
        }
    }

    /// Lets go of every key, since their releases will go to another window.
    pub(super) fn release_keys(&mut self) {
        self.input.release_all();
        self.stop_scrubbing();
    }

    pub(super) fn pointer_moved(&mut self, pixel: Point, context: &mut Context) {
        self.scrub(pixel, context);
        if matches!(self.mode, Mode::Menu { .. }) {
            self.menu_event(&ShellEvent::PointerMoved(pixel), context);
        }
    }

    /// Whether the game and the program let `tool` be used.
    pub(super) fn allows(&self, tool: Tool, context: &Context) -> bool {
        let for_makers = tool.alters_play() || tool == Tool::Inspector;
        (context.has_tools() || !for_makers)
            && (self.manifest().tool_keys || !tool.alters_play() || self.watching.is_some())
    }

    /// Passes a click to the inspector, if that is open.
    pub(super) fn inspect(&mut self, context: &Context) {
        let (Some(window), Some(pixel), true) = (context.window, context.pointer, self.inspector.open) else { return };
        let simulation = self.playhead.simulation_mut();
        match kind_at(window, &self.inspector, pixel) {
            Some(kind) => self.inspector.click_kind(simulation, &kind),
            None => self.inspector.click(simulation, window, pixel),
        }
    }

    fn game_key(&mut self, key: &KeyPress, context: &Context) {
        let is_bound = actions_of(key.name, &self.manifest().keys).next().is_some();
        if self.playback.is_some() {
            // A key that the game does not bind, such as Alt on the way to an editor, takes nothing over.
            if !is_bound {
                return;
            }
            self.playhead.take_over();
            self.start_playback();
            self.playback = None;
        }
        self.progress.played |= is_bound;
        self.input.press(key.name, key.typed(), self.stopwatch.read(context.now));
    }

    fn use_tool(&mut self, tool: Tool, context: &mut Context) {
        if !self.allows(tool, context) {
            return if context.has_tools() {
                context.notices.add("this game switches off F2 to F6; Esc opens the menu", Tone::Plain)
            };
        } else if tool.alters_play() {
            self.mode.close_menu();
        }
        match tool {
            Tool::Inspector => self.inspector.toggle(self.playhead.simulation_mut()),
            Tool::Mute | Tool::Fullscreen => context.use_window_tool(tool),
            Tool::Slow => self.speed = if self.speed == 1.0 { SLOW } else { 1.0 },
            _ if self.watching.is_some() => self.watching_tool(tool),
            Tool::Freeze => match self.mode.base() {
                Mode::Running => self.mode.set_base(Mode::Frozen),
                _ => self.mode.set_base(Mode::Running),
            },
            Tool::Step => {
                self.mode = Mode::Frozen;
                self.sync_clocks(context);
                self.check_ranking(context);
                self.stopwatch.add(CYCLE);
                self.cycle(context);
            }
            Tool::Restart => self.restart(context),
            Tool::Rewind => self.rewind(context),
            Tool::Gif => self.save_gif(context),
            Tool::Screenshot => {
                let (frame, effects) = (context.picture.game().clone(), context.picture.effects(&context.settings));
                if let Some(window) = context.window {
                    context.send(ShellCommand::SaveCapture(Capture::screenshot(frame, window, effects)));
                }
            }
        }
    }

    fn save_gif(&self, context: &mut Context) {
        let Some(gif) = Capture::gif(self.gif.frames(), context.picture.effects(&context.settings)) else {
            return context.notices.add("there is nothing to make a GIF of yet", Tone::Caution);
        };
        context.notices.add(&format!("saving the last {:.0} s as a GIF...", gif.seconds()), Tone::Plain);
        context.send(ShellCommand::SaveCapture(gif));
    }
}
