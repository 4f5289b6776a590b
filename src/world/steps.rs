//! How each step of the cycle goes through the flyers.

use super::dispatch::{Dispatch, Handler, Step};
use super::{Runner, prefetch};
use crate::api::{FieldError, circle_of, collider_of, drifted};
use crate::fleets::{Batch, Meetings, Member};
use crate::model::DT;
use crate::model::camera::Camera;
use crate::model::display::DisplayList;
use crate::model::geometry::Circle;
use crate::script::vm::Argument::{self, Held};
use crate::script::vm::{Budget, FieldName, Slot};

impl Runner<'_> {
    /// Step 1. A flyer whose handler is `space.drift` itself is moved with no call of Lua, and its circle is noted.
    pub(super) fn move_all(&mut self, dispatch: &Dispatch, circles: &mut Vec<Option<Circle>>) {
        let (roster, space, fleets) = (self.host.roster(), self.host.space(), Held(self.host.fleets));
        circles.clear();
        for (place, member) in roster.members.iter().enumerate().filter(|_| dispatch.has(Step::Move)) {
            if let Some(handler) = dispatch.handler(Step::Move, member.kind).filter(|handler| self.is_on(handler)) {
                if !handler.only_drifts {
                    prefetch::motion(self.lua, place, |place| roster.body(place));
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
    pub(super) fn each<const N: usize>(
        &mut self,
        dispatch: &Dispatch,
        step: Step,
        arguments: impl Fn(Argument) -> [Argument; N],
    ) {
        if !dispatch.has(step) {
            return;
        }
        let roster = self.host.roster();
        for (place, member) in roster.members.iter().enumerate() {
            if let Some(handler) = dispatch.handler(step, member.kind).filter(|handler| self.is_on(handler)) {
                prefetch::flyers(self.lua, place, |place| roster.body(place));
                self.call(handler, member, arguments(Held(member.body)));
            }
        }
    }

    /// Step 3. `drifted` has the circles that step 1 noted.
    pub(super) fn interact(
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
            prefetch::motion(self.lua, place, |place| roster.body(place));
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
                prefetch::seekers(self.lua, &roster, &batch.meetings()[index..]);
                if handler.names_argument {
                    prefetch::motion(self.lua, index, |index| others.get(index).copied());
                }
                if self.is_on(handler) {
                    self.call(handler, member, [Held(member.body), Held(others[index]), Held(fleets)]);
                } else {
                    meetings.forget(member.kind, meeting.handler);
                }
            }
        }
    }

    /// Step 7, once for each view. With several, it gives them side by side.
    pub(super) fn draw(&mut self, dispatch: &Dispatch, blank: DisplayList) -> DisplayList {
        let (host, roster) = (self.host, self.host.roster());
        let mut order = Vec::new();
        for (place, member) in roster.members.iter().enumerate() {
            if let Some(handler) = dispatch.handler(Step::Draw, member.kind).filter(|handler| self.is_on(handler)) {
                prefetch::header(self.lua, &roster, place);
                order.push((self.layer(member), place, handler));
            }
        }
        drop(roster);
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        let views: Vec<_> = host.views().into_iter().map(|player| (player, host.look(player))).collect();
        let mut lists = Vec::new();
        for (&(player, look), list) in views.iter().zip(std::iter::repeat_n(blank, views.len())) {
            host.drawing.begin(list, look);
            player.inspect(|_| host.set_screen_player(self.lua, player));
            let cameras = self.draw_view(&order);
            player.inspect(|_| host.set_screen_player(self.lua, None));
            if lists.is_empty() {
                self.bookkeeping.cameras = cameras;
            }
            lists.push(host.drawing.take_list());
        }
        // A `draw` that kept `fleets` may have used it.
        self.apply_changes();
        host.drawing.finish(views[0].1);
        DisplayList::side_by_side(views.into_iter().map(|(player, _)| player).collect(), lists)
    }

    /// Draws one view from the lowest layer up, and returns the flyers that showed themselves through their own cameras.
    fn draw_view(&mut self, order: &[(f64, usize, &Handler)]) -> Vec<(u64, Camera)> {
        let (drawing, roster, mut cameras) = (&self.host.drawing, self.host.roster(), Vec::new());
        for &(_, place, handler) in order {
            if !self.is_on(handler) {
                continue;
            }
            let (member, before) = (&roster.members[place], drawing.list.borrow().as_ref().map(DisplayList::extent));
            prefetch::flyers(self.lua, place, |place| roster.body(place));
            drawing.reset();
            self.call(handler, member, [Held(member.body), Held(self.host.screen)]);
            if drawing.overflowed.take() || !self.is_on(handler) {
                // What a runaway drew would leave no room for the flyers after it.
                drawing.list.borrow_mut().iter_mut().zip(before).for_each(|(list, before)| list.truncate(before));
            }
            cameras.extend(drawing.own_camera.get().map(|camera| (member.id, camera)));
        }
        cameras
    }

    fn layer(&self, member: &Member<Slot>) -> f64 {
        let fault = match self.lua.peek(member.body, |flyer| flyer.number(FieldName::Layer)) {
            Ok(Some(layer)) if layer.is_nan() => "is NaN".to_owned(),
            // Adding zero makes -0 the same layer as 0.
            Ok(layer) => return layer.unwrap_or(0.0) + 0.0,
            Err(sort) => format!("is a {sort}, not a number"),
        };
        self.blame(member, &FieldError { field: "layer", fault });
        0.0
    }
}
