//! What the inspector knows: who is where, what the picked flyer holds, and where the time goes.

mod dial;
mod fields;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

pub use self::dial::Dial;
use crate::model::camera::Camera;
use crate::model::data::Data;
use crate::model::display::Point;
use crate::model::geometry::{Circle, Collider, Space, Vec2};
use crate::raster::View;
use crate::simulation::{FlyerSummary, Profile, Simulation};

/// How many cycles each profile averages over, so that its figures can be read.
const PROFILE_CYCLES: u64 = 30;
/// How many window pixels a click may miss by.
const CLICK_SLACK: f64 = 12.0;

/// A flyer that has a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// Its id.
    pub id: u64,
    /// The room that it takes up in the world.
    pub collider: Collider,
    /// The camera through which it is drawn.
    pub camera: Camera,
}

/// One field of the picked flyer.
pub struct Field {
    /// Its name.
    pub name: String,
    /// Its value, in a few words.
    pub text: String,
    /// The numbers in that which can be dragged.
    pub dials: Vec<Dial>,
}

/// The flyer whose fields are shown.
pub struct Picked {
    /// Its id.
    pub id: u64,
    /// Its kind.
    pub kind: Rc<str>,
    /// The camera through which it was last drawn.
    pub camera: Camera,
    /// Its own fields, as last seen.
    pub fields: Vec<Field>,
    /// The same for those that it has from its kind.
    pub inherited: Vec<Field>,
    /// Whether it has left the mix.
    pub gone: bool,
}

/// What the inspector shows, kept fresh while it is open.
#[derive(Default)]
pub struct Inspector {
    /// Whether it is shown.
    pub open: bool,
    /// The cycle that it last looked at.
    pub cycle: u64,
    /// Every flyer that has a place.
    pub spots: Vec<Spot>,
    /// How many there are of each kind.
    pub counts: BTreeMap<Rc<str>, usize>,
    /// The flyer that was clicked.
    pub picked: Option<Picked>,
    /// The latest half-second.
    pub profile: Option<Profile>,
    /// Frames that reached the screen in the last second.
    pub frame_rate: u64,
    frames_at: Option<(u64, Instant)>,
}

impl Inspector {
    /// Opens or closes it.
    pub fn toggle(&mut self, simulation: &Simulation) {
        *self = Self { open: !self.open, frame_rate: self.frame_rate, ..Self::default() };
        self.refresh(simulation);
    }

    /// Has the game's time `measured` while that is `wanted`, and takes the figures whenever there are enough.
    pub fn follow_profile(&mut self, measured: &mut Option<Profile>, wanted: bool) {
        if !wanted {
            return (*measured, self.profile) = (None, None);
        }
        let enough = if self.profile.is_some() { PROFILE_CYCLES } else { 1 };
        if measured.get_or_insert_default().cycles >= enough {
            self.profile = measured.replace(Profile::default());
        }
    }

    /// Works out the frame rate from the total of `frames`.
    pub fn count_frames(&mut self, frames: u64, now: Instant) {
        let (before, then) = *self.frames_at.get_or_insert((frames, now));
        if now - then >= Duration::from_secs(1) {
            self.frame_rate = ((frames - before) as f64 / (now - then).as_secs_f64()).round() as u64;
            self.frames_at = Some((frames, now));
        }
    }

    /// Picks the flyer under a pixel of the window, or none.
    pub fn click(&mut self, simulation: &Simulation, window: [u32; 2], pixel: Point) {
        let view = View::of(simulation.display(), window);
        let [x, y] = view.to_game(pixel).map(f64::from);
        let slack = CLICK_SLACK / f64::from(view.scale);
        let id = nearest(&self.spots, simulation.manifest().space, Vec2::new(x, y), slack);
        let flyer = simulation.survey().into_iter().find(|flyer| Some(flyer.id) == id);
        self.pick(simulation, flyer);
    }

    /// Picks the next flyer of `kind`, which reaches those that have no place to click.
    pub fn click_kind(&mut self, simulation: &Simulation, kind: &str) {
        let mut flyers = simulation.survey();
        flyers.retain(|flyer| *flyer.kind == *kind);
        let current = flyers.iter().position(|flyer| self.picked.as_ref().is_some_and(|old| old.id == flyer.id));
        let next = current.map_or(0, |index| (index + 1) % flyers.len());
        self.pick(simulation, flyers.into_iter().nth(next));
    }

    /// Opens it, if it is closed.
    pub fn open_on(&mut self, simulation: &Simulation) {
        if !self.open {
            self.toggle(simulation);
        }
    }

    /// Opens it on the flyer with this id.
    pub fn show(&mut self, simulation: &Simulation, id: u64) {
        self.open = true;
        let flyer = simulation.survey().into_iter().find(|flyer| flyer.id == id);
        self.pick(simulation, flyer);
    }

    /// Where the picked flyer is.
    pub fn picked_spot(&self) -> Option<Spot> {
        let picked = self.picked.as_ref().filter(|picked| !picked.gone)?;
        self.spots.iter().find(|spot| spot.id == picked.id).copied()
    }

    fn pick(&mut self, simulation: &Simulation, flyer: Option<FlyerSummary>) {
        self.picked = flyer.map(|FlyerSummary { id, kind, camera, .. }| Picked {
            id,
            camera,
            kind,
            fields: Vec::new(),
            inherited: Vec::new(),
            gone: false,
        });
        self.refresh(simulation);
    }

    /// Looks at the game again, while it is open.
    pub fn refresh(&mut self, simulation: &Simulation) {
        if !self.open {
            return;
        }
        self.cycle = simulation.frame();
        self.spots.clear();
        self.counts.clear();
        let mut picked_is_here = false;
        for FlyerSummary { id, kind, collider, camera } in simulation.survey() {
            if let Some(picked) = self.picked.as_mut().filter(|picked| picked.id == id && picked.kind == kind) {
                (picked_is_here, picked.camera) = (true, camera);
            }
            self.spots.extend(collider.map(|collider| Spot { id, collider, camera }));
            *self.counts.entry(kind).or_default() += 1;
        }
        if let Some(picked) = &mut self.picked {
            let found = simulation.fields(picked.id).filter(|_| picked_is_here);
            let describe = |(name, value): (String, Data)| Field {
                text: fields::describe(&value),
                dials: Dial::all_of(&name, &value),
                name,
            };
            picked.gone = found.is_none();
            if let Some(found) = found {
                let odd = simulation.world().odd_fields(picked.id).into_iter();
                let odd = odd.map(|(name, text)| Field { name, text, dials: Vec::new() });
                picked.fields = found.into_iter().map(describe).chain(odd).collect();
                picked.fields.sort_by(|a, b| a.name.cmp(&b.name));
                picked.inherited = simulation.inherited(picked.id).into_iter().flatten().map(describe).collect();
            }
        }
    }
}

/// The flyer whose centre is nearest, of those that `at` is inside or within `slack` of.
fn nearest(spots: &[Spot], space: Space, at: Vec2, slack: f64) -> Option<u64> {
    let click = |spot: &Spot| Circle { at: spot.camera.to_world(at), radius: slack / spot.camera.zoom() };
    let distance = |spot: &Spot| space.offset(click(spot).at, spot.collider.circle.at).length() * spot.camera.zoom();
    let near = spots.iter().filter(|spot| {
        space.colliders_within(Collider::from(click(spot)).wrapped(&space), spot.collider.wrapped(&space), 0.0)
    });
    near.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|spot| spot.id)
}
