//! Moving through a page with the keyboard, a gamepad or the mouse.

use super::Page;
use crate::app::ShellEvent;
use crate::app::context::Context;
use crate::app::overlay::{VISIBLE_ROWS, page_hit, visible_rows};

/// What a key or a button means in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// To the row above.
    Up,
    /// To the row below.
    Down,
    /// Something done to the selected row.
    Row(Gesture),
    /// Leave this page.
    Back,
}

/// What can be done to a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// Take it.
    Accept,
    /// Less, off or earlier.
    Left,
    /// More, on or later.
    Right,
    /// Make its bar this full, from 0 to 100.
    Fill(u8),
    /// Put it back as it was at first.
    Reset,
}

/// What came of an event on a page.
pub enum Outcome<A> {
    /// The player left the page.
    Back,
    /// The player did something to a row.
    Row(A, Gesture),
}

impl Move {
    /// What `key` means. Holding a key keeps moving, but never chooses twice.
    pub fn of(key: &str, repeat: bool) -> Option<Self> {
        match key {
            "up" | "w" | "pad_up" => Some(Self::Up),
            "down" | "s" | "pad_down" => Some(Self::Down),
            "left" | "a" | "pad_left" => Some(Self::Row(Gesture::Left)),
            "right" | "d" | "pad_right" => Some(Self::Row(Gesture::Right)),
            _ if repeat => None,
            "enter" | "num_enter" | "space" | "pad_south" => Some(Self::Row(Gesture::Accept)),
            "backspace" | "delete" | "pad_west" => Some(Self::Row(Gesture::Reset)),
            "escape" | "pad_east" | "pad_start" | "mouse_right" => Some(Self::Back),
            _ => None,
        }
    }
}

/// The selected row of a page, and how far the page has scrolled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    /// The selected row.
    pub row: usize,
    /// The first row that is shown.
    top: usize,
    /// How many rows were last seen to be shown at a time.
    visible: Option<usize>,
}

impl Cursor {
    /// Answers an event on `page`.
    pub fn update<A>(&mut self, mut page: Page<A>, event: &ShellEvent, context: &Context) -> Option<Outcome<A>> {
        let last = page.rows.len() - 1;
        let overlay = context.overlay();
        self.visible = overlay.as_ref().map(|overlay| visible_rows(overlay, &page));
        self.select(self.row.min(last));
        let hit = overlay.zip(context.pointer).and_then(|(overlay, pixel)| page_hit(&overlay, &page, *self, pixel));
        let visible = self.visible.unwrap_or(VISIBLE_ROWS);
        let step = match event {
            ShellEvent::PointerMoved(_) => return hit.and_then(|(row, _)| self.go(row)),
            ShellEvent::KeyDown(key) => match key.name {
                "mouse_left" => hit.inspect(|(row, _)| self.select(*row)).map(|(_, gesture)| Move::Row(gesture))?,
                "wheel_up" => return self.go(self.row.saturating_sub(1)),
                "wheel_down" => return self.go(last.min(self.row + 1)),
                "page_up" => {
                    self.top = self.top.saturating_sub(visible);
                    return self.go(self.row.saturating_sub(visible));
                }
                "page_down" => {
                    self.top = (self.top + visible).min((last + 1).saturating_sub(visible));
                    return self.go(last.min(self.row + visible));
                }
                name => Move::of(name, key.repeat)?,
            },
            _ => return None,
        };
        match (step, page.rows.swap_remove(self.row).action) {
            (Move::Up, _) => self.go(self.row.checked_sub(1).unwrap_or(last)),
            (Move::Down, _) => self.go(if self.row == last { 0 } else { self.row + 1 }),
            (Move::Back, _) | (Move::Row(Gesture::Accept), None) => Some(Outcome::Back),
            (Move::Row(gesture), action) => Some(Outcome::Row(action?, gesture)),
        }
    }

    /// Selects `row`, and scrolls as far as it takes to show it.
    pub fn select(&mut self, row: usize) {
        self.row = row;
        self.top = self.top_for(self.visible.unwrap_or(VISIBLE_ROWS));
    }

    /// The first row to show, where there is room for `visible` rows.
    pub fn top_for(self, visible: usize) -> usize {
        self.top.clamp((self.row + 1).saturating_sub(visible), self.row)
    }

    /// Selects `row`, which has no outcome.
    fn go<A>(&mut self, row: usize) -> Option<Outcome<A>> {
        self.select(row);
        None
    }
}
