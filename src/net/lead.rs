//! How far a guest runs ahead of the cycles that it has been sent.
//!
//! An input must reach the host just before the cycle that it is meant for. No clocks are compared: the host says how
//! early each one came, and the guest moves its count of cycles until nearly all are just in time.

use super::wire::Arrival;

/// The lead is judged after this many arrivals, and after a quarter as many the first time.
const ARRIVALS: usize = 24;
/// One arrival in this many may be late, so that a rare stall does not lengthen the lead for all the rest.
const LATE_ONE_IN: usize = 10;
/// The lead is left alone while arrivals are no earlier than this, in cycles.
const SLACK: i64 = 2;
/// A lead that is too long by no more than this many cycles is shortened by standing still, and not by going back.
const MOST_WAITED: i64 = 4;
/// The cycles by which the picture lags behind the player's own input, at the least.
const LEAST_DELAY: u64 = 1;
/// The delay is shortened only if it has been too long for this many ticks.
const DELAY_TICKS: u32 = 120;

/// The cycles that a guest's input is for, and those that it shows.
#[derive(Default)]
pub struct Lead {
    /// The cycle that the last input was meant for.
    cycle: u64,
    /// How far that was ahead of the last cycle received, when it was last found to be right.
    usual: u64,
    /// How early each input has come since the last judgement.
    arrivals: Vec<i8>,
    has_judged: bool,
    /// Inputs before this one were sent under another lead, and tell nothing of this one.
    judge_from: u64,
    /// For how many ticks the count is to stand still.
    waits: u64,
    delay: u64,
    /// The most delay that was needed in the last `ticks`.
    needed_delay: u64,
    ticks: u32,
}

impl Lead {
    /// Goes on by one tick, and returns the cycle that its input is for. The host has sent `received` cycles, and
    /// this machine can afford to predict `affordable` more.
    pub fn advance(&mut self, received: u64, affordable: u64) -> u64 {
        if self.cycle <= received {
            // This machine has stood still, and the host has not.
            self.restart(received);
        }
        match self.waits.checked_sub(1) {
            Some(fewer) => self.waits = fewer,
            None => self.cycle += 1,
        }
        // What cannot be predicted is waited for.
        self.needed_delay = self.needed_delay.max(self.usual.saturating_sub(affordable));
        (self.delay, self.ticks) = (self.delay.max(self.needed_delay), self.ticks + 1);
        if self.ticks >= DELAY_TICKS {
            (self.delay, self.ticks) = (std::mem::take(&mut self.needed_delay), 0);
        }
        self.cycle
    }

    /// Takes the usual lead over `received`, after a time in which it did not advance.
    pub fn restart(&mut self, received: u64) {
        (self.cycle, self.waits) = (received + self.usual, 0);
    }

    /// Hears of an `arrival` that came with the cycle `received`, when `sent` inputs have been sent in all.
    pub fn note(&mut self, arrival: Arrival, received: u64, sent: u64) {
        self.arrivals.extend((arrival.serial >= self.judge_from).then_some(arrival.early));
        if self.arrivals.len() < if self.has_judged { ARRIVALS } else { ARRIVALS / 4 } {
            return;
        }
        self.arrivals.sort_unstable();
        let early = i64::from(self.arrivals[self.arrivals.len() / LATE_ONE_IN]);
        self.arrivals.clear();
        self.has_judged = true;
        match early {
            ..0 => self.cycle += early.unsigned_abs(),
            0..=SLACK => {}
            _ if early <= MOST_WAITED => self.waits = early.unsigned_abs() - 1,
            _ => self.cycle = self.cycle.saturating_sub(early.unsigned_abs() - 1),
        }
        self.judge_from = if (0..=SLACK).contains(&early) { self.judge_from } else { sent + self.waits };
        self.usual = (self.cycle + 1).saturating_sub(received + self.waits);
    }

    /// The cycles by which the picture lags behind the player's own input.
    pub fn delay(&self) -> u64 {
        self.delay.max(LEAST_DELAY)
    }

    /// The cycle to show.
    pub fn shown(&self) -> u64 {
        self.cycle.saturating_sub(self.delay())
    }
}
