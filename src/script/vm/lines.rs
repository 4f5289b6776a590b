//! Following a script from line to line, and the lines of a function that have code.

use std::collections::BTreeSet;
use std::ffi::CStr;

use mlua::ffi::{self, lua_State};

use super::core::{Core, Observer};
use super::layout::{self, CallFrame, LuaClosure, Prototype};
use super::lua::Lua;
use super::value::{Function, Value};

/// The last instruction of a script's file that the hook has seen.
#[derive(Clone, Copy, Default)]
pub struct LinePlace {
    /// The addresses of its call's frame and of its function's prototype. They are only compared.
    frame: usize,
    prototype: usize,
    index: usize,
    line: u32,
    operation: u8,
    begins_call: bool,
}

/// The instruction of a script's file that is about to run.
pub struct Running<'a> {
    /// What messages call the file.
    pub file: &'a [u8],
    /// Its line.
    pub line: u32,
    /// A number that differs among the calls that are under way. A tail call takes over that of its caller.
    pub frame: usize,
    /// If it is the first of a call, the line where the function is defined, which is 0 for a whole file.
    pub begins_call: Option<u32>,
    /// Whether it ends a call.
    pub returns: bool,
}

impl Prototype {
    /// The line of the instruction at `index`. `known` is an instruction whose line need not be worked out.
    ///
    /// # Safety
    /// The prototype is alive, and has such an instruction.
    unsafe fn line_at(&self, index: usize, known: Option<(usize, u32)>) -> u32 {
        let mut offset = 0;
        for index in (0..=index).rev() {
            // SAFETY: each instruction has a step, and one that says so is among the absolute lines.
            let base = unsafe {
                match (known, *self.line_steps.add(index)) {
                    (Some((known, line)), _) if known == index => line,
                    (_, layout::ABSOLUTE_LINE) => {
                        let lines = std::slice::from_raw_parts(self.absolute_lines, self.absolute_line_count as usize);
                        lines[lines.partition_point(|[at, _]| (*at as usize) < index)][1] as u32
                    }
                    (_, step) => {
                        offset += i32::from(step);
                        continue;
                    }
                }
            };
            return base.wrapping_add_signed(offset);
        }
        (self.first_line + offset) as u32
    }

    /// # Safety
    /// The prototype is alive.
    unsafe fn add_lines(&self, lines: &mut BTreeSet<u32>) {
        let mut known = None;
        // SAFETY: the counts are those of its instructions and of the functions in it, which it keeps alive.
        unsafe {
            for index in 0..self.code_length as usize {
                let line = self.line_at(index, known);
                known = Some((index, line));
                lines.insert(line);
            }
            (0..self.inner_count as usize).for_each(|index| (**self.inner.add(index)).add_lines(lines));
        }
    }
}

/// The running call, its function and that function's file, unless it is not Lua from a file.
///
/// # Safety
/// `state` is the running thread, and the results are used only while that call is under way.
#[inline]
unsafe fn running_call<'a>(state: *mut lua_State) -> Option<(&'a CallFrame, &'a Prototype, &'a [u8])> {
    // SAFETY: a call keeps its function alive, and the tag says that it is a Lua closure.
    unsafe {
        let frame = &*(*layout::thread(state)).frame;
        let function = Some(*frame.function).filter(|function| function.tag == layout::LUA_CLOSURE)?;
        let prototype = &*(*function.payload.object.cast::<LuaClosure>()).prototype;
        Some((frame, prototype, layout::Text::bytes(prototype.source).strip_prefix(b"@")?))
    }
}

