//! The panel that shows a script's mistakes, in the terminal's words.

use super::hints::{HINT_SIZE, Hint, HintRows};
use super::layer::{Overlay, Rect};
use super::words::{first_lines, wrap};
use super::{BAD, CAUTION, FAINT, GOOD, TEXT, Target};
use crate::model::color::Color;
use crate::model::display::text_width;
use crate::model::error::{ErrorLog, ScriptError};
use crate::model::text::shortened;

const WIDTH: f32 = 944.0;
const MARGIN: f32 = 28.0;
const COMPACT_MARGIN: f32 = 16.0;
/// The room for the heading, and between the text and the hints.
const HEAD: f32 = 54.0;
const ABOVE_HINTS: f32 = 40.0;
const SIZE: f32 = 12.0;
const LINE: f32 = 22.0;
const NOTE_SIZE: f32 = 10.0;
const NOTE_LINE: f32 = 18.0;
const MOST_LINES: usize = 16;
/// The most lines for the message, the source line or the hint, so that none crowds out the others.
const MOST_EACH: usize = 6;

/// The mistakes that the game has stopped for.
#[derive(Default)]
pub struct ErrorPanel {
    errors: Vec<ScriptError>,
    shown: usize,
}

impl ErrorPanel {
    /// Adds a mistake after the others.
    pub fn add(&mut self, error: ScriptError) {
        self.errors.push(error);
    }

    /// How many mistakes it has.
    pub fn count(&self) -> usize {
        self.errors.len()
    }

    /// The mistake that it shows.
    pub fn shown(&self) -> Option<&ScriptError> {
        self.errors.get(self.shown)
    }

    /// Shows the next mistake, or the one before.
    pub fn show_next(&mut self, forward: bool) {
        let count = self.errors.len().max(1);
        self.shown = (self.shown + if forward { 1 } else { count - 1 }) % count;
    }

    /// Draws a message for someone who only plays the game, with a `note` that names the recording.
    pub fn draw_plain(overlay: &mut Overlay, note: &str, hints: &[Hint]) {
        let room = overlay.centered(WIDTH, 0.0).inset(MARGIN);
        let title = wrap("Something went wrong in this game", room.columns(20.0));
        let advice =
            if note.is_empty() { String::new() } else { format!("Whoever made it can find the cause from {note}") };
        let advice = first_lines(wrap(&advice, room.columns(SIZE)), 4);
        let hints = HintRows::new(overlay, &[hints], HINT_SIZE, room.width);
        let (title_height, advice_height) = (title.len() as f32 * 32.0 + 22.0, advice.len() as f32 * LINE + 24.0);
        let panel = overlay.centered(WIDTH, 2.0 * MARGIN + title_height + advice_height + hints.height());
        let inside = panel.inset(MARGIN);
        overlay.panel(panel, BAD);
        for (row, line) in title.iter().enumerate() {
            overlay.text(line, [inside.x, inside.y + row as f32 * 32.0], 20.0, TEXT);
        }
        for (row, line) in advice.iter().enumerate() {
            overlay.text(line, [inside.x, inside.y + title_height + row as f32 * LINE], SIZE, FAINT);
        }
        hints.draw(overlay, [inside.middle(), inside.bottom()]);
    }

    /// Draws it with the counts in `log`, a `note` beneath, `hints` at how to go on, and the `tools` for finding the cause.
    pub fn draw(&self, overlay: &mut Overlay, log: &ErrorLog, note: &str, [hints, tools]: [&[Hint]; 2]) {
        let Some(error) = self.shown() else { return };
        let mut hints = hints.to_vec();
        let mut heading = "SCRIPT ERROR".to_owned();
        if self.count() > 1 {
            heading += &format!(" {} OF {}", self.shown + 1, self.errors.len());
            hints.push(("Tab", "next error"));
        }
        let (margin, note) = if overlay.is_compact { (COMPACT_MARGIN, "") } else { (MARGIN, note) };
        let room = overlay.centered(WIDTH, 0.0).inset(margin);
        let hints = HintRows::new(overlay, &[&hints, tools], HINT_SIZE, room.width);
        let note = first_lines(wrap(note, room.columns(NOTE_SIZE)), 3);
        let frame = 2.0 * margin + HEAD + ABOVE_HINTS + hints.height() - 7.0 + note.len() as f32 * NOTE_LINE;
        let bottom = overlay.area().bottom() - overlay.foot - if overlay.is_compact { 8.0 } else { 20.0 };
        let most_lines = if overlay.is_compact { ((bottom - frame) / LINE) as usize } else { MOST_LINES };
        let lines = colored_lines(error, room.columns(SIZE), most_lines);
        let height = frame + lines.len() as f32 * LINE;
        // At the foot, it leaves the middle of the game in sight.
        let top = (bottom - height).max(4.0).round();
        let panel = Rect { y: top, ..overlay.centered(WIDTH, height) };
        overlay.foot = overlay.area().bottom() - top;
        let inside = panel.inset(margin);
        overlay.panel(panel, BAD);
        overlay.target(panel, Target::Panel);

        overlay.text(&heading, [inside.x, inside.y], 16.0, BAD);
        let identity = error.identity();
        let tally = match log.counted().find(|(other, _)| other.identity() == identity) {
            Some((_, count @ 2..)) => format!("{count} times so far"),
            _ => "once so far".into(),
        };
        if text_width(&heading, 16.0) + text_width(&tally, SIZE) < inside.width {
            overlay.text_ending(&tally, [inside.right(), inside.y + 4.0], SIZE, FAINT);
        }
        overlay.rule(inside, inside.y + 34.0);

        let mut y = inside.y + HEAD;
        for (line, color) in &lines {
            overlay.linked_text(line, [inside.x, y], SIZE, *color, error.flyer);
            y += LINE;
        }
        for line in &note {
            overlay.text(line, [inside.x, y + 10.0], NOTE_SIZE, FAINT);
            y += NOTE_LINE;
        }
        overlay.rule(inside, inside.bottom() - hints.height() - 11.0);
        hints.draw(overlay, [inside.middle(), inside.bottom() + 7.0]);
    }
}

/// The terminal's text, wrapped, with a colour for each part. A long traceback is what gets cut.
fn colored_lines(error: &ScriptError, columns: usize, most_lines: usize) -> Vec<(String, Color)> {
    let most_each = if most_lines < MOST_LINES { (most_lines.saturating_sub(1) / 3).max(2) } else { MOST_EACH };
    let text = error.to_string();
    let mut rest = text.split('\n');
    let mut part = |source: &str| {
        let lines: Vec<&str> = rest.by_ref().take(source.split('\n').count()).collect();
        first_lines(wrap(&shortened(&lines.join("\n"), columns * (most_each + 1)), columns), most_each)
    };
    let message = part(&format!("{}{}", error.file, error.message));
    let source = error.source.iter().filter(|_| error.line.is_some()).flat_map(|line| part(line)).collect::<Vec<_>>();
    let calls = error.context.iter().chain(&error.trace).flat_map(|call| part(call)).collect();
    let hint = error.hint.iter().flat_map(|hint| part(hint)).collect::<Vec<_>>();
    let calls = first_lines(calls, most_lines.saturating_sub(message.len() + source.len() + hint.len()).max(2));
    let parts = [(message, TEXT), (source, CAUTION), (calls, FAINT), (hint, GOOD)];
    parts.into_iter().flat_map(|(lines, color)| lines.into_iter().map(move |line| (line, color))).collect()
}
