//! Which overlays each mode shows.

use super::GameScreen;
use super::asking::flyer_at_fault;
use super::mode::Mode;
use crate::app::context::Context;
use crate::app::overlay::{ErrorPanel, Overlay, Sign, draw_console, draw_explanation, draw_inspector, draw_trail};
use crate::app::tools::Tool;

impl GameScreen {
    /// Draws what lies over the game.
    pub fn draw(&self, overlay: &mut Overlay, context: &Context) {
        if let Mode::Menu { menu, .. } = &self.mode {
            return self.draw_menu(menu, overlay, context);
        }
        overlay.pointer = context.pointer.filter(|_| context.using_mouse);
        draw_inspector(overlay, &self.inspector, context.picture.game(), self.allows(Tool::Console, context));
        if let Some(trail) = self.repeat.as_ref().and_then(|repeat| repeat.trail.as_ref())
            && let Some(picked) = &self.inspector.picked
        {
            draw_trail(overlay, [&trail.ghost, &trail.path], self.destination(), self.manifest().space, picked.camera);
        }
        self.draw_timeline(overlay, context);
        if let Mode::Failed { panel, .. } = &self.mode {
            self.draw_errors(panel, overlay, context);
        } else if let Some(sign) = self.sign(context).filter(|_| self.playhead.is_live() && self.repeat.is_none()) {
            sign.draw(overlay, self.playback.is_some());
        }
        if let Some(explanation) = self.shown_explanation() {
            draw_explanation(overlay, &explanation.text, explanation.passed_over.is_some());
        }
        draw_console(overlay, &self.console);
    }

    fn draw_errors(&self, panel: &ErrorPanel, overlay: &mut Overlay, context: &Context) {
        let log = &self.playhead.report().errors;
        let why = panel.shown().and_then(flyer_at_fault).map(|_| ("W", "who added this flyer?"));
        let mut tools: Vec<_> = why.into_iter().filter(|_| self.allows(Tool::Console, context)).collect();
        if self.watching.is_some() {
            let note = format!("in cycle {} of the recording", self.playhead.position());
            return panel.draw(overlay, log, &note, [&[("Enter", "go on")], &tools]);
        }
        let note = self.recording_note.as_deref().unwrap_or_default();
        if !context.has_tools() {
            return ErrorPanel::draw_plain(overlay, note);
        }
        let hints =
            [("", "save a fix, or"), ("Enter", "play on"), ("Esc", "menu"), ("F6", "rewind"), ("F5", "restart")];
        let tool_keys = self.manifest().tool_keys;
        tools.extend([(",", "look back"), ("F9", "console"), ("F10", "make a test")].into_iter().filter(|_| tool_keys));
        panel.draw(overlay, log, note, [&hints[..if tool_keys { 5 } else { 3 }], &tools]);
    }

    fn sign(&self, context: &Context) -> Option<Sign> {
        match self.mode {
            Mode::Frozen | Mode::Seeking(_) | Mode::Asking(_) => None,
            Mode::Running if self.is_paused_by_blur(context) => Some(Sign::Unfocused),
            _ => self.playback_sign().or((self.speed < 1.0).then_some(Sign::Slow)),
        }
    }
}
