//! Plays each sound once, although the cycle that starts it is run many times, and may move.

use crate::model::cue::Cue;

/// A sound that was predicted is waited for this many cycles past its own, in case it comes a little later.
const PATIENCE: u64 = 10;

/// The sounds that have been played on a prediction alone, each with the cycle that was last thought to start it.
#[derive(Default)]
pub struct Sounds(Vec<(u64, String)>);

impl Sounds {
    /// Those of a newly confirmed cycle's `cues` that have yet to be played. Sustained sounds are left out.
    pub fn confirm(&mut self, cycle: u64, cues: &[Cue]) -> Vec<Cue> {
        self.0.retain(|(expected, _)| expected + PATIENCE >= cycle);
        let is_new = |cue: &&Cue| !cue.sustain && take(&mut self.0, &cue.name).is_none();
        cues.iter().filter(is_new).cloned().collect()
    }

    /// Those of the `cues` of a whole prediction, each with its cycle, that have yet to be played.
    pub fn predict(&mut self, cues: Vec<(u64, Cue)>) -> Vec<Cue> {
        let (mut unmatched, mut new) = (std::mem::take(&mut self.0), Vec::new());
        for (cycle, cue) in cues.into_iter().filter(|(_, cue)| !cue.sustain) {
            self.0.push((cycle, cue.name.clone()));
            new.extend(take(&mut unmatched, &cue.name).is_none().then_some(cue));
        }
        self.0.extend(unmatched);
        self.0.sort();
        new
    }
}

/// Removes the earliest of `sounds` that has this `name`.
fn take(sounds: &mut Vec<(u64, String)>, name: &str) -> Option<(u64, String)> {
    sounds.iter().position(|(_, known)| known == name).map(|index| sounds.remove(index))
}
