//! Runs one Lua test, in a game of its own.

use std::sync::Arc;

use mlua::{Function, IntoLua, MultiValue, Table, Value};

use super::machine::{Setup, Simulation};
use crate::model::display::{DisplayList, Figure, Item};
use crate::model::error::ScriptError;
use crate::model::geometry::Vec2;
use crate::model::input::{Input, Press};
use crate::model::limits;
use crate::model::sources::{FileId, Sources};
use crate::model::text::quoted;
use crate::script::{CallMonitor, Failure, Reply, Vm, plain, report, type_name};

/// A game with an empty mix, and one file of tests loaded into it.
pub struct TestRun {
    /// The tests in the file, in order.
    pub names: Vec<String>,
    begin: Function,
    site: ScriptError,
    /// What the next cycle gets. Its `elapsed` is the extra time of stalls.
    input: Input,
    held_before: Vec<String>,
    sounds: Vec<String>,
    simulation: Simulation,
}

impl TestRun {
    /// Loads the game and then `file`, or says what failed.
    pub fn open(sources: Sources, file: &FileId, monitor: Arc<CallMonitor>) -> Result<Self, Box<ScriptError>> {
        let site = ScriptError::in_file(sources.label(file), "");
        let mut simulation = Simulation::load(Setup { sources, seed: 1, ..Setup::default() }, monitor);
        simulation.keeps_state = true;
        if let Some(error) = simulation.errors_mut().take_new().into_iter().next() {
            return Err(error.into());
        }
        let host = simulation.world.host.clone();
        let install = || -> mlua::Result<(Table, Function)> {
            let (tools, vm) = (host.vm.lua().create_table_from([("fleets", &host.fleets)])?, host.vm.clone());
            tools.raw_set("left", host.vm.native(move |_| Ok(Reply::Integer(vm.left())))?)?;
            let (names, begin, test) =
                host.sandbox().host_chunk(include_str!("test_run.lua"), (&host.sandbox().shared, tools))?;
            host.sandbox().teach("test", &test);
            Ok((names, begin))
        };
        let (names, begin) =
            install().map_err(|error| report::explain(&host.library, &Box::<Failure>::from(error), &site))?;
        host.library.load(file)?;
        let names = names.sequence_values::<mlua::LuaString>().flatten().map(|name| name.to_string_lossy()).collect();
        let (input, held_before, sounds) = Default::default();
        Ok(Self { names, begin, site, input, held_before, sounds, simulation })
    }

    /// Every name that scripts and tests are given.
    pub fn vocabulary(&self) -> Vec<String> {
        self.simulation.world.host.sandbox().vocabulary()
    }

    /// Runs the test at `index`, and hands what it prints to `print`. A test_run is good for one test.
    pub fn run(&mut self, index: usize, mut print: impl FnMut(Vec<String>)) -> Result<(), Box<ScriptError>> {
        let host = self.simulation.world.host.clone();
        let site = self.site.clone();
        let explain = |failure: Box<Failure>| Box::new(report::explain(&host.library, &failure, &site));
        let resume: Function = self.begin.call(index + 1).map_err(|error| explain(error.into()))?;
        let beat = host.sandbox().monitor.register(&site);
        let mut answer = (None, Value::Nil);
        loop {
            let work = || host.sandbox().nested(&resume, answer.clone());
            let asked = host.sandbox().monitor.during(beat, || host.vm.metered(limits::TEST_INSTRUCTIONS, work).1);
            print(self.simulation.take_printed());
            let mut asked = asked.map_err(explain)?;
            let Some(Value::String(request)) = asked.pop_front() else { return Ok(()) };
            let result = self.serve(&request.to_string_lossy(), asked);
            let errors = self.simulation.errors_mut().take_new();
            self.simulation.errors_mut().forget_told();
            answer = match (result, errors.first()) {
                (_, Some(error)) => (Some(format!("a script failed:\n{error}")), Value::Nil),
                (Err(problem), _) => (Some(problem), Value::Nil),
                (Ok(value), _) => (None, value),
            };
        }
    }

