//! Watches one event run again, to learn which call and which line changed something.
//!
//! Looking before every instruction is slow, so the event is run twice: to find the calls that made a change, and to
//! follow those. A watched world must be thrown away afterwards.

use std::cell::RefCell;
use std::rc::Rc;

use super::call_stack::CallStack;
use super::readable::{brief, brief_unrounded, fingerprint, look_up, with_ancestors};
use super::{CallStart, Onlooker, World};
use crate::api::Host;
use crate::script::vm::{IntoValue, Lua, Slot, Table, Value};

const MOST_CALLERS: usize = 8;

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
    /// The field before the line that changed it, unless the same call added the flyer.
    pub from: Option<String>,
    /// The field after that line.
    pub to: String,
    /// The names of the flyer's fields at that time.
    pub fields: Vec<String>,
    /// Such as `in tick of ship #2`.
    pub call: String,
    /// The id of the flyer whose handler that is.
    pub actor: Option<u64>,
    /// The file and the line.
    pub place: Option<String>,
    /// Those of the calls that led there, innermost first.
    pub callers: Vec<String>,
}

/// One run of the event.
pub struct Witness {
    id: u64,
    subject: Subject,
    /// The places whose changes do not count.
    passed_over: Vec<String>,
    /// The calls to follow, in order and counting from 1.
    suspects: Vec<u64>,
    notes: RefCell<Notes>,
}

#[derive(Default)]
struct Notes {
    /// The flyer, which is held so that it can be read after it has left.
    body: Option<Slot>,
    state: Option<u64>,
    /// How many calls have begun, and which of them changed the state.
    calls: u64,
    changing: Vec<u64>,
    followed: Option<FollowedCall>,
    testimony: Option<Testimony>,
}

/// A call whose every instruction is looked at.
struct FollowedCall {
    /// All that is known of a change before it is made.
    outline: Testimony,
    /// The file and the line of each function that is running.
    stack: CallStack<(String, u32)>,
    /// The field as it was when the running line began, rounded and not, unless this call added the flyer.
    before: Option<[String; 2]>,
    /// Whether the running line has changed it.
    has_changed: bool,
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
    /// Finds the last change to `subject` in an event, other than at the places that are `passed_over`. `run` must run
    /// the event afresh each time, under the witness given.
    pub fn examine(
        id: u64,
        subject: &Subject,
        passed_over: &[String],
        mut run: impl FnMut(Rc<Self>),
    ) -> Option<Testimony> {
        let mut follow = |suspects| {
            let (subject, passed_over) = (subject.clone(), passed_over.to_vec());
            let witness = Rc::new(Self { id, subject, passed_over, suspects, notes: RefCell::default() });
            run(witness.clone());
            witness.notes.take()
        };
        let changing = follow(Vec::new()).changing;
        let last = *changing.last()?;
        follow(if passed_over.is_empty() { vec![last] } else { changing }).testimony
    }

    /// Notes any change since the last look, and returns the flyer.
    fn look<'a>(&self, lua: &'a Lua, notes: &mut Notes) -> Option<Table<'a>> {
        let host = lua.lent::<Host>();
        if notes.body.is_none() {
            notes.body = host.mix.borrow().find(self.id).map(|member| lua.hold(lua.held(member.body)));
        }
        let flyer = notes.body.map(|body| lua.held_table(body));
        let state = self.subject.state(lua, host, self.id, flyer);
        if std::mem::replace(&mut notes.state, state) != state && notes.calls > 0 {
            notes.changing.extend((notes.changing.last() != Some(&notes.calls)).then_some(notes.calls));
            if let Some(call) = &mut notes.followed {
                call.has_changed = true;
                notes.testimony = self.testify(lua, call, flyer).or(notes.testimony.take());
            }
        }
        flyer
    }

    /// Describes the change that `call` has just made, unless it is passed over.
    fn testify<'a>(&self, lua: &'a Lua, call: &FollowedCall, flyer: Option<Table<'a>>) -> Option<Testimony> {
        let mut places = call.stack.calls().map(|(file, line)| format!("{file}:{line}"));
        let place = places.next().or_else(|| call.outline.place.clone());
        // A flyer's first value ends the search, wherever it came from.
        if call.before.is_some() && place.as_ref().is_some_and(|place| self.passed_over.contains(place)) {
            return None;
        }
        let after = self.describe(lua, flyer).unwrap_or_default();
        // A change too small to survive rounding is given in full.
        let form = usize::from(call.before.as_ref().is_some_and(|before| before[0] == after[0]));
        let (from, to) = (call.before.as_ref().map(|before| before[form].clone()), after[form].clone());
        Some(Testimony { from, to, place, callers: places.take(MOST_CALLERS).collect(), ..call.outline.clone() })
    }

    fn describe<'a>(&self, lua: &'a Lua, flyer: Option<Table<'a>>) -> Option<[String; 2]> {
        let value = self.subject.value(lua, flyer?);
        Some([brief(lua, value), brief_unrounded(lua, value)])
    }

    fn begin_instruction(&self, lua: &Lua) {
        let notes = &mut *self.notes.borrow_mut();
        let flyer = self.look(lua, notes);
        let (Some(call), Some(running)) = (&mut notes.followed, lua.running()) else { return };
        let (_, line) = call.stack.follow(&running, |_| (String::from_utf8_lossy(running.file).into(), 0));
        if std::mem::replace(line, running.line) != running.line && std::mem::take(&mut call.has_changed) {
            call.before = call.before.take().and_then(|_| self.describe(lua, flyer));
        }
    }
}

impl Onlooker for Witness {
    fn begin_call(self: Rc<Self>, lua: &Lua, call: &CallStart) {
        let notes = &mut *self.notes.borrow_mut();
        let flyer = self.look(lua, notes);
        if let (Some(_), Some(testimony), Some(flyer)) = (notes.followed.take(), &mut notes.testimony, flyer) {
            let data = with_ancestors(flyer).flat_map(Table::entries).filter(|it| it.1.as_function().is_none());
            testimony.fields = data.take(1000).filter_map(|(key, _)| key.as_text().map(String::from)).collect();
            let kind = flyer.metatable().and_then(|metatable| metatable.get("kind").as_text());
            testimony.kind = kind.unwrap_or_default().into();
        }
        notes.calls += 1;
        notes.followed = self.suspects.binary_search(&notes.calls).is_ok().then(|| {
            let (actor, (call, place)) = (call.handler.map(|(id, _)| id), (call.describe)());
            let outline = Testimony { call, actor, place, ..Testimony::default() };
            FollowedCall { outline, stack: CallStack::default(), before: self.describe(lua, flyer), has_changed: false }
        });
        // An observer that does nothing still has the host make every call itself.
        let witness = notes.followed.is_some().then(|| self.clone());
        let observer = move |lua: &Lua| {
            witness.iter().for_each(|witness| witness.begin_instruction(lua));
            true
        };
        lua.observe(Some(Rc::new(observer)), notes.followed.is_some());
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
}