/// Notes the instruction that is about to run, and says whether the observer is to see it.
///
/// # Safety
/// The caller is the hook.
#[inline]
pub unsafe fn is_observed(state: *mut lua_State, core: &Core) -> bool {
    if core.stride.get() != 1 {
        return true;
    }
    // SAFETY: the hook runs inside the call, whose next instruction follows the one that is about to run.
    unsafe {
        let Some((call, function, _)) = running_call(state) else { return !core.lines_only.get() };
        let (last, index) = (core.line_place.get(), call.next_instruction.offset_from_unsigned(function.code) - 1);
        let (frame, prototype) = (std::ptr::from_ref(call).addr(), std::ptr::from_ref(function).addr());
        let goes_on = (last.frame, last.prototype) == (frame, prototype)
            && !(layout::TAIL_CALL..=layout::RETURN_ONE).contains(&last.operation);
        let line = function.line_at(index, goes_on.then_some((last.index, last.line)));
        let operation = *function.code.add(index) as u8 & 0x7f;
        // The hook does not see the instruction that sets aside a function's `...`.
        let begins_call = !goes_on && index == usize::from(function.takes_any_arguments);
        core.line_place.set(LinePlace { frame, prototype, index, line, operation, begins_call });
        !core.lines_only.get() || !goes_on || line != last.line || core.line_place.get().returns()
    }
}

impl LinePlace {
    fn returns(self) -> bool {
        (layout::RETURN..=layout::RETURN_ONE).contains(&self.operation)
    }
}

impl Lua {
    /// Has the hook show the running script to `observer` whenever it comes to another line of a file, comes back to
    /// one from a call, or returns. Like [`Lua::observe`] for every instruction, it moves where a budget runs out.
    pub fn observe_lines(&self, observer: Observer) {
        self.observe(Some(observer), true);
        self.core().lines_only.set(true);
    }

    /// For an observer of lines or of instructions: where the script is, unless that is in no file.
    #[inline]
    pub fn running(&self) -> Option<Running<'_>> {
        // SAFETY: a visit ends before the call that it was made in.
        let (_, function, file) = unsafe { running_call(self.state) }?;
        let place = self.core().line_place.get();
        let begins_call = place.begins_call.then_some(function.first_line as u32);
        Some(Running { file, line: place.line, frame: place.frame, begins_call, returns: place.returns() })
    }

    /// For an observer: the first value that the instruction about to run returns, if it returns a fixed number.
    pub fn returning(&self) -> Option<Value<'_>> {
        // SAFETY: a Lua call has begun an instruction, and the register that a return names holds a live value.
        unsafe {
            let (call, ..) = running_call(self.state)?;
            let instruction = *call.next_instruction.sub(1);
            let [operation, register, count] =
                [instruction & 0x7f, instruction >> 7, instruction >> 16].map(|it| it as u8);
            let has_value = operation == layout::RETURN_ONE || operation == layout::RETURN && count > 1;
            has_value.then(|| self.rooted(*call.function.add(1 + usize::from(register))))
        }
    }

    /// For an observer: the function that is running.
    pub fn running_function(&self) -> Option<Function<'_>> {
        // SAFETY: a call keeps its function alive.
        unsafe { self.wrap(*running_call(self.state)?.0.function) }.as_function()
    }

    /// For an observer: what the caller called the running function.
    pub fn running_name(&self) -> Option<String> {
        self.frame(0)??.name
    }

    /// For an observer: the running function's locals that are in scope, in the order that they were declared in.
    pub fn locals(&self) -> Vec<(&str, Value<'_>)> {
        let mut locals = Vec::new();
        // SAFETY: `lua_getlocal` pushes a value if it returns a name, which lives as long as the function does.
        unsafe {
            let mut record: ffi::lua_Debug = std::mem::zeroed();
            if ffi::lua_getstack(self.state, 0, &mut record) == 0 {
                return locals;
            }
            let names = (1..).map(|index| ffi::lua_getlocal(self.state, &record, index));
            for name in names.take_while(|name| !name.is_null()) {
                let value = self.drop_top();
                match CStr::from_ptr(name).to_str().unwrap_or_default() {
                    "(temporary)" => break,
                    name if name.starts_with('(') => {}
                    name => locals.push((name, self.wrap(value))),
                }
            }
        }
        locals
    }
}

impl Function<'_> {
    /// The lines on which it and the functions inside it have instructions.
    pub fn lines(self) -> BTreeSet<u32> {
        let mut lines = BTreeSet::new();
        if self.0.raw.tag == layout::LUA_CLOSURE {
            // SAFETY: the closure is alive.
            unsafe { (*(*self.0.raw.payload.object.cast::<LuaClosure>()).prototype).add_lines(&mut lines) };
        }
        lines
    }
}
