//! Pages of rows to choose from, as the pause menu and the home screen both use.
//!
//! A page is rebuilt from its owner's state whenever it is needed. Only the [`Cursor`] is kept.

mod cursor;
mod keys;
mod settings;

pub use self::cursor::{Cursor, Gesture, Move, Outcome};
pub use self::keys::{KeysPage, key_label};
pub use self::settings::SettingsPage;

/// Keys and what each does, for the foot of a page.
pub type Hints = &'static [(&'static str, &'static str)];

/// The hints of a page whose rows are only chosen.
pub const CHOOSE_HINTS: Hints = &[("↑ ↓", "move"), ("Enter", "choose"), ("Esc", "back")];

/// A list whose rows each stand for an `A`.
pub struct Page<A> {
    /// At the top left.
    pub title: String,
    /// At the top right, such as `PAUSED`.
    pub tag: &'static str,
    /// How it is laid out.
    pub shape: Shape,
    /// From the top. There is at least one.
    pub rows: Vec<Row<A>>,
    /// At the foot.
    pub hints: Hints,
}

/// How a page is laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Rows across the whole page, and the selected one's note beneath them.
    Wide,
    /// Rows down the left, which leave room for something beside and beneath them.
    Narrow,
    /// A small box with a question and its answers.
    Question,
}

/// One line of a page.
pub struct Row<A> {
    /// What it stands for. None leaves the page.
    pub action: Option<A>,
    /// On the left.
    pub label: String,
    /// In the middle.
    pub detail: String,
    /// On the right.
    pub value: Value,
    /// What the page says while this row is selected.
    pub note: String,
    /// Whether something is wrong with it.
    pub warns: bool,
}

/// What a row shows on its right.
pub enum Value {
    /// Words, which may be none.
    Text(String),
    /// Words between arrows, which Left and Right change.
    Adjustable(String),
    /// A bar that is this full, which Left and Right change.
    Level(f32),
}

impl<A> Row<A> {
    /// A row with only a label.
    pub fn new(label: impl Into<String>, action: A) -> Self {
        Self { action: Some(action), ..Self::back(label) }
    }

    /// A row that leaves the page.
    pub fn back(label: impl Into<String>) -> Self {
        let (detail, note) = Default::default();
        Self { action: None, label: label.into(), detail, value: Value::Text(String::new()), note, warns: false }
    }
}
