//! Thousands of flyers outgrow the processor's cache, so each step has it fetch those whose turns are coming. A flyer is
//! fetched in stages, since each part of it says where the next one lies. None of this changes any result.

use crate::fleets::{Meeting, Roster};
use crate::script::vm::{Lua, Slot};

/// Fetches all the fields of the flyers shortly after `turn`.
#[inline]
pub fn flyers(lua: &Lua, turn: usize, flyer: impl Fn(usize) -> Option<Slot>) {
    if let (Some(third), Some(second), Some(first)) = (flyer(turn + 6), flyer(turn + 4), flyer(turn + 2)) {
        lua.warm_header(third);
        lua.warm_fields(second);
        lua.warm_vectors(first);
    }
}

/// Fetches only the positions and velocities of the flyers shortly after `turn`.
#[inline]
pub fn motion(lua: &Lua, turn: usize, flyer: impl Fn(usize) -> Option<Slot>) {
    if let (Some(third), Some(second), Some(first)) = (flyer(turn + 9), flyer(turn + 6), flyer(turn + 3)) {
        lua.warm_header(third);
        lua.warm_motion(second);
        lua.warm_vectors(first);
    }
}

/// Fetches only the start of the table of a flyer shortly after `place`.
#[inline]
pub fn header(lua: &Lua, roster: &Roster<Slot>, place: usize) {
    roster.body(place + 8).into_iter().for_each(|later| lua.warm_header(later));
}

/// Fetches the flyers whose handlers the `coming` meetings will soon call.
#[inline]
pub fn seekers(lua: &Lua, roster: &Roster<Slot>, coming: &[Meeting]) {
    if let [_, _, before, soon, _, _, _, later, ..] = coming {
        lua.warm_header(roster.members[later.seeker as usize].body);
        if before.seeker != soon.seeker {
            lua.warm_fields(roster.members[soon.seeker as usize].body);
        }
    }
}
