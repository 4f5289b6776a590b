//! `print`: lines are collected here, and written by whoever runs the game.

use std::rc::Rc;

use mlua::{Function, MultiValue, Value};

use super::Host;
use crate::model::limits;
use crate::model::text::shortened;

const LONGEST_LINE: usize = 64 << 10;

pub fn install(host: &Rc<Host>) -> mlua::Result<()> {
    let tostring: Function = host.sandbox().shared.raw_get("tostring")?;
    let this = host.clone();
    let print = host.sandbox().function(move |_, values: MultiValue| {
        let mut parts = Vec::new();
        for value in values {
            let text = this.sandbox().nested(&tostring, value)?.pop_front().unwrap_or(Value::Nil);
            let text = text.as_string().map(|text| text.to_string_lossy()).unwrap_or_default();
            this.vm.charge(100 + text.len());
            parts.push(shortened(&text, LONGEST_LINE));
        }
        let line = shortened(&parts.join("\t"), LONGEST_LINE);
        let (lines, size) = &mut *this.cabinet.printed.borrow_mut();
        if *size <= limits::PRINTED {
            *size += line.len() + 32;
            lines.push(if *size <= limits::PRINTED { line } else { "(more was printed than one cycle may)".into() });
        }
        Ok(Value::Nil)
    })?;
    host.sandbox().shared.raw_set("print", print)
}
