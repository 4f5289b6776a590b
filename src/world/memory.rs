//! What happens when the scripts' memory is full.

use super::Runner;
use crate::fleets::KindId;
use crate::model::error::ScriptError;
use crate::model::limits;
use crate::script::kinds::Blueprint;
use crate::script::wording::{self, MEMORY_HINT};

/// A script that filled the memory may still hold it, so the others get this much more, a few times.
const REPRIEVE: usize = 32 << 20;
const MOST_REPRIEVES: usize = 4;
/// A kind that holds less than this is not suspected of having filled the memory.
const SUSPICIOUS: usize = 10 << 20;

impl Runner<'_> {
    /// Frees what it can after a flyer of the kind `asking` was refused memory. Whoever asks last need not be who
    /// holds it: if another kind does, this switches that one off and returns true.
    pub(super) fn make_room(&mut self, asking: KindId) -> bool {
        self.lua.collect(true);
        let reprieves = &mut self.bookkeeping.reprieves;
        if self.lua.memory() + REPRIEVE < limits::MEMORY + *reprieves * REPRIEVE {
            return false;
        }
        *reprieves = MOST_REPRIEVES.min(*reprieves + 1);
        self.lua.allow_memory(limits::MEMORY + *reprieves * REPRIEVE);
        let Some(heaviest) = self.heaviest(asking).filter(|heaviest| *heaviest != asking) else { return false };
        let dispatch = self.bookkeeping.dispatch.clone();
        let running: Vec<_> = dispatch.handlers.iter().filter(|it| it.kind == heaviest && self.is_on(it)).collect();
        for handler in &running {
            let message = format!("its kind holds most of the {} MB that scripts may use", limits::MEMORY >> 20);
            let error = wording::at_site(&self.host.modules.sources(), &handler.site, message);
            self.switch_off(handler, ScriptError { hint: Some(MEMORY_HINT.into()), ..error }, Vec::new());
        }
        !running.is_empty()
    }

    /// The kind whose flyers and code keep most alive. What kinds share counts for each, so `asking` wins a near tie.
    fn heaviest(&self, asking: KindId) -> Option<KindId> {
        let roster = self.host.roster();
        let weigh = |(kind, blueprint): (KindId, &Blueprint)| {
            let flyers = roster.of_kind(kind).iter().map(|place| roster.members[*place as usize].body);
            let values = flyers.chain([blueprint.table]).map(|slot| self.lua.held(slot));
            let weight = self.host.modules.sandbox.weigh(self.lua, values);
            (if kind == asking { weight * 2 } else { weight }, kind)
        };
        self.host.kinds().present().map(weigh).max().filter(|(weight, _)| *weight >= SUSPICIOUS).map(|(_, kind)| kind)
    }
}
