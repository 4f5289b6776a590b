//! One cycle.

use std::time::Instant;

use super::dispatch::{Dispatch, Step};
use super::{Runner, Workspace, World};
use crate::api::{circle_of, collider_of, drifted};
use crate::fleets::{Batch, Meetings, Member};
use crate::model::DT;
use crate::model::display::DisplayList;
use crate::model::geometry::Circle;
use crate::script::vm::Argument::{self, Held};
use crate::script::vm::{Budget, FieldName, Slot};

/// The young garbage is collected after every cycle, and all of it this often.
const FULL_COLLECTION_CYCLES: u64 = 300;

impl World {
    /// Runs the seven steps, drawing on `list`, and then collects garbage.
    pub fn cycle(
        &mut self,
        list: DisplayList,
        Workspace { meetings, batch, drifted, profile }: &mut Workspace,
    ) -> DisplayList {
        self.bookkeeping.cycles += 1;
        let dispatch = self.bookkeeping.dispatch.clone();
        let mut start = profile.is_some().then(Instant::now);
        let list = self.run(profile.as_mut(), |runner| {
            let (dt, fleets) = (Argument::Number(DT), Held(runner.host.fleets));
            runner.begin_accounts();
            runner.timed(&mut start, 0, |runner| runner.move_all(&dispatch, drifted));
            runner.timed(&mut start, 1, |runner| runner.each(&dispatch, Step::Begin, |flyer| [flyer, fleets]));
            runner.timed(&mut start, 2, |runner| runner.interact(&dispatch, meetings, batch, drifted));
            runner.timed(&mut start, 3, |runner| runner.each(&dispatch, Step::End, |flyer| [flyer, fleets]));
            runner.timed(&mut start, 4, |runner| runner.each(&dispatch, Step::Tick, |flyer| [flyer, dt, fleets]));
            runner.timed(&mut start, 5, |runner| runner.apply_changes());
            runner.timed(&mut start, 6, |runner| runner.draw(&dispatch, list))
        });
        self.collect(self.bookkeeping.cycles.is_multiple_of(FULL_COLLECTION_CYCLES));
        if let (Some(profile), Some(start)) = (profile, start) {
            profile.steps[7].1 += start.elapsed();
            profile.finish_cycle(&dispatch);
        }
        list
    }

    /// Runs step 7 alone.
    pub fn draw(&mut self, list: DisplayList) -> DisplayList {
        let dispatch = self.bookkeeping.dispatch.clone();
        self.run(None, |runner| {
            runner.begin_accounts();
            runner.draw(&dispatch, list)
        })
    }
}

