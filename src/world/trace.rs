//! Notes each line that runs for one flyer, with the values that it reads and changes.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::call_stack::CallStack;
use super::code_lines::only_closes;
use super::variables::{Describer, Variable, paths_in, value_at};
use super::{CallStart, Onlooker};
use crate::api::Host;
use crate::fleets::Member;
use crate::model::lua_text::without_prose;
use crate::script::vm::{Lua, Running, Slot, Table, Value};
use crate::script::wording;

/// A loop on one line can call a function any number of times.
const MOST_READS: usize = 32;

/// What ran for one flyer.
#[derive(Default)]
pub struct Trace {
    /// The calls of its handlers, in order.
    pub calls: Vec<TracedCall>,
    /// The lines of all those calls, in order.
    pub steps: Vec<Step>,
    /// Whether more lines ran than it had room for.
    pub is_cut: bool,
}

/// One call of a handler.
pub struct TracedCall {
    /// The flyer's kind.
    pub kind: Rc<str>,
    /// The handler's name.
    pub handler: String,
    /// Such as `in tick of ship #2`.
    pub words: String,
}

/// One run of one line.
#[derive(Clone, Default)]
pub struct Step {
    /// An index into [`Trace::calls`].
    pub call: usize,
    /// What messages call the file.
    pub file: Rc<str>,
    /// From 1.
    pub line: u32,
    /// Whether the line only names the function that begins here, whose arguments are then the changes.
    #[cfg_attr(not(desktop), expect(dead_code, reason = "only the command line leaves such lines out"))]
    pub is_heading: bool,
    /// How many functions lie between it and the handler, and the step that called its own.
    pub depth: usize,
    pub caller: Option<usize>,
    /// The locals and the flyer's own fields, as the line began.
    pub locals: Rc<[Variable]>,
    pub fields: Rc<[Variable]>,
    /// What it changed, also through the functions that it called, with the new values.
    pub changes: Vec<Variable>,
    /// The variables that it names, as it began, and what its calls gave.
    pub reads: Vec<Variable>,
    /// What it returned.
    pub result: Option<Rc<str>>,
}

/// An onlooker that makes a [`Trace`].
pub struct TraceMaker {
    id: u64,
    /// The one handler to follow, if not all.
    handler: Option<String>,
    most_steps: usize,
    notes: RefCell<Notes>,
}

#[derive(Default)]
struct Notes {
    trace: Trace,
    /// The flyer, while one of its calls is under way.
    body: Option<Slot>,
    /// Whether the call under way may add it, and the frame of its `init` once that has begun.
    awaits_init: bool,
    init_frame: Option<usize>,
    stack: CallStack<OpenCall>,
    describer: Describer,
    /// Each file's lines, without comments and strings.
    code: HashMap<Rc<str>, Rc<[String]>>,
}

/// A function that has not returned.
#[derive(Default)]
struct OpenCall {
    name: Option<String>,
    depth: usize,
    caller: Option<usize>,
    /// The step of the line that it is at, and the names on that line.
    step: Option<usize>,
    paths: Vec<String>,
}

impl TraceMaker {
    /// Follows one `handler` of the flyer with this id, or all of them, for up to `most_steps`.
    pub fn new(id: u64, handler: Option<&str>, most_steps: usize) -> Rc<Self> {
        Rc::new(Self { id, handler: handler.map(String::from), most_steps, notes: RefCell::default() })
    }

    /// What it has seen.
    pub fn take(&self) -> Trace {
        self.notes.take().trace
    }

    fn wants(&self, handler: &str) -> bool {
        self.handler.as_ref().is_none_or(|wanted| wanted == handler)
    }

