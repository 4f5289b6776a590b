//! One cycle.

use std::time::Instant;

use super::World;
use super::dispatch::Step;
use super::profile::STEP_NAMES;
use crate::api::circle_of;
use crate::fleets::{Batch, Member};
use crate::model::DT;
use crate::script::{Arg, Key, Slot};

/// The young garbage is collected after every cycle, and all of it this often.
const FULL_COLLECTION_CYCLES: u64 = 300;

impl World {
    /// Runs the seven steps, and then collects garbage.
    pub fn cycle(&mut self) {
        self.cycles += 1;
        self.begin_accounts();
        let (dt, fleets) = (Arg::Number(DT), Arg::Held(self.fleets));
        let steps: [&dyn Fn(); STEP_NAMES.len()] = [
            &|| self.each(Step::Move, |flyer| [flyer, dt, fleets]),
            &|| self.each(Step::Begin, |flyer| [flyer, fleets]),
            &|| self.interact(),
            &|| self.each(Step::End, |flyer| [flyer, fleets]),
            &|| self.each(Step::Tick, |flyer| [flyer, dt, fleets]),
            &|| self.apply(),
            &|| self.draw(),
            &|| self.host.vm.collect(self.cycles.is_multiple_of(FULL_COLLECTION_CYCLES)),
        ];
        let times = steps.map(|step| {
            let start = self.profile.is_some().then(Instant::now);
            step();
            start.map(|start| start.elapsed()).unwrap_or_default()
        });
        if let Some(profile) = &mut self.profile {
            profile.add_cycle(times, &self.dispatch, &self.host.kinds.borrow());
        }
    }

    /// Readies the flyers whose turns come shortly after `turn`.
    #[inline]
    fn warm(&self, turn: usize, flyer: impl Fn(usize) -> Option<Slot>) {
        if let (Some(third), Some(second), Some(first)) = (flyer(turn + 6), flyer(turn + 4), flyer(turn + 2)) {
            self.host.vm.warm([first, second, third]);
        }
    }

    /// Calls a step's handler for every flyer that has one, with the arguments that `args` makes of the flyer.
    #[inline]
    fn each<const N: usize>(&self, step: Step, args: impl Fn(Arg) -> [Arg; N]) {
        let roster = self.host.roster();
        for (place, member) in roster.members.iter().enumerate() {
            if let Some(handler) = self.dispatch.handler(step, member.kind) {
                self.warm(place, |place| roster.body(place));
                self.call(handler, member, &args(Arg::Held(member.body)));
            }
        }
    }

    fn interact(&self) {
        let (roster, space, handlers) = (self.host.roster(), self.host.space(), &self.dispatch.handlers);
        let mut meetings = self.meetings.borrow_mut();
        meetings.prepare(&space, &roster, &self.dispatch.rules, |place, member| {
            self.warm(place, |place| roster.body(place));
            match self.host.vm.peek(member.body, circle_of) {
                Ok(Some(circle)) => return Some(circle),
                Ok(None) => self.warn_of_no_position(member),
                Err(fault) => self.blame(member, &fault),
            }
            None
        });
        let (mut batch, mut place) = (Batch::default(), 0);
        while place < roster.members.len() {
            place = meetings.find(&space, &roster, place, &mut batch);
            for (index, (seeker, own)) in batch.seekers.iter().enumerate() {
                self.warm(index, |index| Some(roster.members[batch.seekers.get(index)?.0].body));
                let member = &roster.members[*seeker];
                for (index, meeting) in own.clone().zip(&batch.meetings[own.clone()]) {
                    if let Some(later) = batch.meetings.get(index + 4) {
                        self.host.vm.warm_argument(roster.members[later.other as usize].body);
                    }
                    let handler = &handlers[meeting.handler as usize];
                    if handler.off.get() {
                        meetings.forget(meeting.handler);
                    } else {
                        let other = roster.members[meeting.other as usize].body;
                        self.call(handler, member, &[member.body, other, self.fleets].map(Arg::Held));
                    }
                }
            }
        }
    }

    fn draw(&self) {
        let (host, roster) = (&self.host, self.host.roster());
        let drawing = roster
            .members
            .iter()
            .enumerate()
            .filter(|(_, member)| self.dispatch.handler(Step::Draw, member.kind).is_some());
        let layered = |(place, member)| {
            self.warm(place, |place| roster.body(place));
            (self.layer(member), place, member)
        };
        let mut order: Vec<_> = drawing.map(layered).collect();
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.cameras.borrow_mut().clear();
        host.pen.down.set(true);
        for (_, place, member) in order {
            let Some(handler) = self.dispatch.handler(Step::Draw, member.kind) else { continue };
            let before = host.cabinet.display.borrow().extent();
            self.warm(place, |place| roster.body(place));
            host.pen.reset();
            self.call(handler, member, &[member.body, self.screen].map(Arg::Held));
            if host.pen.overflowed.take() || handler.off.get() {
                // What a runaway drew would leave no room for the flyers after it.
                host.cabinet.display.borrow_mut().truncate(before);
            }
            if let Some(shift) = host.pen.first_shift.get() {
                self.cameras.borrow_mut().push((member.id, shift));
            }
        }
        host.pen.down.set(false);
        drop(roster);
        // A `draw` that kept `fleets` may have used it.
        self.apply();
    }

    fn layer(&self, member: &Member<Slot>) -> f64 {
        let fault = match self.host.vm.peek(member.body, |flyer| flyer.number(Key::Layer)) {
            Ok(Some(layer)) if layer.is_nan() => "layer is NaN".to_owned(),
            // Adding zero makes -0 the same layer as 0.
            Ok(layer) => return layer.unwrap_or(0.0) + 0.0,
            Err(sort) => format!("layer is a {sort}, not a number"),
        };
        self.blame(member, &fault);
        0.0
    }
}
