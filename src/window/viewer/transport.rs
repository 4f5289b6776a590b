//! The viewer's controls, as on a recorder deck: where it is bound, how fast, and whether it is paused.

use crate::model::CYCLES_PER_SECOND;

const SPEEDS: [f64; 7] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const FULL_SPEED: usize = 3;
const SHORT_SEEK: i64 = 5 * CYCLES_PER_SECOND as i64;
const LONG_SEEK: i64 = 60 * CYCLES_PER_SECOND as i64;

/// What the person watching has asked for.
#[derive(Debug)]
pub struct Transport {
    /// The cycles in the recording.
    pub length: u64,
    /// The cycles played of the picture on screen.
    pub position: u64,
    /// Where a seek is bound.
    pub target: Option<u64>,
    /// Whether it stays where it is.
    pub paused: bool,
    speed: usize,
}

impl Transport {
    /// Playing from the start of `length` cycles.
    pub fn new(length: u64) -> Self {
        Self { length, position: 0, target: None, paused: false, speed: FULL_SPEED }
    }

    /// As a multiple of the game's own.
    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    /// Whether there is nothing more to play.
    pub fn has_ended(&self) -> bool {
        self.position >= self.length
    }

    /// Does what `key` means, if anything.
    pub fn press(&mut self, key: &str, repeat: bool) {
        match key {
            "space" | "enter" | "f2" | "pad_south" if !repeat => self.play_or_pause(),
            "left" | "pad_left" => self.seek_by(-SHORT_SEEK),
            "right" | "pad_right" => self.seek_by(SHORT_SEEK),
            "page_up" | "pad_left_bumper" => self.seek_by(-LONG_SEEK),
            "page_down" | "pad_right_bumper" => self.seek_by(LONG_SEEK),
            "home" => self.seek_to_share(0.0),
            "end" => self.seek_to_share(1.0),
            "up" | "pad_up" => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            "down" | "pad_down" => self.speed = self.speed.saturating_sub(1),
            "comma" | "period" | "f3" => {
                self.paused = true;
                self.seek_by(if key == "comma" { -1 } else { 1 });
            }
            _ => {}
        }
    }

    /// Seeks to `share` of the way through.
    pub fn seek_to_share(&mut self, share: f64) {
        self.seek_to((share * self.length as f64).round() as u64);
    }

    /// In a word or two.
    pub fn state(&self) -> String {
        let state = match (self.has_ended(), self.paused) {
            (true, _) => "THE END",
            (false, true) => "PAUSED",
            (false, false) => "PLAYING",
        };
        if self.speed == FULL_SPEED { state.into() } else { format!("{state} x{}", self.speed()) }
    }

    fn play_or_pause(&mut self) {
        let ended = self.has_ended() && self.target.is_none();
        self.paused = !self.paused && !ended;
        if ended {
            self.seek_to(0);
        }
    }

    /// Counts from a seek that is under way, so that quick presses add up.
    fn seek_by(&mut self, cycles: i64) {
        self.seek_to(self.target.unwrap_or(self.position).saturating_add_signed(cycles));
    }

    /// Before the first cycle nothing has been drawn, so that is as far back as it goes.
    fn seek_to(&mut self, cycle: u64) {
        self.target = Some(cycle.max(1).min(self.length));
    }
}

#[cfg(test)]
mod tests {
    use super::Transport;

    fn after(position: u64, keys: &str) -> Transport {
        let mut transport = Transport { position, ..Transport::new(6000) };
        keys.split(' ').for_each(|key| transport.press(key, false));
        transport
    }

    #[test]
    fn quick_seeks_add_up_and_stop_at_the_ends() {
        assert_eq!(after(1000, "right right left right").target, Some(1600));
        assert_eq!(after(1000, "page_up").target, Some(1));
        assert_eq!(after(5000, "page_down").target, Some(6000));
    }

    #[test]
    fn a_step_either_way_pauses() {
        let (back, forward) = (after(10, "comma"), after(10, "period"));
        assert_eq!((back.target, back.paused, forward.target, forward.paused), (Some(9), true, Some(11), true));
    }

    #[test]
    fn speed_has_limits_and_shows_in_the_state() {
        assert_eq!(after(0, "up up up up up").state(), "PLAYING x8");
        assert_eq!(after(0, "down space").state(), "PAUSED x0.5");
    }

    #[test]
    fn play_at_the_end_starts_again() {
        let transport = after(6000, "space");
        assert_eq!((transport.target, transport.paused), (Some(1), false));
    }
}
