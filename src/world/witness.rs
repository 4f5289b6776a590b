//! Watches one event run again, to learn which call and which line changed something.
//!
//! Looking before every instruction is slow, so the event is run three times: to find the call, to find the
//! instruction within it, and to note that instruction's line. A watched world must be thrown away afterwards.

use std::cell::RefCell;
use std::rc::Rc;

use super::dispatch::Handler;
use super::readable::{brief, fingerprint, look_up, with_ancestors};
use super::{Runner, World};
use crate::api::Host;
use crate::fleets::Member;
use crate::script::vm::{Argument, IntoValue, Lua, Slot, Table, Value};
use crate::script::wording;

/// What may have changed about the flyer with some id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A field, or with more names a field inside that.
    Field(Vec<String>),
    /// Whether it has been added.
    Arrival,
    /// Whether it has been removed.
    Departure,
}

/// What a witness has learnt of the last change.
#[derive(Clone, Debug, Default)]
pub struct Testimony {
    /// The flyer's kind.
    pub kind: String,
    /// The field before the call that changed it, unless that call added the flyer.
    pub from: Option<String>,
    /// The field after that call.
    pub to: String,
    /// The names of the flyer's fields at that time.
    pub fields: Vec<String>,
    /// Such as `in tick of ship #2`.
    pub call: String,
    /// The file and the line.
    pub place: Option<String>,
    /// Those of the call into that file, if it came from another.
    pub caller: Option<String>,
    /// The call monitor's number for the handler, if the call was of one.
    pub handler: Option<u32>,
}

/// A call within an event, and an instruction within that call. Each counts from 1.
#[derive(Clone, Copy, Default)]
struct Moment {
    call: u64,
    instruction: u64,
}

/// One run of the event.
pub struct Witness {
    id: u64,
    subject: Subject,
    /// The handlers whose changes do not count.
    passed_over: Vec<u32>,
    /// The change as far as the runs before have found it.
    focus: Moment,
    notes: RefCell<Notes>,
}

#[derive(Default)]
struct Notes {
    /// The flyer, which is held so that it can be read after it has left.
    body: Option<Slot>,
    state: Option<u64>,
    now: Moment,
    /// The handler whose call is under way.
    handler: Option<u32>,
    change: Option<Moment>,
    testimony: Testimony,
}

impl Subject {
    /// A number that changes when the subject does. A field has none while there is no `flyer`.
    fn state<'a>(&self, lua: &'a Lua, host: &Host, id: u64, flyer: Option<Table<'a>>) -> Option<u64> {
        let mix = host.mix.borrow();
        match self {
            Self::Field(_) => flyer.map(|flyer| fingerprint(self.value(lua, flyer))),
            Self::Arrival => Some((id <= mix.last_id()).into()),
            Self::Departure => {
                Some((id <= mix.last_id() && mix.find(id).is_none_or(|member| mix.is_leaving(member.serial))).into())
            }
        }
    }

    fn value<'a>(&self, lua: &'a Lua, flyer: Table<'a>) -> Value<'a> {
        let Self::Field(path) = self else { return Value::Nil };
        path.iter().fold(Value::Table(flyer), |owner, name| {
            let key = name.parse().map_or_else(|_| name.into_value(lua), Value::Integer);
            owner.as_table().map(|owner| look_up(owner, key)).unwrap_or_default()
        })
    }
}

impl Witness {
    /// Finds the last change to `subject` in an event, other than by the handlers that are `passed_over`. `run` must run
    /// the event afresh each time, under the witness given.
    pub fn examine(
        id: u64,
        subject: &Subject,
        passed_over: &[u32],
        mut run: impl FnMut(Rc<Self>),
    ) -> Option<Testimony> {
        let mut notes = Notes::default();
        for _ in 0..3 {
            let focus = notes.change.unwrap_or_default();
            let (subject, passed_over) = (subject.clone(), passed_over.to_vec());
            let witness = Rc::new(Self { id, subject, passed_over, focus, notes: RefCell::default() });
            run(witness.clone());
            notes = witness.notes.take();
            notes.change?;
        }
        Some(notes.testimony)
    }