    fn look(&self, lua: &Lua) {
        let (notes, host) = (&mut *self.notes.borrow_mut(), lua.lent::<Host>());
        let Some(running) = lua.running() else { return };
        // The first line to run after a flyer is added is that of its `init`, if it has one.
        if notes.awaits_init && host.mix.borrow().last_id() >= self.id {
            notes.awaits_init = false;
            let Some(member) = host.mix.borrow().find(self.id) else { return };
            let kind = &host.kinds().all[member.kind];
            let init = kind.blueprint.as_ref().and_then(|blueprint| blueprint.handlers.get("init"));
            if init.map(|init| lua.held_function(*init)) == lua.running_function() {
                notes.begin(host, member, "init", format!("in init of {} #{}", kind.name, self.id));
                notes.init_frame = Some(running.frame);
            }
        }
        let Some(body) = notes.body else { return };
        notes.trace.is_cut |= notes.trace.steps.len() >= self.most_steps;
        if !notes.trace.is_cut {
            notes.note_line(lua, &running, lua.held_table(body));
        }
        notes.body.take_if(|_| notes.trace.is_cut || running.returns && notes.init_frame == Some(running.frame));
    }
}

impl Onlooker for TraceMaker {
    fn begin_call(self: Rc<Self>, lua: &Lua, call: &CallStart) {
        let (mut notes, host) = (self.notes.borrow_mut(), lua.lent::<Host>());
        (notes.body, notes.init_frame) = (None, None);
        notes.awaits_init = self.wants("init") && host.mix.borrow().last_id() < self.id;
        if let Some((id, handler)) = call.handler.filter(|(id, handler)| *id == self.id && self.wants(handler))
            && let Some(member) = host.mix.borrow().find(id).filter(|_| !notes.trace.is_cut)
        {
            notes.begin(host, member, handler, (call.describe)().0);
        }
        if notes.body.is_none() && !notes.awaits_init {
            // An observer that does nothing still has the host make every call itself.
            return lua.observe(Some(Rc::new(|_| true)), false);
        }
        let maker = self.clone();
        lua.observe_lines(Rc::new(move |lua| {
            maker.look(lua);
            true
        }));
    }
}

impl Notes {
    fn begin(&mut self, host: &Host, member: Member<Slot>, handler: &str, words: String) {
        let kind = host.kinds().all[member.kind].name.clone();
        self.trace.calls.push(TracedCall { kind, handler: handler.into(), words });
        (self.body, self.stack) = (Some(member.body), CallStack::default());
    }

    /// The name and the lines of the file that is running.
    fn code_of(&mut self, lua: &Lua, running: &Running) -> (Rc<str>, Rc<[String]>) {
        let label = String::from_utf8_lossy(running.file);
        if let Some((label, code)) = self.code.get_key_value(&*label) {
            return (label.clone(), code.clone());
        }
        let sources = lua.lent::<Host>().modules.sources();
        let text = wording::locate(&sources, &label).map(|file| wording::text_of(&sources, &file)).unwrap_or_default();
        let (label, code): (Rc<str>, Rc<[_]>) =
            (label.into(), without_prose(&text).lines().map(String::from).collect());
        self.code.insert(label.clone(), code.clone());
        (label, code)
    }

