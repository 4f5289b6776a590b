//! Lets someone see each call that the host makes of a script. With nobody looking, a call pays one test for it.

use std::rc::Rc;

use super::dispatch::Handler;
use super::{Runner, World};
use crate::fleets::Member;
use crate::script::vm::{Argument, Lua, Slot};
use crate::script::wording;

/// A call that the host is about to make.
pub struct CallStart<'a> {
    /// The id of the flyer and the name of its handler, if the call is of one.
    pub handler: Option<(u64, &'a str)>,
    /// Gives words for it, such as `in tick of ship #2`, and the `file:line` where it is defined.
    pub describe: &'a dyn Fn() -> (String, Option<String>),
}

/// Someone who is told of every call, and may [observe](Lua::observe) it.
pub trait Onlooker {
    /// Ends the call under way and begins the next. The last of all is an empty one.
    fn begin_call(self: Rc<Self>, lua: &Lua, call: &CallStart);
}

impl World {
    /// Has `onlooker` watch this world. `doing` describes what happens before any handler is called. No snapshot may be
    /// taken until [`World::stop_watching`].
    pub fn watch(&mut self, onlooker: Rc<dyn Onlooker>, doing: &str) {
        self.bookkeeping.onlooker = Some(onlooker);
        self.run(None, |runner| runner.tell_onlooker(|| (doing.into(), None)));
    }

    /// Has `onlooker` watch the worlds of later coins, from the loading of their files on.
    pub fn watch_successors(&mut self, onlooker: Rc<dyn Onlooker>) {
        self.bookkeeping.next_onlooker = Some(onlooker);
    }

    /// Gives the onlooker, if there is one, its last look.
    pub fn stop_watching(&mut self) {
        self.run(None, |runner| {
            runner.tell_onlooker(Default::default);
            runner.lua.observe(None, false);
        });
        (self.bookkeeping.onlooker, self.bookkeeping.next_onlooker) = (None, None);
    }
}

impl Runner<'_> {
    /// Tells the onlooker, if there is one, that a call begins.
    pub(super) fn tell_onlooker(&self, describe: impl Fn() -> (String, Option<String>)) {
        if let Some(onlooker) = self.bookkeeping.onlooker.clone() {
            onlooker.begin_call(self.lua, &CallStart { handler: None, describe: &describe });
        }
    }

    /// The same for a handler. Any flyer among its `arguments` but the first is the one that it meets.
    #[cold]
    pub(super) fn tell_onlooker_of(&self, handler: &Handler, member: &Member<Slot>, arguments: &[Argument]) {
        let Some(onlooker) = self.bookkeeping.onlooker.clone() else { return };
        let describe = || {
            let (kinds, roster, sources) = (self.host.kinds(), self.host.roster(), self.host.modules.sources());
            let name = |member: &Member<Slot>| format!("{} #{}", kinds.all[member.kind].name, member.id);
            let is_met = |other: &&Member<Slot>| matches!(arguments[1], Argument::Held(body) if body == other.body);
            let met = roster.members.iter().find(is_met).map(|other| format!(", meeting {}", name(other)));
            // A handler that is not written in Lua has no line but the one that names it.
            let named = || {
                let files = kinds.all[member.kind].blueprint.iter().flat_map(|blueprint| &blueprint.files);
                let mut lines = files.map(|file| wording::at_word(&sources, file, &handler.name, String::new()));
                lines.find(|line| line.source.as_ref().is_some_and(|source| source.contains(&handler.name)))
            };
            let place = handler.site.line.map(|_| handler.site.place()).or_else(|| named().map(|line| line.place()));
            (format!("in {} of {}{}", handler.name, name(member), met.unwrap_or_default()), place)
        };
        onlooker.begin_call(self.lua, &CallStart { handler: Some((member.id, &handler.name)), describe: &describe });
    }
}
