//! The pause menu's pages and cursor. It only says what was chosen; drawing it and doing that are elsewhere.

#[cfg(test)]
mod tests;

pub use super::preferences::Switch;

/// What a key or a button means in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// To the item above.
    Up,
    /// To the item below.
    Down,
    /// Less, or off.
    Left,
    /// More, or on.
    Right,
    /// Take this item.
    Accept,
    /// Leave this page.
    Back,
}

impl Move {
    /// What `key` means. Holding a key keeps moving, but never chooses twice.
    pub fn of(key: &str, repeat: bool) -> Option<Self> {
        match key {
            "up" | "w" | "pad_up" => Some(Self::Up),
            "down" | "s" | "pad_down" => Some(Self::Down),
            "left" | "a" | "pad_left" => Some(Self::Left),
            "right" | "d" | "pad_right" => Some(Self::Right),
            "enter" | "num_enter" | "space" | "pad_south" if !repeat => Some(Self::Accept),
            "escape" | "pad_east" | "pad_start" if !repeat => Some(Self::Back),
            _ => None,
        }
    }
}

/// Something for the window to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Close the menu.
    Resume,
    /// Insert this coin again.
    Restart,
    /// Change to the game at this place on the shelf.
    Play(usize),
    /// Close the window.
    Quit,
    /// Turn the volume by this many steps.
    Volume(i8),
    /// Flip a setting.
    Flip(Switch),
    /// Put a setting on or off.
    Set(Switch, bool),
}

/// One line of a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// Makes a choice.
    Do(Choice),
    /// Opens the settings.
    Settings,
    /// Shows and turns the volume.
    Volume,
    /// Shows and flips a setting.
    Switch(Switch),
    /// Returns to the first page.
    Back,
}

/// What the menu is showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    /// The first page.
    Main,
    /// The settings.
    Settings,
    /// "Are you sure?"
    Confirm(Choice),
}

/// An open menu.
#[derive(Debug)]
pub struct Menu {
    others: Vec<usize>,
    careful: bool,
    page: Page,
    cursor: usize,
    /// Where the cursor left the first page.
    main_cursor: usize,
}

impl Menu {
    /// A menu that offers the `others` on the shelf. A `careful` one asks before it ends the game.
    pub fn new(others: Vec<usize>, careful: bool) -> Self {
        Self { others, careful, page: Page::Main, cursor: 0, main_cursor: 0 }
    }

    /// What it is showing.
    pub fn page(&self) -> Page {
        self.page
    }

    /// Which of the items is picked out.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// The lines of the page, from the top.
    pub fn items(&self) -> Vec<Item> {
        match self.page {
            Page::Main => {
                let games = self.others.iter().map(|place| Choice::Play(*place));
                let choices = [Choice::Resume, Choice::Restart].into_iter().chain(games);
                choices.map(Item::Do).chain([Item::Settings, Item::Do(Choice::Quit)]).collect()
            }
            Page::Settings => {
                let switches = [Switch::Mute, Switch::Glow, Switch::Afterglow, Switch::Fullscreen].map(Item::Switch);
                [Item::Volume].into_iter().chain(switches).chain([Item::Back]).collect()
            }
            // The safe answer comes first, so that Enter twice loses nothing.
            Page::Confirm(choice) => vec![Item::Back, Item::Do(choice)],
        }
    }

    /// Takes the item at `row`, as a click does.
    pub fn pick(&mut self, row: usize) -> Option<Choice> {
        self.cursor = row.min(self.items().len() - 1);
        self.apply(Move::Accept)
    }

    /// Makes a move, and returns what it chose.
    pub fn apply(&mut self, step: Move) -> Option<Choice> {
        let items = self.items();
        let on_main = self.page == Page::Main;
        match (step, items[self.cursor]) {
            (Move::Up, _) => self.cursor = (self.cursor + items.len() - 1) % items.len(),
            (Move::Down, _) => self.cursor = (self.cursor + 1) % items.len(),
            (Move::Back, _) if on_main => return Some(Choice::Resume),
            (Move::Back, _) | (Move::Accept, Item::Back) => (self.page, self.cursor) = (Page::Main, self.main_cursor),
            (Move::Left, Item::Volume) => return Some(Choice::Volume(-1)),
            (Move::Right, Item::Volume) => return Some(Choice::Volume(1)),
            (Move::Left | Move::Right, Item::Switch(switch)) => return Some(Choice::Set(switch, step == Move::Right)),
            (Move::Accept, Item::Switch(switch)) => return Some(Choice::Flip(switch)),
            (Move::Accept, Item::Settings) => self.open(Page::Settings),
            (Move::Accept, Item::Do(choice)) if self.careful && on_main && choice != Choice::Resume => {
                self.open(Page::Confirm(choice));
            }
            (Move::Accept, Item::Do(choice)) => return Some(choice),
            (Move::Left | Move::Right, _) | (Move::Accept, Item::Volume) => {}
        }
        None
    }

    fn open(&mut self, page: Page) {
        self.main_cursor = std::mem::take(&mut self.cursor);
        self.page = page;
    }
}
