//! The console's text: the line being typed, the lines before it, and what they gave.

use std::collections::{BTreeSet, VecDeque};

use super::context::Context;
use super::overlay::Tone;
use super::{KeyPress, PlatformCommand};
use crate::model::limits;
use crate::model::text::shortened;

/// How many lines of output and of history are kept.
const MOST_LINES: usize = 500;
const PAGE: usize = 8;

/// What a key asks of the game.
pub enum Request {
    /// To run this line.
    Run(String),
    /// For the names that the text before the cursor may go on to.
    Complete,
}

/// A line editor with its output.
#[derive(Default)]
pub struct Console {
    /// Whether it is shown, and has the keys.
    pub open: bool,
    /// What is being typed.
    pub line: String,
    /// Oldest first.
    pub output: VecDeque<(String, Tone)>,
    /// How many of the newest lines of output are scrolled out of sight.
    pub scrolled: usize,
    /// In bytes.
    cursor: usize,
    /// Newest first.
    history: VecDeque<String>,
    /// How far back in the history the line is from, and what was being typed before.
    recalled: usize,
    draft: String,
}

impl Console {
    /// The part of the line before the cursor.
    pub fn before_cursor(&self) -> &str {
        &self.line[..self.cursor]
    }

    /// Answers a key.
    pub fn key(&mut self, key: &KeyPress, context: &mut Context) -> Option<Request> {
        if key.asks_to_paste() {
            context.send(PlatformCommand::Paste);
        }
        let left = self.cursor - self.before_cursor().chars().next_back().map_or(0, char::len_utf8);
        let right = self.cursor + self.line[self.cursor..].chars().next().map_or(0, char::len_utf8);
        match key.name {
            "escape" => self.open = false,
            "enter" | "num_enter" => return self.take_line().map(Request::Run),
            "tab" => return Some(Request::Complete),
            "left" => self.cursor = left,
            "right" => self.cursor = right,
            "home" => self.cursor = 0,
            "end" => self.cursor = self.line.len(),
            "up" => self.recall((self.recalled + 1).min(self.history.len())),
            "down" => self.recall(self.recalled.saturating_sub(1)),
            "page_up" => self.scroll_to(self.scrolled + PAGE),
            "page_down" => self.scroll_to(self.scrolled.saturating_sub(PAGE)),
            "wheel_up" => self.scroll_to(self.scrolled + 2),
            "wheel_down" => self.scroll_to(self.scrolled.saturating_sub(2)),
            "backspace" => self.line.replace_range(left..std::mem::replace(&mut self.cursor, left), ""),
            "delete" => self.line.replace_range(self.cursor..right, ""),
            _ => self.insert(&key.typed().replace(char::is_control, "")),
        }
        None
    }

    /// Adds as much as `names` share beyond the `typed` bytes, and lists them if that is nothing.
    pub fn complete(&mut self, typed: usize, names: &BTreeSet<String>) {
        let (Some(first), Some(last)) = (names.first(), names.last()) else { return };
        let shared: String = first.chars().zip(last.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
        self.insert(&shared[typed..]);
        if names.len() > 1 && shared.len() == typed {
            self.write(&names.iter().map(String::as_str).collect::<Vec<_>>().join("  "), Tone::Caution);
        }
    }

    /// Adds `text` to the output.
    pub fn write(&mut self, text: &str, tone: Tone) {
        self.output.extend(text.lines().take(MOST_LINES).map(|line| (shortened(line, 1000), tone)));
        self.output.drain(..self.output.len().saturating_sub(MOST_LINES));
        self.scrolled = 0;
    }

    /// Adds the `lines` that scripts have printed, and sends them to the terminal. What is being read stays in sight.
    pub fn print(&mut self, lines: Vec<String>, context: &mut Context) {
        for line in &lines[lines.len().saturating_sub(MOST_LINES)..] {
            let scrolled = self.scrolled;
            self.write(line, Tone::Plain);
            self.scroll_to(if scrolled > 0 { scrolled + line.lines().count() } else { 0 });
        }
        lines.into_iter().for_each(|line| context.send(PlatformCommand::Print(line)));
    }

    /// Puts `text` in at the cursor, if it is open. Several lines stay several, and run as one.
    pub fn paste(&mut self, text: &str) {
        if self.open && self.line.len() + text.len() > limits::CONSOLE_LINE {
            self.write(
                &format!("that is too long to paste: a line may have {} KB", limits::CONSOLE_LINE >> 10),
                Tone::Bad,
            );
        } else if self.open {
            let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\t', '\u{a0}'], " ");
            self.insert(&text.trim_end_matches('\n').replace(|letter: char| letter.is_control() && letter != '\n', ""));
        }
    }

    fn insert(&mut self, text: &str) {
        if self.line.len() + text.len() <= limits::CONSOLE_LINE {
            self.line.insert_str(self.cursor, text);
            self.cursor += text.len();
        }
    }

    fn scroll_to(&mut self, lines: usize) {
        self.scrolled = lines.min(self.output.len().saturating_sub(1));
    }

    fn recall(&mut self, back: usize) {
        if std::mem::replace(&mut self.recalled, back) == 0 {
            self.draft.clone_from(&self.line);
        }
        self.line = back.checked_sub(1).map_or(&self.draft, |index| &self.history[index]).clone();
        self.cursor = self.line.len();
    }

    fn take_line(&mut self) -> Option<String> {
        (self.cursor, self.recalled) = (0, 0);
        let line = Some(std::mem::take(&mut self.line)).filter(|line| !line.trim().is_empty())?;
        self.history.retain(|old| *old != line);
        self.history.push_front(line.clone());
        self.history.truncate(MOST_LINES);
        self.write(&format!("> {line}"), Tone::Plain);
        Some(line)
    }
}
