//! Runs one Lua test, in a game of its own.

mod clock;
mod drawn;
mod players;
mod replaying;
mod requests;

use std::rc::Rc;
use std::sync::Arc;

pub use self::clock::TestClock;
use self::players::TestPlayers;
use self::replaying::RecordingReader;
use self::requests::{Request, Sight};
use super::{CallMonitor, Event, Output, Setup, Simulation};
use crate::api::Host;
use crate::model::error::ScriptError;
use crate::model::limits;
use crate::model::sources::{FileId, Sources};
use crate::model::text::quoted;
use crate::script::sandbox::{plain, run_host_chunk};
use crate::script::vm::{Answer, Budget, Call, CallResult, IntoValue, Lua, Refusal, Reply, Slot, Value};
use crate::script::wording;

const TEST_BUDGET: Budget = Budget { instructions: limits::TEST_INSTRUCTIONS, work: 16 * limits::CALL_WORK };

/// What a test is resumed with: what it asked to see, or the error to raise.
type Response = Result<Option<Sight>, String>;

/// A game with an empty mix, and one file of tests loaded into it.
pub struct TestRun {
    /// The tests in the file, in order.
    pub names: Vec<String>,
    /// `begin` of `test.lua`.
    begin: Slot,
    site: ScriptError,
    players: TestPlayers,
    /// The sounds cued since the test last asked.
    sounds: Vec<String>,
    simulation: Simulation,
    /// How `t:replay` comes by a recording.
    pub read_recording: RecordingReader,
}

impl TestRun {
    /// Loads the game and then `file`, or says what failed.
    pub fn open(sources: Sources, file: &FileId, monitor: Arc<CallMonitor>) -> Result<Self, Box<ScriptError>> {
        let site = ScriptError::in_file(sources.label(file), "");
        let mut simulation = Simulation::load(&Setup { sources, seed: 1, ..Setup::default() }, monitor);
        simulation.state.keeps_lua_state = true;
        let host = &simulation.world.host;
        if let Some(error) = host.output.borrow().errors.first() {
            return Err(error.clone().into());
        }
        let (names, begin) = simulation.world.enter(|lua| {
            let (tools, sandbox) = (lua.table(), &host.modules.sandbox);
            tools.set("fleets", lua.held(host.fleets));
            tools.set("left", lua.native(&[], |call| call.reply(call.instructions_left())));
            tools.set(
                "check_time",
                lua.native(&[], |call| call.ask_observer().then_some(Reply::Nothing).ok_or(Refusal::OutOfBudget)),
            );
            tools.set("parameter_count", lua.native(&[], parameter_count));
            tools.set("warn_of_extra", lua.native(&[], warn_of_extra));
            let made = run_host_chunk(lua, include_str!("test.lua"), &[sandbox.shared(lua), tools].map(Value::Table));
            let [Value::Table(names), begin, Value::Table(methods)] = made[..] else {
                unreachable!("test.lua returns these")
            };
            sandbox.add_object(lua, "test", methods);
            host.modules.load(lua, file)?;
            Ok::<_, Box<ScriptError>>((
                names.items().filter_map(|name| name.as_text().map(String::from)).collect(),
                lua.hold(begin),
            ))
        })?;
        let (players, sounds) = Default::default();
        let read_recording = Box::new(|_: &str| Err("these tests have no folder".into()));
        Ok(Self { names, begin, site, players, sounds, simulation, read_recording })
    }

    /// The likely mistakes in the scripts.
    pub fn lint(&self) -> Vec<ScriptError> {
        self.simulation.world.lint()
    }

    /// Every name that scripts and tests are given.
    pub fn vocabulary(&self) -> Vec<String> {
        self.simulation.world.enter(|lua| self.simulation.world.host.modules.sandbox.vocabulary(lua))
    }

    /// Runs the test at `index`, and hands each line that it prints to `print`, and each new sort of warning
    /// to `warn`.
    pub fn run(
        mut self,
        index: usize,
        clock: Rc<TestClock>,
        mut print: impl FnMut(String),
        mut warn: impl FnMut(ScriptError),
    ) -> Result<(), Box<ScriptError>> {
        let resume = self.simulation.world.enter(|lua| {
            let made = lua.call_host(lua.held_function(self.begin), &[(index + 1).into_value(lua)]);
            lua.hold(made.expect("test.lua only wraps the test")[0])
        });
        let mut response = Ok(None);
        loop {
            let asked = self.resume(resume, response, &clock);
            let mut output = self.simulation.world.take_output();
            output.printed.drain(..).for_each(&mut print);
            output.warnings.drain(..).for_each(&mut warn);
            let Some(request) = asked? else { return Ok(()) };
            response = request.and_then(|request| self.serve(request, &clock, &mut output));
            output.printed.into_iter().for_each(&mut print);
            output.warnings.into_iter().for_each(&mut warn);
            if let Some(error) = output.errors.first() {
                response = Err(format!("a script failed:\n{error}"));
            }
        }
    }

