//! Which overlays each mode shows.

use super::GameScreen;
use super::mode::Mode;
use crate::app::context::Context;
use crate::app::overlay::{ErrorPanel, Overlay, Sign, draw_inspector};

impl GameScreen {
    /// Draws what lies over the game.
    pub fn draw(&self, overlay: &mut Overlay, context: &Context) {
        if let Mode::Menu { menu, .. } = &self.mode {
            return self.draw_menu(menu, overlay, context);
        }
        draw_inspector(overlay, &self.inspector, context.picture.game());
        self.draw_timeline(overlay);
        if let Mode::Failed { panel, .. } = &self.mode {
            self.draw_errors(panel, overlay, context);
        } else if let Some(sign) = self.sign(context).filter(|_| self.watching.is_none()) {
            sign.draw(overlay, self.playback.is_some());
        }
    }

    fn draw_errors(&self, panel: &ErrorPanel, overlay: &mut Overlay, context: &Context) {
        let log = &self.playhead.report().errors;
        if self.watching.is_some() {
            let note = format!("in cycle {} of the recording", self.playhead.position());
            return panel.draw(overlay, log, &note, &[("Enter", "go on")]);
        }
        let note = self.recording_note.as_deref().unwrap_or_default();
        if !context.has_tools() {
            return ErrorPanel::draw_plain(overlay, note);
        }
        let hints =
            [("", "save a fix, or"), ("Enter", "play on"), ("Esc", "menu"), ("F6", "rewind"), ("F5", "restart")];
        panel.draw(overlay, log, note, &hints[..if self.manifest().tool_keys { 5 } else { 3 }]);
    }

    fn sign(&self, context: &Context) -> Option<Sign> {
        match self.mode {
            Mode::Frozen => Some(Sign::Frozen(self.playhead.position())),
            Mode::Running if self.is_paused_by_blur(context) => Some(Sign::Unfocused),
            _ => self.playback_sign().or((self.speed < 1.0).then_some(Sign::Slow)),
        }
    }
}