    fn serve(&mut self, request: &str, args: MultiValue) -> Result<Value, String> {
        let host = self.simulation.world.host.clone();
        let arg = |index: usize| args.get(index).unwrap_or(&Value::Nil);
        let wrong =
            |index: usize, should: &str| format!("t:{request}: expected {should}, got {}", type_name(arg(index)));
        let text =
            |index| arg(index).as_string().map(|text| text.to_string_lossy()).ok_or_else(|| wrong(index, "a string"));
        let time = |index| host.vm.lua().unpack::<u32>(arg(index).clone()).map_err(|_| wrong(index, "milliseconds"));
        let action = || text(0).and_then(|action| host.check_action(&action).map(|()| action));
        let reply = |value: mlua::Result<Value>| value.map_err(|error| error.to_string());
        match request {
            "cycle" => self.cycle(),
            "apply" => self.simulation.world.apply(),
            "coin" => host.coin.take().into_iter().for_each(|coin| self.simulation.insert(coin)),
            "press" => self.input.presses.push(Press { action: action()?, ago: time(1)? }),
            "hold" | "release" => {
                let action = action()?;
                self.input.held.retain(|held| *held != action);
                self.input.held.extend((request == "hold").then_some(action));
            }
            "type" => self.input.typed += &text(0)?,
            "stall" => self.input.elapsed = self.input.elapsed.saturating_add(time(0)?),
            "rewound" => self.simulation.mark_rewound(),
            "write" => {
                let file = FileId { folder: self.simulation.latest().folders.len() - 1, path: text(0)? };
                self.write(&file, (!arg(1).is_nil()).then(|| text(1)).transpose()?);
            }
            "edit" => self.edit(&text(0)?, &text(1)?, &text(2)?)?,
            "sounds" => {
                self.sounds.extend(host.cabinet.cues.take().into_iter().map(|cue| cue.name));
                return reply(std::mem::take(&mut self.sounds).into_lua(host.vm.lua()));
            }
            "texts" => {
                let list = self.simulation.display();
                let texts = list.items.iter().filter_map(|item| match &item.figure {
                    Figure::Text { text, .. } => Some(list.text_of(text)),
                    _ => None,
                });
                return reply(texts.collect::<Vec<_>>().into_lua(host.vm.lua()));
            }
            _ => {
                let list = self.simulation.display();
                let items = list.items.iter().map(|item| describe(&host.vm, list, item));
                return reply(items.collect::<mlua::Result<Vec<_>>>().and_then(|items| items.into_lua(host.vm.lua())));
            }
        }
        Ok(Value::Nil)
    }

    fn cycle(&mut self) {
        let Input { elapsed, held, mut presses, typed } = std::mem::take(&mut self.input);
        let mut input = Input::scripted(self.simulation.frame() + 1, held.clone(), &self.held_before);
        input.presses.append(&mut presses);
        (input.elapsed, input.typed) = (input.elapsed.saturating_add(elapsed), typed);
        (self.input.held, self.held_before) = (held.clone(), held);
        self.simulation.cycle(&input);
        self.sounds.extend(self.simulation.cues().iter().map(|cue| cue.name.clone()));
    }

    fn edit(&mut self, path: &str, old: &str, new: &str) -> Result<(), String> {
        let sources = self.simulation.latest();
        let file = sources
            .files()
            .rfind(|file| file.path == path)
            .ok_or_else(|| format!("t:edit: no folder has {}", quoted(path)))?;
        let text = report::text_of(sources, &file);
        if !text.contains(old) {
            return Err(format!("t:edit: {} does not contain {}", sources.label(&file), quoted(old)));
        }
        self.write(&file, Some(text.replacen(old, new, 1)));
        Ok(())
    }

    fn write(&mut self, file: &FileId, text: Option<String>) {
        let mut sources = self.simulation.latest().clone();
        sources.set(file, text.map(|text| Ok(text.into_bytes().into())));
        self.simulation.reload(sources);
    }
}

/// One entry of `t:drawn()`.
fn describe(vm: &Vm, list: &DisplayList, Item { figure, color, .. }: &Item) -> mlua::Result<Table> {
    let vector = |[x, y]: [f32; 2]| plain::new_vector(vm, Vec2::new(x.into(), y.into()));
    let named = |name: &str, filled: bool| format!("{}{name}", if filled { "fill_" } else { "" });
    let entry = vm.lua().create_table_from([("color", format!("#{:08x}", u32::from_be_bytes(color.0)))])?;
    let (name, at) = match figure {
        Figure::Line { from, to } => entry.raw_set("to", vector(*to)?).map(|()| ("line".into(), *from))?,
        Figure::Circle { at, radius, filled } => {
            entry.raw_set("radius", *radius).map(|()| (named("circle", *filled), *at))?
        }
        Figure::Rect { at, size, filled } => {
            entry.raw_set("size", vector(*size)?).map(|()| (named("rect", *filled), *at))?
        }
        Figure::Sprite { at, scale, .. } => entry.raw_set("scale", scale[0]).map(|()| ("sprite".into(), *at))?,
        Figure::Text { text, at, size, .. } => {
            entry.raw_set("text", list.text_of(text))?;
            entry.raw_set("size", *size).map(|()| ("text".into(), *at))?
        }
        Figure::Nested { at, .. } => ("nested".into(), *at),
        Figure::Path { points, stroke } => {
            let points = list.points_of(points);
            entry.raw_set("points", points.iter().map(|point| vector(*point)).collect::<mlua::Result<Vec<_>>>()?)?;
            let middle = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f32>() / points.len() as f32);
            (named("shape", *stroke == crate::model::display::Stroke::Filled), middle)
        }
    };
    entry.raw_set("figure", name)?;
    entry.raw_set("at", vector(at)?).map(|()| entry)
}
