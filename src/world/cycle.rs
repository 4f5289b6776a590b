//! One cycle: the seven steps, and then the garbage.

use super::dispatch::Step;
use super::{Workspace, World};
use crate::model::DT;
use crate::model::display::DisplayList;
use crate::script::vm::Argument::{Held, Number};

/// The young garbage is collected after every cycle, and all of it this often.
const FULL_COLLECTION_CYCLES: u64 = 300;

impl World {
    /// Runs the seven steps, drawing on `list`, and then collects garbage.
    pub fn cycle(&mut self, list: DisplayList, workspace: &mut Workspace) -> DisplayList {
        let Workspace { meetings, batch, drifted, profile, is_unseen, draws_at_random } = workspace;
        let dispatch = &*self.bookkeeping.dispatch.clone();
        self.bookkeeping.cycles += 1;
        self.host.maps.cycles.set(self.bookkeeping.cycles);
        self.host.touch.get_mut().this_cycle = None;
        let list = self.run(profile.as_mut(), |runner| {
            let fleets = Held(runner.host.fleets);
            let is_paused = runner.host.pause.borrow_mut().begin_cycle();
            let dispatch = if is_paused { dispatch.while_paused(&runner.host.kinds()) } else { dispatch };
            runner.begin_accounts();
            runner.step(1, |runner| runner.move_all(dispatch, drifted));
            runner.step(2, |runner| runner.each(dispatch, Step::Begin, |flyer| [flyer, fleets]));
            runner.step(3, |runner| runner.interact(dispatch, meetings, batch, drifted));
            runner.step(4, |runner| runner.each(dispatch, Step::End, |flyer| [flyer, fleets]));
            runner.step(5, |runner| runner.each(dispatch, Step::Tick, |flyer| [flyer, Number(DT), fleets]));
            runner.host.pause.borrow_mut().end_steps();
            runner.step(6, |runner| runner.apply_changes());
            if *is_unseen && !*draws_at_random {
                return list;
            }
            let generator = runner.host.carried.borrow().generator.clone();
            let list = runner.step(7, |runner| runner.draw(dispatch, list));
            *draws_at_random |= generator != runner.host.carried.borrow().generator;
            list
        });
        self.collect(self.bookkeeping.cycles.is_multiple_of(FULL_COLLECTION_CYCLES));
        profile.iter_mut().for_each(|profile| profile.finish_cycle(dispatch));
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
