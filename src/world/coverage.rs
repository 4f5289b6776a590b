//! Which lines of the scripts have run.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::{CallStart, Onlooker};
use crate::api::Host;
use crate::model::limits;
use crate::script::vm::Lua;
use crate::script::wording;

/// An onlooker that notes the lines that run. Calling a function runs the line that it is defined on.
#[derive(Default)]
pub struct Coverage(RefCell<Seen>);

#[derive(Default)]
struct Seen {
    /// What messages call each file, and by line whether that has run.
    files: Vec<(Rc<str>, Vec<bool>)>,
    by_name: HashMap<Box<[u8]>, usize>,
    /// The file that ran last, which is likely to run next.
    latest: usize,
    new: Vec<(Rc<str>, u32)>,
}

impl Coverage {
    /// The lines that have run for the first time since this was last called, each with what messages call its file.
    pub fn take_new(&self) -> Vec<(Rc<str>, u32)> {
        std::mem::take(&mut self.0.borrow_mut().new)
    }
}

impl Onlooker for Coverage {
    fn begin_call(self: Rc<Self>, lua: &Lua, _: &CallStart) {
        lua.observe_lines(Rc::new(move |lua| {
            self.0.borrow_mut().note(lua);
            true
        }));
    }
}

impl Seen {
    fn note(&mut self, lua: &Lua) -> Option<()> {
        let running = lua.running().filter(|running| u64::from(running.line) <= limits::SCRIPT_SIZE)?;
        if self.files.get(self.latest).is_none_or(|(name, _)| name.as_bytes() != running.file) {
            self.latest = self.by_name.get(running.file).copied().or_else(|| self.add_file(lua, running.file))?;
        }
        let (name, lines) = &mut self.files[self.latest];
        for line in running.begins_call.into_iter().filter(|line| *line > 0).chain([running.line]) {
            lines.resize(lines.len().max(line as usize + 1), false);
            if !std::mem::replace(&mut lines[line as usize], true) {
                self.new.push((name.clone(), line));
            }
        }
        Some(())
    }

    #[cold]
    fn add_file(&mut self, lua: &Lua, name: &[u8]) -> Option<usize> {
        let label = str::from_utf8(name).ok()?;
        wording::locate(&lua.lent::<Host>().modules.sources(), label)?;
        self.by_name.insert(name.into(), self.files.len());
        self.files.push((label.into(), Vec::new()));
        Some(self.files.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::sources::{FileId, Folder, Sources};
    use crate::simulation::{Event, Setup, Simulation, lines_with_code};

    #[test]
    fn the_lines_that_ran_are_told_once_and_the_game_is_the_same() {
        let gap = "\n".repeat(300);
        let probe = format!(
            "local K = {{ resident = true, age = 0 }}
             function K:tick(...)
               self.age = self.age + math.random(1, 1) -- a comment
               if self.age == 2 then{gap}
                 self.old = true
               else
                 self.old = false
               end
             end
             return K"
        );
        let files = [("probe.lua".to_owned(), Ok(probe.as_bytes().into()))].into();
        let setup =
            Setup { sources: Sources { folders: vec![Folder { label: "game".into(), files }] }, ..Setup::default() };
        let file = FileId { folder: 0, path: "probe.lua".into() };
        assert_eq!(Vec::from_iter(lines_with_code(&setup.sources, &file)), [1, 2, 3, 4, 305, 307, 310]);
        let [mut watched, mut plain] = [(); 2].map(|()| Simulation::start(&setup, Default::default()).0);
        let (coverage, cycle) = (Rc::new(Coverage::default()), Event::Cycle(Default::default()));
        let steps = [(&cycle, &[2, 3, 4, 307, 309][..]), (&cycle, &[305]), (&cycle, &[]), (&Event::Restart, &[1, 310])];
        for (event, lines) in steps {
            watched.watched(coverage.clone(), |simulation| simulation.apply(event));
            plain.apply(event);
            assert_eq!(coverage.take_new(), Vec::from_iter(lines.iter().map(|line| ("game/probe.lua".into(), *line))));
            assert_eq!(watched.checksum(), plain.checksum());
        }
    }
}
