//! The window's tools, and the function key and the chord that reach each.

use super::KeyPress;
use super::context::Context;
use super::input_queue::actions_of;
use super::overlay::Tone;
use super::playhead::Playhead;
use super::preferences::Switch;
use crate::model::keys::Bindings;

/// Something that the window does at one key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Opens or closes the inspector.
    Inspector,
    /// Stops the game, or lets it go on.
    Freeze,
    /// Runs one cycle.
    Step,
    /// Slows the game, or returns it to full speed.
    Slow,
    /// Inserts this coin again.
    Restart,
    /// Goes back five seconds.
    Rewind,
    /// Saves the last ten seconds.
    Gif,
    /// Turns the sound off or on.
    Mute,
    /// Opens or closes the console.
    Console,
    /// Writes a test that plays the game so far.
    Test,
    /// Enters or leaves fullscreen.
    Fullscreen,
    /// Saves the picture.
    Screenshot,
}

/// Each tool, its function key, the letter of its chord, and what the menu calls it. The letters avoid those that
/// the built-in games bind and those that macOS keeps for itself.
pub const TOOLS: &[(Tool, &str, &str, &str)] = &[
    (Tool::Inspector, "f1", "i", "inspector"),
    (Tool::Freeze, "f2", "p", "freeze"),
    (Tool::Step, "f3", "n", "step"),
    (Tool::Slow, "f4", "l", "slow motion"),
    (Tool::Restart, "f5", "r", "restart"),
    (Tool::Rewind, "f6", "z", "rewind"),
    (Tool::Gif, "f7", "g", "save a GIF"),
    (Tool::Mute, "f8", "u", "mute"),
    (Tool::Console, "f9", "k", "console"),
    (Tool::Test, "f10", "b", "make a test"),
    (Tool::Fullscreen, "f11", "f", "fullscreen"),
    (Tool::Screenshot, "f12", "c", "screenshot"),
];

/// The two keys that can be Ctrl in a chord. No game can bind Cmd.
pub const CTRL_KEYS: [&str; 2] = ["left_ctrl", "right_ctrl"];

/// The modifier of every chord.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ChordKey {
    /// Everywhere but on a Mac.
    #[default]
    Ctrl,
    /// On a Mac.
    Cmd,
}

impl ChordKey {
    /// Whether the game leaves a way to press the chord with the key at `place`.
    pub fn is_free(self, place: &str, bindings: &Bindings) -> bool {
        !is_bound(place, bindings) && (self == Self::Cmd || CTRL_KEYS.iter().any(|key| !is_bound(key, bindings)))
    }

    /// As it is printed on the key.
    pub fn label(self) -> &'static str {
        if self == Self::Ctrl { "Ctrl" } else { "Cmd" }
    }
}

impl Tool {
    /// The tool that `key` asks for, in a game with these `bindings`. A chord is off if one of its keys is bound.
    pub fn of(key: &KeyPress, context: &Context, bindings: &Bindings) -> Option<Self> {
        if key.name == "enter" && key.modifiers.alt {
            return Some(Self::Fullscreen);
        }
        let modifier_is_free = match context.chord_key {
            ChordKey::Ctrl => key.modifiers.ctrl && !context.ctrl_keys.iter().any(|ctrl| is_bound(ctrl, bindings)),
            ChordKey::Cmd => key.modifiers.logo,
        };
        let is_chord = modifier_is_free && !key.modifiers.alt && context.chord_key.is_free(key.name, bindings);
        // A chord goes by the letter on the key, and by the key's place in a layout with no Latin letters.
        let typed = if !key.text.is_empty() && key.text.is_ascii() { &key.text } else { key.name };
        let matches = |(tool, function_key, letter, _): &&(Self, &str, &str, &str)| {
            key.name == *function_key || is_chord && typed.eq_ignore_ascii_case(letter) && tool.has_chord(context)
        };
        TOOLS.iter().find(matches).map(|(tool, ..)| *tool)
    }

    /// Whether it has a chord. A page leaves them all to the browser unless it has the tools, and Ctrl+C always.
    pub fn has_chord(self, context: &Context) -> bool {
        !context.is_in_page() || context.has_tools() && self != Self::Screenshot
    }

    /// Whether the game and the program let it be used.
    pub fn is_allowed(self, playhead: &Playhead, context: &Context) -> bool {
        if self == Self::Test && context.is_in_page() {
            return playhead.is_live();
        }
        let for_makers = self.alters_play() || self == Self::Inspector;
        let game_allows = playhead.simulation().manifest().tool_keys || !self.alters_play() || !playhead.is_live();
        game_allows && (context.has_tools() || !for_makers)
    }

    /// Whether it may be used. If it is the game that forbids it, the player is told.
    pub fn is_allowed_or_says(self, playhead: &Playhead, context: &mut Context) -> bool {
        let allowed = self.is_allowed(playhead, context);
        if !allowed && context.has_tools() && playhead.is_live() {
            context.notices.add("this game switches off F2 to F6, F9 and F10; Esc opens the menu", Tone::Plain);
        }
        allowed
    }

    /// Whether it works on the course of a game, and so is off where `tool_keys` is false.
    pub fn alters_play(self) -> bool {
        matches!(
            self,
            Self::Freeze | Self::Step | Self::Slow | Self::Restart | Self::Rewind | Self::Console | Self::Test
        )
    }
}

impl Context {
    /// What [`Tool::Test`] does. A page has no folder to write a test in, and hands over the recording instead.
    pub fn test_tool_label(&self) -> &'static str {
        if self.is_in_page() { "save recording" } else { "make a test" }
    }

    /// Uses one of the tools that work on every screen, and ignores the others.
    pub fn use_window_tool(&mut self, tool: Tool) {
        match tool {
            Tool::Fullscreen => self.flip(Switch::Fullscreen),
            Tool::Mute => {
                self.flip(Switch::Mute);
                self.notices.replace("mute", if self.settings.mute { "sound off" } else { "sound on" }, Tone::Plain);
            }
            _ => {}
        }
    }
}

fn is_bound(key: &str, bindings: &Bindings) -> bool {
    actions_of(key, bindings).next().is_some()
}
