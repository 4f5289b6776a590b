//! The loop that runs a game or a recording: sleep, hear what happened, do what is due, show the result.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::desk::Desk;
use super::gamepad::Pads;
use super::overlay::Sheet;
use crate::app::Picture;
use crate::desktop::{Event, Key, Link};
use crate::model::display::DisplayList;

/// The longest sleep, so that gamepads and saved files are noticed while nothing runs.
const DOZE: Duration = Duration::from_millis(30);

/// How long a rewind or a seek works before it looks for keys and shows its progress.
pub const SLICE: Duration = Duration::from_millis(25);

/// What the window shows.
pub trait Show {
    /// What it shares with every show.
    fn desk(&mut self) -> &mut Desk;
    /// Answers a key, a click or a change of focus that happened `at`.
    fn hear(&mut self, event: Event, at: Instant);
    /// Does what is due, and says when there is more, unless that depends on an event.
    fn work(&mut self, now: Instant) -> Option<Instant>;
    /// Draws what lies over the game.
    fn draw(&self, sheet: &mut Sheet);
    /// Saves what must outlive the window.
    fn finish(self);
}

/// Runs `show` until it, or the window, is closed.
pub fn run(mut show: impl Show, link: &Link) {
    let mut pads = Pads::open();
    let mut focused = true;
    let mut overlay = Arc::new(DisplayList::new([1.0; 2]));
    let mut wake = Instant::now();
    loop {
        for (at, event) in link.events(wake) {
            if let Event::Focus(has_focus) = event {
                focused = has_focus;
            }
            show.desk().hear(&event);
            show.hear(event, at);
        }
        // A gamepad speaks to every program at once, so only the window with the focus takes its presses.
        for (name, down) in pads.poll().into_iter().filter(|(_, down)| focused || !down) {
            let key = Key { name, text: String::new(), repeat: false };
            show.hear(if down { Event::Down(key) } else { Event::Up(name) }, Instant::now());
        }
        if show.desk().closing {
            return show.finish();
        }
        let now = Instant::now();
        wake = now + DOZE;
        let Some(window) = show.desk().window else { continue };
        wake = show.work(now).map_or(wake, |due| due.min(wake));

        let mut sheet = Sheet::new(window);
        show.draw(&mut sheet);
        let desk = show.desk();
        desk.inspector.count_frames(link.frames(), now);
        desk.notices.draw(&mut sheet, now);
        let drawn = sheet.finish();
        if desk.has_new_scene() || drawn != *overlay {
            overlay = Arc::new(drawn);
            let (game, cycles, cut) = desk.take_scene();
            link.show(Picture { game, overlay: overlay.clone(), effects: desk.effects(), cycles, cut });
        }
    }
}