impl Runner<'_> {
    /// Runs the step with this number in the profile. `start` is when the last one ended, if there is a profile.
    fn timed<T>(&mut self, start: &mut Option<Instant>, number: usize, step: impl FnOnce(&mut Self) -> T) -> T {
        let result = step(self);
        if let (Some(profile), Some(start)) = (&mut self.profile, start) {
            let began = std::mem::replace(start, Instant::now());
            profile.steps[number].1 += *start - began;
        }
        result
    }

    /// Has the processor fetch the flyers whose turns come shortly after `turn`.
    #[inline]
    fn warm(&self, turn: usize, flyer: impl Fn(usize) -> Option<Slot>) {
        if let (Some(third), Some(second), Some(first)) = (flyer(turn + 6), flyer(turn + 4), flyer(turn + 2)) {
            self.lua.warm_header(third);
            self.lua.warm_fields(second);
            self.lua.warm_vectors(first);
        }
    }

    /// The same, where little but their positions and velocities will be read.
    #[inline]
    fn warm_motion(&self, turn: usize, flyer: impl Fn(usize) -> Option<Slot>) {
        if let (Some(third), Some(second), Some(first)) = (flyer(turn + 9), flyer(turn + 6), flyer(turn + 3)) {
            self.lua.warm_header(third);
            self.lua.warm_motion(second);
            self.lua.warm_vectors(first);
        }
    }

    /// Step 1. A flyer whose handler is `space.drift` itself is moved with no call of Lua, and its circle is noted.
    fn move_all(&mut self, dispatch: &Dispatch, circles: &mut Vec<Option<Circle>>) {
        let (roster, space, fleets) = (self.host.roster(), self.host.space(), Held(self.host.fleets));
        circles.clear();
        for (place, member) in roster.members.iter().enumerate().filter(|_| dispatch.has(Step::Move)) {
            if let Some(handler) = dispatch.handler(Step::Move, member.kind).filter(|handler| self.is_on(handler)) {
                if !handler.only_drifts {
                    self.warm_motion(place, |place| roster.body(place));
                }
                if handler.only_drifts
                    && let Some(circle) = self.lua.move_held(member.body, move |flyer| drifted(flyer, space))
                {
                    circles.resize(place, None);
                    circles.push(circle);
                    self.account(handler, Budget::default());
                } else {
                    self.call(handler, member, [Held(member.body), Argument::Number(DT), fleets]);
                }
            }
        }
    }

    /// Calls a step's handler for every flyer that has one, with the arguments that `arguments` makes of the flyer.
    #[inline]
    fn each<const N: usize>(&mut self, dispatch: &Dispatch, step: Step, arguments: impl Fn(Argument) -> [Argument; N]) {
        if !dispatch.has(step) {
            return;
        }
        let roster = self.host.roster();
        for (place, member) in roster.members.iter().enumerate() {
            if let Some(handler) = dispatch.handler(step, member.kind).filter(|handler| self.is_on(handler)) {
                self.warm(place, |place| roster.body(place));
                self.call(handler, member, arguments(Held(member.body)));
            }
        }
    }

    fn interact(
        &mut self,
        dispatch: &Dispatch,
        meetings: &mut Meetings,
        batch: &mut Batch,
        drifted: &[Option<Circle>],
    ) {
        let (roster, space, fleets) = (self.host.roster(), self.host.space(), self.host.fleets);
        let boxes = self.host.has_boxes();
        // Any script that has run since may have changed those circles.
        let drifted = if boxes || self.has_called { &[] } else { drifted };
        meetings.prepare(&space, &roster, &dispatch.rules, |place, member| {
            if let Some(Some(circle)) = drifted.get(place) {
                return Some((*circle).into());
            }
            self.warm_motion(place, |place| roster.body(place));
            if !boxes && let Some(circle) = self.lua.peek(member.body, circle_of) {
                return Some(circle.into());
            }
            match self.lua.peek(member.body, move |flyer| collider_of(flyer, boxes)) {
                Ok(Some(collider)) => return Some(collider),
                Ok(None) => self.warn_of_no_position(member),
                Err(problem) => self.blame(member, &problem),
            }
            None
        });
        let (mut others, mut place) = (Vec::new(), 0);
        while place < roster.members.len() {
            place = meetings.find(&space, &roster, &dispatch.rules, place, batch);
            // The others lie anywhere in the roster, and a loop that does nothing else fetches many of them at once.
            others.clear();
            others.extend(batch.meetings().iter().map(|meeting| roster.members[meeting.other as usize].body));
            for (index, meeting) in batch.meetings().iter().enumerate() {
                let (member, handler) =
                    (&roster.members[meeting.seeker as usize], &dispatch.handlers[meeting.handler as usize]);
                if let Some([.., before, soon, _, _, _, later]) = batch.meetings().get(index..index + 8) {
                    self.lua.warm_header(roster.members[later.seeker as usize].body);
                    if before.seeker != soon.seeker {
                        self.lua.warm_fields(roster.members[soon.seeker as usize].body);
                    }
                }
                if handler.names_argument {
                    self.warm_motion(index, |index| others.get(index).copied());
                }
                if self.is_on(handler) {
                    self.call(handler, member, [Held(member.body), Held(others[index]), Held(fleets)]);
                } else {
                    meetings.forget(member.kind, meeting.handler);
                }
            }
        }
    }

    fn draw(&mut self, dispatch: &Dispatch, list: DisplayList) -> DisplayList {
        let (drawing, roster) = (&self.host.drawing, self.host.roster());
        let mut order = Vec::new();
        for (place, member) in roster.members.iter().enumerate() {
            if let Some(handler) = dispatch.handler(Step::Draw, member.kind).filter(|handler| self.is_on(handler)) {
                roster.body(place + 8).into_iter().for_each(|later| self.lua.warm_header(later));
                order.push((self.layer(member), place, handler));
            }
        }
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.bookkeeping.cameras.clear();
        drawing.begin(list, self.host.look());
        for (_, place, handler) in order {
            if !self.is_on(handler) {
                continue;
            }
            let (member, before) = (&roster.members[place], drawing.list.borrow().as_ref().map(DisplayList::extent));
            self.warm(place, |place| roster.body(place));
            drawing.reset();
            self.call(handler, member, [Held(member.body), Held(self.host.screen)]);
            if drawing.overflowed.take() || !self.is_on(handler) {
                // What a runaway drew would leave no room for the flyers after it.
                drawing.list.borrow_mut().iter_mut().zip(before).for_each(|(list, before)| list.truncate(before));
            }
            self.bookkeeping.cameras.extend(drawing.own_camera.get().map(|camera| (member.id, camera)));
        }
        drop(roster);
        // A `draw` that kept `fleets` may have used it.
        self.apply_changes();
        drawing.finish()
    }

    fn layer(&self, member: &Member<Slot>) -> f64 {
        let problem = match self.lua.peek(member.body, |flyer| flyer.number(FieldName::Layer)) {
            Ok(Some(layer)) if layer.is_nan() => "layer is NaN".to_owned(),
            // Adding zero makes -0 the same layer as 0.
            Ok(layer) => return layer.unwrap_or(0.0) + 0.0,
            Err(sort) => format!("layer is a {sort}, not a number"),
        };
        self.blame(member, &problem);
        0.0
    }
}