    /// Notes any change since the last look, and returns the flyer.
    fn look<'a>(&self, lua: &'a Lua, notes: &mut Notes) -> Option<Table<'a>> {
        let host = lua.lent::<Host>();
        if notes.body.is_none()
            && let Some(member) = host.mix.borrow().find(self.id)
        {
            notes.body = Some(lua.hold(lua.held(member.body)));
            notes.testimony.kind = host.kinds().all[member.kind].name.to_string();
        }
        let flyer = notes.body.map(|body| lua.held_table(body));
        let state = self.subject.state(lua, host, self.id, flyer);
        let counts = notes.now.call > 0 && notes.handler.is_none_or(|handler| !self.passed_over.contains(&handler));
        if std::mem::replace(&mut notes.state, state) != state && counts {
            notes.change = Some(notes.now);
        }
        flyer
    }

    /// Ends the call under way and begins the next, of `handler` if any, for which `describe` gives words and a place.
    fn begin_call(
        self: &Rc<Self>,
        lua: &Lua,
        handler: Option<u32>,
        describe: impl FnOnce() -> (String, Option<String>),
    ) {
        let notes = &mut *self.notes.borrow_mut();
        let flyer = self.look(lua, notes);
        let value = || flyer.map(|flyer| brief(lua, self.subject.value(lua, flyer)));
        if notes.now.call == self.focus.call {
            let keys = flyer.into_iter().flat_map(with_ancestors).flat_map(Table::entries);
            let data = keys.filter(|(_, value)| value.as_function().is_none()).take(1000);
            notes.testimony.fields = data.filter_map(|(key, _)| key.as_text().map(String::from)).collect();
            notes.testimony.to = value().unwrap_or_default();
        }
        (notes.now, notes.handler) = (Moment { call: notes.now.call + 1, instruction: 0 }, handler);
        let is_focus = notes.now.call == self.focus.call;
        if is_focus {
            (notes.testimony.from, (notes.testimony.call, notes.testimony.place)) = (value(), describe());
            notes.testimony.handler = handler;
        }
        // An observer that does nothing still has the host make every call itself.
        let witness = is_focus.then(|| self.clone());
        let observer = move |lua: &Lua| {
            witness.iter().for_each(|witness| witness.begin_instruction(lua));
            true
        };
        lua.observe(Some(Rc::new(observer)), is_focus);
    }

    fn begin_instruction(&self, lua: &Lua) {
        let notes = &mut *self.notes.borrow_mut();
        self.look(lua, notes);
        notes.now.instruction += 1;
        if notes.now.instruction == self.focus.instruction {
            let sources = lua.lent::<Host>().modules.sources();
            let line = wording::here(lua, &sources, String::new());
            notes.testimony.place = line.line.map(|_| line.place()).or(notes.testimony.place.take());
            notes.testimony.caller = wording::caller(lua, &sources);
        }
    }
}

impl World {
    /// The state of `subject` for the flyer with this id, as a number to compare with another.
    pub fn state_of(&self, id: u64, subject: &Subject) -> Option<u64> {
        let body = self.member(id).map(|member| member.body);
        self.enter(|lua| subject.state(lua, &self.host, id, body.map(|body| lua.held_table(body))))
    }

    /// The id of the newest flyer that there has been.
    pub fn last_id(&self) -> u64 {
        self.host.mix.borrow().last_id()
    }

    /// Has `witness` watch this world. `doing` describes what happens before any handler is called.
    pub fn watch(&mut self, witness: Rc<Witness>, doing: &str) {
        self.enter(|lua| witness.begin_call(lua, None, || (doing.into(), None)));
        self.bookkeeping.witness = Some(witness);
    }

    /// Has `witness` watch the world of the next coin instead.
    pub fn watch_successor(&mut self, witness: Rc<Witness>) {
        self.bookkeeping.next_witness = Some(witness);
    }

    /// Gives the witness, if there is one, its last look.
    pub fn stop_watching(&mut self) {
        let witness = self.bookkeeping.witness.take();
        self.enter(|lua| {
            witness.iter().for_each(|witness| witness.begin_call(lua, None, Default::default));
            lua.observe(None, false);
        });
    }
}

impl Runner<'_> {
    /// Tells the witness, if there is one, that a call begins.
    pub(super) fn tell_witness(&self, describe: impl FnOnce() -> (String, Option<String>)) {
        if let Some(witness) = &self.bookkeeping.witness {
            witness.begin_call(self.lua, None, describe);
        }
    }

    /// The same for a handler. Any flyer among its `arguments` but the first is the one that it meets.
    #[cold]
    pub(super) fn tell_witness_of(&self, handler: &Handler, member: &Member<Slot>, arguments: &[Argument]) {
        let Some(witness) = &self.bookkeeping.witness else { return };
        witness.begin_call(self.lua, Some(handler.site_number), || {
            let (kinds, roster, sources) = (self.host.kinds(), self.host.roster(), self.host.modules.sources());
            let name = |member: &Member<Slot>| format!("{} #{}", kinds.all[member.kind].name, member.id);
            let is_met = |other: &&Member<Slot>| matches!(arguments[1], Argument::Held(body) if body == other.body);
            let met = roster.members.iter().find(is_met).map(|other| format!(", meeting {}", name(other)));
            // A handler that is not written in Lua has no line but the one that names it.
            let files = kinds.all[member.kind].blueprint.iter().flat_map(|blueprint| &blueprint.files);
            let named = files
                .map(|file| wording::at_word(&sources, file, &handler.name, String::new()))
                .find(|line| line.source.as_ref().is_some_and(|source| source.contains(&handler.name)));
            let place = handler.site.line.map(|_| handler.site.place()).or(named.map(|line| line.place()));
            (format!("in {} of {}{}", handler.name, name(member), met.unwrap_or_default()), place)
        });
    }
}
