//! Who gets each key: a tool, the mode in front, or the game. Only one does.

use super::GameScreen;
use super::mode::Mode;
use super::timeline::SHORT_SEEK;
use crate::app::context::Context;
use crate::app::input_queue::actions_of;
use crate::app::overlay::Tone;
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
        let bindings = if self.playhead.is_live() { &self.manifest().keys } else { &Bindings::new() };
        if let Some(tool) = Tool::of(&key, context, bindings) {
            // Holding the key keeps stepping, but not past an error.
            if !key.repeat || tool == Tool::Step && !self.mode.has_errors() {
                self.use_tool(tool, context);
            }
            return;
        }
        if !matches!(self.mode, Mode::Menu { .. }) {
            if key.name == "mouse_left" && self.press_mouse(context) {
                return;
            } else if self.console.open {
                return self.console_key(&key, context);
            } else if self.mode.has_errors() && key.name == "w" && !key.repeat {
                return self.ask_about_error(context);
            } else if key.name == "w" && !key.repeat && self.ask_past_handler(context) {
                return;
            }
        }
        let may_look_back = self.allows(Tool::Freeze, context);
        let confirms = matches!(key.name, "enter" | "num_enter" | "pad_south");
        match &mut self.mode {
            Mode::Menu { .. } => self.menu_event(&ShellEvent::KeyDown(key), context),
            Mode::Failed { panel, .. } if matches!(key.name, "tab" | "pad_right" | "pad_left") => {
                panel.show_next(key.name != "pad_left");
            }
            Mode::Failed { .. } if key.name == "comma" && may_look_back => _ = self.timeline_key(&key, context),
            Mode::Failed { .. } if confirms && !key.repeat => self.mode.close_errors(),
            _ => self.key_for_base(&key, context),
        }
    }

    /// Whether `key` is a tool that is switched on, a key of the game, or no shortcut at all.
    #[cfg(target_os = "emscripten")]
    pub fn has_use_for(&self, key: &KeyPress, context: &Context) -> bool {
        let bindings = &self.manifest().keys;
        let is_bound = |key: &str| actions_of(key, bindings).next().is_some();
        // People fire with Ctrl, and press other keys meanwhile.
        let with_ctrl = key.modifiers.ctrl && !key.modifiers.alt && !context.ctrl_keys.iter().any(|it| is_bound(it));
        match Tool::of(key, context, bindings) {
            Some(tool) => self.allows(tool, context),
            None => key.name.ends_with("_ctrl") || !with_ctrl && !key.modifiers.logo,
        }
    }

    /// Answers a key that neither the menu nor the error panel wants.
    fn key_for_base(&mut self, key: &KeyPress, context: &mut Context) {
        if self.has_timeline() && self.timeline_key(key, context) || key.repeat || self.leaves_recording(key, context) {
            return;
        }
        if matches!(key.name, "escape" | "pad_start") {
            self.settle(context);
            self.open_menu(context);
        } else if matches!(self.mode, Mode::Running | Mode::Frozen | Mode::Rewound)
            && self.playhead.is_live()
            && self.repeat.is_none()
        {
            self.game_key(key, context);
        }
    }

    pub(super) fn key_up(&mut self, key: &'static str, context: &mut Context) {
        self.input.release(key);
        self.scrubber.held.take_if(|held| held.name == key);
        if key == "mouse_left" {
            self.release_mouse(context);
        }
    }

    /// Lets go of every key, since their releases will go elsewhere.
    pub(super) fn release_keys(&mut self) {
        self.input.release_all();
        self.scrubber.held = None;
    }

    pub(super) fn pointer_moved(&mut self, pixel: Point, context: &mut Context) {
        self.drag_to(pixel, context);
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

    /// The same, and if the game does not, it says so.
    pub(super) fn allows_or_says(&self, tool: Tool, context: &mut Context) -> bool {
        let allowed = self.allows(tool, context);
        if !allowed && context.has_tools() {
            context.notices.add("this game switches off F2 to F6, F9 and F10; Esc opens the menu", Tone::Plain);
        }
        allowed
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
        if !self.allows_or_says(tool, context) {
            return;
        } else if tool.alters_play() {
            self.mode.close_menu();
        }
        match tool {
            Tool::Inspector => self.inspector.toggle(self.playhead.simulation_mut()),
            Tool::Mute | Tool::Fullscreen => context.use_window_tool(tool),
            Tool::Slow => self.speed = if self.speed == 1.0 { SLOW } else { 1.0 },
            Tool::Freeze => self.play_or_freeze(),
            Tool::Console => self.toggle_console(context),
            Tool::Test => self.write_test(context),
            Tool::Step if !self.playhead.is_live() => self.step_by(1),
            Tool::Restart if self.watching.is_some() => self.seek_to(0),
            Tool::Rewind if !self.playhead.is_live() || self.repeat.is_some() => self.seek_by(-SHORT_SEEK),
            Tool::Gif | Tool::Screenshot if self.watching.is_some() => {}
            Tool::Step => {
                self.settle(context);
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
