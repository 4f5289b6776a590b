//! Notes the calls in which one line runs.

use std::cell::RefCell;
use std::rc::Rc;

use super::{CallStart, Onlooker};
use crate::api::Host;
use crate::script::vm::Lua;

/// A call in which the line ran.
#[derive(Clone, Default, PartialEq)]
pub struct Sighting {
    /// The id of the flyer that it ran for.
    pub flyer: Option<u64>,
    /// Such as `in tick of ship #2`.
    pub words: String,
}

/// An onlooker that waits for a line. Calling a function runs the line that it is defined on.
#[derive(Default)]
pub struct LineWatch {
    /// What messages call the file.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// The id of the one flyer that counts, if not all do.
    pub flyer: Option<u64>,
    notes: RefCell<Notes>,
}

#[derive(Default)]
struct Notes {
    /// The flyer and the name of the handler that is running, or words for any other call.
    flyer: Option<u64>,
    call: String,
    /// The id of the newest flyer as that call began.
    last_id: u64,
    /// The flyer for which the line has last been seen in this call.
    seen_for: Option<Option<u64>>,
    sightings: Vec<Sighting>,
}

impl LineWatch {
    /// Waits for `line` of the file that messages call `file`.
    pub fn new(file: &str, line: u32, flyer: Option<u64>) -> Rc<Self> {
        Rc::new(Self { file: file.into(), line, flyer, ..Self::default() })
    }

    /// What it has seen since this was last called.
    pub fn take(&self) -> Vec<Sighting> {
        std::mem::take(&mut self.notes.borrow_mut().sightings)
    }

    #[cold]
    fn note(&self, lua: &Lua) {
        let (notes, host) = (&mut *self.notes.borrow_mut(), lua.lent::<Host>());
        let mix = host.mix.borrow();
        // An `init` runs inside the call that adds its flyer.
        let newcomer = (host.init_depth.get() > 0).then(|| {
            let (_, own) = *lua.locals().first()?;
            let id = u64::try_from(own.as_table()?.get("id").as_integer()?).ok().filter(|id| *id > notes.last_id)?;
            mix.find(id).filter(|member| Some(member.serial) == own.serial()).map(|member| member.id)
        });
        let (flyer, call) = newcomer.flatten().map_or((notes.flyer, &*notes.call), |id| (Some(id), "init"));
        let counts = self.flyer.is_none() || self.flyer == flyer || self.flyer == notes.flyer;
        if counts && notes.seen_for.replace(flyer) != Some(flyer) {
            let words = match flyer.and_then(|id| mix.find(id)) {
                Some(member) => format!("in {call} of {} #{}", host.kinds().all[member.kind].name, member.id),
                None => call.into(),
            };
            let sighting = Sighting { flyer: self.flyer.or(flyer), words };
            if notes.sightings.last() != Some(&sighting) {
                notes.sightings.push(sighting);
            }
        }
    }
}

impl Onlooker for LineWatch {
    fn begin_call(self: Rc<Self>, lua: &Lua, call: &CallStart) {
        let mut notes = self.notes.borrow_mut();
        (notes.flyer, notes.seen_for) = (call.handler.map(|(id, _)| id), None);
        notes.last_id = lua.lent::<Host>().mix.borrow().last_id();
        match call.handler {
            Some((_, handler)) => handler.clone_into(&mut notes.call),
            None => notes.call = (call.describe)().0,
        }
        if self.flyer.is_some_and(|id| Some(id) != notes.flyer && id <= notes.last_id) {
            return lua.observe(None, false);
        }
        let watch = self.clone();
        lua.observe_lines(Rc::new(move |lua| {
            let running = lua.running().filter(|it| it.line == watch.line || it.begins_call == Some(watch.line));
            if running.is_some_and(|running| running.file == watch.file.as_bytes()) {
                watch.note(lua);
            }
            true
        }));
    }
}
