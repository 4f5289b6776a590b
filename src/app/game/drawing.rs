//! Which overlays each mode shows.

use super::GameScreen;
use super::mode::Mode;
use crate::app::context::Context;
use crate::app::overlay::{ErrorPanel, MenuFacts, Overlay, Sign, draw_inspector, draw_menu};
use crate::disk::builtin;

impl GameScreen {
    /// Draws what lies over the game.
    pub fn draw(&self, overlay: &mut Overlay, context: &Context) {
        if let Mode::Menu { menu, .. } = &self.mode {
            let facts = MenuFacts {
                manifest: self.manifest(),
                mods: &self.mods,
                games: &builtin::games(),
                settings: &context.settings,
                settings_file: context.settings_file.as_deref(),
                chord_key: context.chord_key,
            };
            return draw_menu(overlay, menu, &facts);
        }
        draw_inspector(overlay, &self.inspector, context.picture.game());
        self.draw_timeline(overlay);
        if let Mode::Failed { panel, .. } = &self.mode {
            self.draw_errors(panel, overlay);
        } else if let Some(sign) = self.sign(context).filter(|_| self.watching.is_none()) {
            sign.draw(overlay, self.playback.is_some());
        }
    }

    fn draw_errors(&self, panel: &ErrorPanel, overlay: &mut Overlay) {
        let log = &self.playhead.report().errors;
        if self.watching.is_some() {
            let note = format!("in cycle {} of the recording", self.playhead.position());
            return panel.draw(overlay, log, &note, &[("Enter", "go on")]);
        }
        let hints = [("", "save a fix to resume"), ("Enter", "play on"), ("F6", "rewind"), ("F5", "restart")];
        let hints = &hints[..if self.manifest().tool_keys { 4 } else { 2 }];
        panel.draw(overlay, log, self.recording_note.as_deref().unwrap_or_default(), hints);
    }

    fn sign(&self, context: &Context) -> Option<Sign> {
        match self.mode {
            Mode::Frozen => Some(Sign::Frozen(self.playhead.position())),
            Mode::Running if self.is_paused_by_blur(context) => Some(Sign::Unfocused),
            _ => self.playback_sign().or((self.speed < 1.0).then_some(Sign::Slow)),
        }
    }
}