    fn note_line<'a>(&mut self, lua: &'a Lua, running: &Running, flyer: Table<'a>) {
        let (file, code) = self.code_of(lua, running);
        let Self { trace: Trace { calls, steps, .. }, stack, describer, .. } = self;
        let open = stack.follow(running, |caller| OpenCall {
            name: lua.running_name(),
            depth: caller.map_or(0, |caller| caller.depth + 1),
            caller: caller.and_then(|caller| caller.step),
            ..OpenCall::default()
        });
        let in_scope = lua.locals();
        let locals: Rc<[_]> = in_scope.iter().map(|(name, value)| describer.variable(lua, name, *value)).collect();
        let fields = describer.fields(lua, flyer);
        let read = |describer: &mut Describer, paths: &[String]| -> Vec<Variable> {
            let found = paths.iter().filter_map(|path| Some((path, value_at(lua, &in_scope, path)?)));
            found.map(|(path, value)| describer.variable(lua, path, value)).collect()
        };
        if let Some(step) = open.step.map(|index| &mut steps[index]) {
            let flyer_name = in_scope.iter().find(|(_, value)| value.as_table() == Some(flyer)).map(|(name, _)| *name);
            let flyer_name = flyer_name.or((open.depth == 0).then_some("self"));
            step.note_changes(read(describer, &open.paths), &locals, &fields, flyer_name);
        }
        let (call, depth, caller) = (calls.len() - 1, open.depth, open.caller);
        let step = Step { call, file, line: running.line, depth, caller, locals, fields, ..Step::default() };
        if let Some(line) = running.begins_call.filter(|line| (1..running.line).contains(line)) {
            let changes = step.locals.iter().filter(|local| local.is_telling()).cloned().collect();
            steps.push(Step { line, is_heading: true, changes, ..step.clone() });
        }
        let text = code.get(running.line as usize - 1).map_or("", String::as_str);
        if open.step.is_none_or(|index| steps[index].line != running.line) && !only_closes(text) {
            (open.step, open.paths) = (Some(steps.len()), paths_in(text));
            steps.push(Step { reads: read(describer, &open.paths), ..step });
        }
        if let (Some(index), Some(value)) = (open.step, lua.returning()) {
            let result = describer.variable(lua, &format!("{}()", open.name.as_deref().unwrap_or_default()), value);
            steps[index].result = Some(result.text.clone());
            let caller = open.caller.filter(|_| open.name.is_some() && !matches!(value, Value::Function(_)));
            if let Some(reads) = caller.map(|caller| &mut steps[caller].reads).filter(|reads| reads.len() < MOST_READS)
            {
                reads.insert(0, result);
            }
        }
    }
}

impl Step {
    /// Works out what has changed since the line began. Fields count if a local has the `flyer_name`.
    fn note_changes(
        &mut self,
        named: Vec<Variable>,
        locals: &[Variable],
        fields: &[Variable],
        flyer_name: Option<&str>,
    ) {
        let mut changes: Vec<Variable> = named.into_iter().filter(|it| !self.reads.contains(it)).collect();
        let changed = locals.iter().enumerate().filter(|(index, local)| self.locals.get(*index) != Some(local));
        let mut others: Vec<Variable> = changed.map(|(_, local)| local.clone()).collect();
        if let Some(flyer) = flyer_name.filter(|_| !std::ptr::eq(fields, &*self.fields)) {
            let find = |all: &[Variable], it: &Variable| all.binary_search_by(|other| other.name.cmp(&it.name)).ok();
            let set = fields.iter().filter(|it| find(&self.fields, it).is_none_or(|index| self.fields[index] != **it));
            let cleared = self.fields.iter().filter(|it| find(fields, it).is_none()).map(Variable::cleared);
            others.extend(set.cloned().chain(cleared).map(|it| it.inside(flyer)));
        }
        // `self.position.x` says more than `self.position` would.
        changes = changes.iter().filter(|it| !changes.iter().any(|other| other.is_part_of(it))).cloned().collect();
        others.retain(|it| !changes.iter().any(|named| named.name == it.name || named.is_part_of(it)));
        self.changes = [changes, others].concat();
    }

    /// What it changed and returned, in words.
    pub fn outcome(&self) -> String {
        let result = self.result.iter().map(|result| format!("returns {result}"));
        self.changes.iter().map(ToString::to_string).chain(result).collect::<Vec<_>>().join(", ")
    }

    /// What it read and did not change, in words.
    pub fn context(&self) -> String {
        let is_unchanged = |read: &&Variable| self.changes.iter().all(|change| change.name != read.name);
        let reads = self.reads.iter().filter(is_unchanged).filter(|read| read.is_telling());
        reads.map(ToString::to_string).collect::<Vec<_>>().join(", ")
    }
}
