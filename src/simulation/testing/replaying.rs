//! `t:replay`: a recording under the scripts that are being tested.

use std::sync::Arc;

use serde_json::Value as Json;

use super::{TestClock, TestRun};
use crate::model::text::quoted;
use crate::simulation::{Output, Recording, Replay};

/// Reads the recording at a path inside the test's own folder.
pub type RecordingReader = Box<dyn Fn(&str) -> Result<Recording, String>>;

impl TestRun {
    /// Plays the recording at `path` in a simulation of its own, and returns its flyers as `--state` writes them.
    pub(super) fn replay(
        &self,
        path: &str,
        cycle: Option<u64>,
        clock: &TestClock,
        output: &mut Output,
    ) -> Result<Json, String> {
        let named = |problem: String| format!("t:replay of {}: {problem}", quoted(path));
        let recording = Arc::new((self.read_recording)(path).map_err(named)?);
        let sources = (*self.simulation.state.latest).clone();
        let monitor = self.simulation.world.host.modules.sandbox.monitor.clone();
        let mut room = 10_000;
        let timeline = Replay::under(sources, recording, cycle, monitor, |mut printed| {
            printed.truncate(room);
            room -= printed.len();
            output.printed.extend(printed);
            !clock.has_run_out()
        });
        let timeline = clock.verdict().map_or(timeline.map_err(named), Err)?;
        serde_json::to_value(timeline.simulation().world()).map_err(|error| named(error.to_string()))
    }
}
