//! The player's keys and mouse as the source of a game's input, on a clock that stops when the game does.

use std::borrow::Cow;
use std::time::Instant;

use crate::app::KeyPress;
use crate::app::context::Context;
use crate::app::input_queue::InputQueue;
use crate::app::playhead::Playhead;
use crate::app::timing::Stopwatch;
use crate::model::device::Device;
use crate::model::input::Input;
use crate::model::keys::{Bindings, is_mouse};
use crate::model::manifest::Manifest;
use crate::raster::View;
use crate::simulation::{Event, Simulation};

/// What the player has done since the last cycle.
#[derive(Default)]
pub struct Controls {
    /// The keys that the game has yet to hear of.
    pub queue: InputQueue,
    /// The game's own time.
    pub clock: Stopwatch,
    /// The player's own keys, if they are not those that the game was given, as a guest's are not.
    pub own_keys: Option<Bindings>,
}

impl Controls {
    /// Notes that `key` went down `at`.
    pub fn press(&mut self, key: &KeyPress, at: Instant) {
        self.queue.press(key.name, key.typed(), self.clock.read(at));
    }

    /// Drops the presses and the time so far, which were meant for a game that is gone.
    pub fn discard(&mut self, now: Instant) {
        self.queue.discard(self.clock.read(now));
    }

    /// The input for a cycle of `simulation` that runs now.
    pub fn take(&mut self, simulation: &Simulation, context: &Context) -> Input {
        if let Some((at, inside)) = pointer(simulation, context) {
            self.queue.point(at, inside);
        }
        self.queue.share_keyboard(simulation.shares_keyboard());
        let manifest = self.manifest(simulation, context);
        self.queue.take(self.clock.read(context.now), &manifest)
    }

    /// The game's manifest, with the keys that this player has. On a touch screen, those that its controls press are
    /// among the first player's.
    pub fn manifest<'a>(&self, simulation: &'a Simulation, context: &Context) -> Cow<'a, Manifest> {
        let mut manifest = Cow::Borrowed(simulation.manifest());
        self.own_keys.iter().for_each(|keys| manifest.to_mut().rebind(keys));
        if context.browser.is_touched {
            let (controls, manifest) = (simulation.touch_controls(), manifest.to_mut());
            (manifest.keys, manifest.all_keys) =
                (controls.added_to(&manifest.keys), controls.added_to(&manifest.all_keys));
        }
        manifest
    }
}

/// Tells the game what the player is using, if that has changed.
pub fn tell_device(playhead: &mut Playhead, context: &Context) {
    // With several players, prompts would change at each one's press.
    let has_company = playhead.simulation().players().len() > 1;
    let device = Some(context.device()).filter(|it| *it == Device::Touch || !has_company).unwrap_or_default();
    if device != playhead.simulation().device() {
        playhead.tell(Event::Device(device));
    }
}

/// The cursor hides while keys are used, unless the game takes the mouse too. While the game `has_mouse`, it can also
/// hide the cursor over its view.
pub fn shows_cursor(simulation: &Simulation, has_mouse: bool, context: &Context) -> bool {
    let over_view = pointer(simulation, context).is_some_and(|(_, inside)| inside);
    let hidden_by_game = has_mouse && over_view && !simulation.shows_cursor();
    !hidden_by_game
        && (context.using_mouse || simulation.manifest().all_keys.values().flatten().any(|key| is_mouse(key)))
}

/// The whole pixel of the view that is nearest to the mouse, and whether the mouse is over the view. Of several views
/// side by side, that is the first.
fn pointer(simulation: &Simulation, context: &Context) -> Option<([i16; 2], bool)> {
    let size = simulation.display().each_view()[0].1.size;
    let at = View::of(simulation.display(), context.window?).to_game(context.pointer?);
    let nearest = [0, 1].map(|axis| at[axis].clamp(0.0, size[axis]));
    // Pixel art shows which pixel the mouse is over.
    let whole = if simulation.display().pixel_art { f32::floor } else { f32::round };
    Some((nearest.map(|part| whole(part) as i16), nearest == at))
}
