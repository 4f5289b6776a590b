//! The events that have led to the present, less those that a rewind has undone.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::Event;
use crate::model::input::{Edit, Input};

/// The inputs of this many cycles are packed together.
const PAGE: u64 = 64;

/// A moment between two events.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// How many cycles have run.
    pub frame: u64,
    /// How many other events have come since the last of them.
    pub others: usize,
}

impl Position {
    /// The moment after `event`.
    pub fn after(self, event: &Event) -> Self {
        match event {
            Event::Cycle(_) => Self { frame: self.frame + 1, others: 0 },
            _ => Self { others: self.others + 1, ..self },
        }
    }
}

/// The inputs of up to [`PAGE`] cycles, packed, since a game can be left running for days.
#[derive(Default)]
struct InputChunk {
    bytes: Vec<u8>,
    starts: Vec<u32>,
}

/// Every event since the oldest one that is still kept.
#[derive(Default)]
pub struct History {
    pages: VecDeque<InputChunk>,
    forgotten_pages: u64,
    /// For each frame, the events other than cycles that follow it.
    others: BTreeMap<u64, Vec<Event>>,
    /// The moment after each event that inserted a coin.
    coins: BTreeSet<Position>,
    end: Position,
}

impl History {
    /// The moment after the last event.
    pub fn end(&self) -> Position {
        self.end
    }

    /// Adds an event. `new_coin` is whether it inserted a coin.
    pub fn push(&mut self, event: Event, new_coin: bool) {
        let before = self.end;
        self.end = before.after(&event);
        self.coins.extend(new_coin.then_some(self.end));
        let Event::Cycle(input) = event else { return self.others.entry(before.frame).or_default().push(event) };
        if before.frame.is_multiple_of(PAGE) {
            self.pages.back_mut().into_iter().for_each(|full| full.bytes.shrink_to_fit());
            self.pages.push_back(InputChunk::default());
        }
        let page = self.pages.back_mut().expect("a page has been begun");
        page.starts.push(page.bytes.len() as u32);
        postcard::to_io(&input, &mut page.bytes).expect("writing to memory cannot fail");
    }

    /// The input of the cycle that follows `frame`.
    fn input_after(&self, frame: u64) -> Option<Input> {
        let page = self.pages.get((frame / PAGE).checked_sub(self.forgotten_pages)? as usize)?;
        postcard::from_bytes(&page.bytes[*page.starts.get((frame % PAGE) as usize)? as usize..]).ok()
    }

    /// The event that follows `position`.
    pub fn event_after(&self, position: Position) -> Option<Event> {
        let other = self.others.get(&position.frame).and_then(|events| events.get(position.others));
        other.cloned().or_else(|| self.input_after(position.frame).map(Event::Cycle))
    }

    /// The moment that stands for `frame`: just after its cycle, or after a coin that went in before the next.
    pub fn position_at(&self, frame: u64) -> Position {
        let start = Position { frame, others: 0 };
        self.coins.range(start..Position { frame: frame + 1, others: 0 }).next_back().copied().unwrap_or(start)
    }

    /// The moment before the event that led to `position`, which is not the beginning.
    pub fn position_before(&self, Position { frame, others }: Position) -> Position {
        match others.checked_sub(1) {
            Some(others) => Position { frame, others },
            None => Position { frame: frame - 1, others: self.others.get(&(frame - 1)).map_or(0, Vec::len) },
        }
    }

    /// The moment at which the coin went in that is running at `position`.
    pub fn coin_before(&self, position: Position) -> Position {
        self.coins.range(..=position).next_back().copied().unwrap_or_default()
    }

    /// The edits after `position`, each with its frame.
    pub fn edits_after(&self, position: Position) -> Vec<(u64, Edit)> {
        let events = self.others.range(position.frame..).flat_map(|(frame, events)| {
            let past = if *frame == position.frame { position.others } else { 0 };
            events.iter().skip(past).map(|event| (*frame, event))
        });
        events
            .filter_map(|(frame, event)| if let Event::Edit(edit) = event { Some((frame, edit.clone())) } else { None })
            .collect()
    }

    /// Drops the events after `position`. Returns the input of their cycles, and how many coins they inserted.
    pub fn cut(&mut self, position: Position) -> (Vec<Input>, usize) {
        let inputs = (position.frame..self.end.frame).filter_map(|frame| self.input_after(frame)).collect();
        let coins = self.coins.split_off(&Position { others: position.others + 1, ..position }).len();
        self.others.split_off(&(position.frame + 1));
        self.others.entry(position.frame).and_modify(|events| events.truncate(position.others));
        self.pages.truncate((position.frame.div_ceil(PAGE) - self.forgotten_pages) as usize);
        let kept = (position.frame % PAGE) as usize;
        if let Some(page) = self.pages.back_mut().filter(|page| (1..page.starts.len()).contains(&kept)) {
            page.bytes.truncate(page.starts[kept] as usize);
            page.starts.truncate(kept);
        }
        self.end = position;
        (inputs, coins)
    }

    /// Frees what it can of the events before `frame`.
    pub fn forget_before(&mut self, frame: u64) {
        let pages = (frame / PAGE).saturating_sub(self.forgotten_pages);
        self.pages.drain(..pages as usize);
        self.forgotten_pages += pages;
        self.others = self.others.split_off(&frame);
        self.coins = self.coins.split_off(&Position { frame, others: 0 });
    }
}
