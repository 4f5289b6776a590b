//! Where the home screen's machines and buttons are.

use super::{Button, HomeScreen};
use crate::app::overlay::Rect;
use crate::model::display::{Point, text_width};

/// The least room that the screen is laid out in.
pub const SIZE: Point = [1024.0, 768.0];
/// The height of the letters on a button.
pub const BUTTON_TEXT: f32 = 14.0;

/// The size of the selected machine, and how far down its foot is.
const FRONT: (Point, f32) = ([410.0, 490.0], 580.0);
/// The most width for a machine at the back, its height to its width, and how far down its foot is.
const BACK: (f32, f32, f32) = (215.0, 1.75, 512.0);
const GAP: f32 = 14.0;
const BUTTONS_TOP: f32 = 664.0;
const BUTTON_HEIGHT: f32 = 40.0;
const BUTTON_PADDING: f32 = 18.0;

/// What the mouse can be over.
#[derive(Clone, Copy)]
pub enum Target {
    /// The machine with this index.
    Machine(usize),
    /// A button.
    Button(Button),
}

/// The places of everything, in an overlay's units.
pub struct Layout {
    /// The middle of the window, as tall as [`SIZE`] and as wide as the window.
    pub middle: Rect,
    /// One for each machine.
    pub machines: Vec<Rect>,
    /// The buttons that the selected game has.
    pub buttons: Vec<(Button, Rect)>,
}

impl Button {
    /// What is written on it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Continue => "CONTINUE",
            Self::Play => "PLAY",
            Self::Daily => "DAILY",
            Self::Join => "JOIN",
            Self::Mods => "MODS",
            Self::Scores => "SCORES",
            Self::Keys => "KEYS",
            Self::Replays => "REPLAYS",
            Self::Settings => "SETTINGS",
            Self::Quit => "QUIT",
        }
    }
}

impl Layout {
    /// Lays out `screen` in the whole of `window`.
    pub fn of(screen: &HomeScreen, window: Rect) -> Self {
        let middle = Rect { y: ((window.height - SIZE[1]) / 2.0).round(), height: SIZE[1], ..window };
        let count = screen.machines.len() as f32;
        let back_width = ((middle.width - FRONT.0[0] - (count + 1.0) * GAP) / (count - 1.0).max(1.0)).min(BACK.0);
        let machine = |prominence: f32| {
            let between = |back: f32, front: f32| back + (front - back) * prominence;
            let (width, height) = (between(back_width, FRONT.0[0]), between(back_width * BACK.1, FRONT.0[1]));
            Rect::new(0.0, middle.y + between(BACK.2, FRONT.1) - height, width, height)
        };
        let machines = in_a_row(middle, screen.machines.iter().map(|it| machine(it.prominence)).collect());
        let buttons = screen.buttons();
        let words = |button: &Button| text_width(button.label(), BUTTON_TEXT);
        let spare = (middle.width - GAP - buttons.iter().map(words).sum::<f32>()) / buttons.len() as f32 - GAP;
        let width = |button: &Button| words(button) + spare.min(2.0 * BUTTON_PADDING);
        let areas = buttons.iter().map(|button| Rect::new(0.0, middle.y + BUTTONS_TOP, width(button), BUTTON_HEIGHT));
        let areas = in_a_row(middle, areas.collect());
        Self { middle, machines, buttons: buttons.into_iter().zip(areas).collect() }
    }

    /// What lies at a place.
    pub fn target(&self, at: Point) -> Option<Target> {
        let button = self.buttons.iter().find(|(_, area)| area.holds(at)).map(|(button, _)| Target::Button(*button));
        button.or_else(|| self.machines.iter().position(|area| area.holds(at)).map(Target::Machine))
    }
}

/// Moves `areas` sideways so that they stand side by side in the middle of `room`.
fn in_a_row(room: Rect, mut areas: Vec<Rect>) -> Vec<Rect> {
    let mut x = room.middle() - (areas.iter().map(|area| area.width + GAP).sum::<f32>() - GAP) / 2.0;
    for area in &mut areas {
        area.x = x;
        x += area.width + GAP;
    }
    areas
}