    /// Runs the test as far as its next request, which may be a wrong one, or to its end.
    fn resume(
        &mut self,
        resume: Slot,
        response: Response,
        clock: &Rc<TestClock>,
    ) -> Result<Option<Result<Request, String>>, Box<ScriptError>> {
        let mut sounds = Vec::new();
        if let Ok(Some(Sight::Sounds)) = response {
            let waiting = self.simulation.world.host.carried.get_mut().cues.drain(..).map(|cue| cue.name);
            sounds = self.sounds.drain(..).chain(waiting).collect();
        }
        let (world, observer) = (&self.simulation.world, clock.clone());
        world.enter(|lua| {
            let arguments = match response {
                Ok(sight) => [Value::Nil, sight.map(|sight| self.show(lua, sight, &sounds)).unwrap_or_default()],
                Err(problem) => [problem.into_value(lua), Value::Nil],
            };
            lua.observe(Some(Rc::new(move |lua| observer.allows(lua))), false);
            let asked: CallResult<_> = lua.metered(TEST_BUDGET, || lua.call(lua.held_function(resume), &arguments)).1;
            lua.observe(None, false);
            let asked = asked.map_err(|failure| {
                let error = world.host.modules.explain(lua, &failure, &self.site);
                clock.verdict().map_or(error.clone(), |message| ScriptError { message, hint: None, ..error })
            })?;
            Ok(asked
                .split_first()
                .and_then(|(name, arguments)| Some(Request::read(&world.host, &name.as_text()?, arguments))))
        })
    }

    fn show<'a>(&self, lua: &'a Lua, sight: Sight, sounds: &[String]) -> Value<'a> {
        match sight {
            Sight::Player(number) => Value::Integer(number.into()),
            Sight::Sounds => Value::Table(lua.list(sounds)),
            Sight::Flyers(flyers) => plain::from_json(lua, &flyers),
            Sight::Music => self.simulation.music().map(|music| music.name).into_value(lua),
            Sight::Intensity => self.simulation.music().map(|music| f64::from(music.intensity)).into_value(lua),
            Sight::Texts(player) => Value::Table(drawn::texts(lua, self.simulation.display().seen_by(player))),
            Sight::Drawn(player) => Value::Table(drawn::figures(lua, self.simulation.display().seen_by(player))),
        }
    }

    fn serve(&mut self, request: Request, clock: &TestClock, output: &mut Output) -> Response {
        let (mut event, mut sight) = (None, None);
        match request {
            Request::Cycle => event = Some(Event::Cycle(self.players.take(self.simulation.frame() + 1))),
            Request::ApplyChanges => self.simulation.world.apply_changes(),
            Request::InsertCoin => self.simulation.insert_waiting_coin(output),
            Request::MarkRewound => event = Some(Event::Rewound(self.simulation.store())),
            Request::Gesture(player, gesture) => self.players.make(player, gesture),
            Request::Join(number) => {
                sight = Some(Sight::Player(self.players.join(number, self.simulation.manifest().players)?));
            }
            Request::Leave(number) => self.players.leave(number)?,
            Request::Type(text) => self.players.typed += &text,
            Request::Stall(time) => self.players.stalled = self.players.stalled.saturating_add(time),
            Request::Use(device) => event = Some(Event::Device(device)),
            Request::Write { path, text } => {
                event = Some(saved(FileId { folder: self.simulation.state.latest.folders.len() - 1, path }, text));
            }
            Request::Edit { path, old, new } => event = Some(self.edited(&path, &old, &new)?),
            Request::Replay { path, cycle } => {
                return Ok(Some(Sight::Flyers(self.replay(&path, cycle, clock, output)?)));
            }
            Request::Look(sight) => return Ok(Some(sight)),
        }
        // A coin that goes in before the next cycle already finds those who have joined.
        self.simulation.world.host.carried.get_mut().controls.here = self.players.numbers();
        if let Some(event) = event {
            output.absorb(self.simulation.apply(&event));
            if let Event::Cycle(_) = event {
                self.sounds.extend(self.simulation.cues().iter().map(|cue| cue.name.clone()));
            }
        }
        output.absorb(self.simulation.world.take_output());
        Ok(sight)
    }

    fn edited(&self, path: &str, old: &str, new: &str) -> Result<Event, String> {
        let sources = &self.simulation.state.latest;
        let missing = || format!("t:edit: no folder has {}", quoted(path));
        let file = sources.files().rfind(|file| file.path == path).ok_or_else(missing)?;
        let text = wording::text_of(sources, &file);
        if !text.contains(old) {
            return Err(format!("t:edit: {} does not contain {}", sources.label(&file), quoted(old)));
        }
        Ok(saved(file, Some(text.replacen(old, new, 1))))
    }
}

fn parameter_count(call: &Call) -> Answer<'_> {
    let function = call.argument(1).as_function();
    call.reply((0..u8::MAX).map_while(|index| function?.parameter(index)).count())
}

/// Its arguments are a method's name and how many arguments that takes.
fn warn_of_extra(call: &Call) -> Answer<'_> {
    let (name, takes) = (call.argument(1).as_text().unwrap_or_default(), call.argument(2).as_integer().unwrap_or(0));
    call.lent::<Host>().warn_of_extra(call, &format!("t:{name}"), takes as usize);
    Ok(Reply::Nothing)
}

/// The event of saving `file`, or of deleting it.
fn saved(file: FileId, text: Option<String>) -> Event {
    Event::Reload(vec![(file, text.map(|text| Ok(text.into_bytes().into())))])
}
