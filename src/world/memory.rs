//! What happens when the scripts' memory is full.

use mlua::Value;

use super::World;
use crate::fleets::KindId;
use crate::model::error::ScriptError;
use crate::model::limits;
use crate::script::{Blueprint, MEMORY_HINT};

/// A script that filled the memory may still hold it, so the others get this much more, a few times.
const REPRIEVE: usize = 32 << 20;
const MOST_REPRIEVES: usize = 4;
/// A kind that holds less than this is no suspect.
const HOARD: usize = 10 << 20;

impl World {
    /// Frees what it can after a flyer of the kind `asking` was refused memory. Whoever asks last need not be who
    /// holds it: if another kind does, this switches that one off and returns true.
    pub(super) fn make_room(&self, asking: KindId) -> bool {
        let vm = &self.host.vm;
        vm.collect(true);
        if vm.memory() + REPRIEVE < limits::MEMORY + self.reprieves.get() * REPRIEVE {
            return false;
        }
        self.reprieves.set(MOST_REPRIEVES.min(self.reprieves.get() + 1));
        vm.allow(limits::MEMORY + self.reprieves.get() * REPRIEVE);
        let Some(hoarder) = self.hoarder(asking).filter(|hoarder| *hoarder != asking) else { return false };
        let mut running =
            self.dispatch.handlers.iter().filter(|handler| handler.kind == hoarder && !handler.off.get()).peekable();
        let any = running.peek().is_some();
        for handler in running {
            let message = format!("its kind holds most of the {} MB that scripts may use", limits::MEMORY >> 20);
            let hint = Some(MEMORY_HINT.into());
            self.switch_off(handler, ScriptError { message, hint, ..handler.site.clone() }, Vec::new());
        }
        any
    }

    /// The kind whose flyers and code keep most alive. What kinds share counts for each, so `asking` wins a near tie.
    fn hoarder(&self, asking: KindId) -> Option<KindId> {
        let (host, roster) = (&self.host, self.host.roster());
        let weigh = |(kind, blueprint): (KindId, &Blueprint)| {
            let flyers = roster.of_kind(kind).iter().map(|place| host.vm.held(roster.members[*place as usize].body));
            let weight = host.sandbox().weigh(flyers.chain([Value::Table(blueprint.table.clone())]).collect());
            (if kind == asking { weight * 2 } else { weight }, kind)
        };
        host.kinds.borrow().present().map(weigh).max().filter(|(weight, _)| *weight >= HOARD).map(|(_, kind)| kind)
    }
}
