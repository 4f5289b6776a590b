//! Version 2 of the recording. These types are the file format, and must never change, but that a new sort of entry
//! may be added at the end. What has not changed since version 1 is still that version's.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::v1::{StoredData, StoredFile, StoredInput, StoredStart};
use super::{Entry, RecordingError, Start};
use crate::model::data::Data;
use crate::model::device::Device;
use crate::model::input::{Edit, Input, PlayerInput, Press};
use crate::past::Revision;

/// The stored number of each revision is its place here, counting from 1.
const REVISIONS: [Revision; 3] = [Revision::First, Revision::Second, Revision::Third];

/// The first byte of a [`StoredEntry::Checkpoint`].
pub const CHECKPOINT: u8 = 12;

#[derive(Serialize, Deserialize)]
pub enum StoredEntry {
    File(StoredFile),
    Start { revision: u32, start: StoredStart, began: Option<u64> },
    Cycle { keys: StoredInput, pointer: Option<[i16; 2]>, tilts: Vec<(String, u8)> },
    Reload,
    Restart,
    Rewind(u64),
    Check(u64),
    End,
    Unrank,
    Rebind(BTreeMap<String, Vec<String>>),
    Edit { line: String, flyer: Option<u64> },
    Title,
    Checkpoint(Vec<u8>),
    SharedCycle { elapsed: u32, typed: String, players: Vec<StoredPlayer> },
    Device(Device),
    Scores(Vec<(String, StoredData)>),
}

/// One player's part in a cycle whose players are other than player 1 alone.
#[derive(Serialize, Deserialize)]
pub struct StoredPlayer {
    number: u8,
    held: Vec<String>,
    /// Each action, and how many milliseconds ago it began.
    presses: Vec<(String, u32)>,
    pointer: Option<[i16; 2]>,
    tilts: Vec<(String, u8)>,
}

impl From<StoredPlayer> for PlayerInput {
    fn from(StoredPlayer { number, held, presses, pointer, tilts }: StoredPlayer) -> Self {
        let presses = presses.into_iter().map(|(action, ago)| Press { action, ago }).collect();
        Self { number, held, presses, pointer, tilts }
    }
}

impl From<PlayerInput> for StoredPlayer {
    fn from(PlayerInput { number, held, presses, pointer, tilts }: PlayerInput) -> Self {
        let presses = presses.into_iter().map(|press| (press.action, press.ago)).collect();
        Self { number, held, presses, pointer, tilts }
    }
}

impl TryFrom<StoredEntry> for Entry {
    type Error = RecordingError;

    fn try_from(stored: StoredEntry) -> Result<Self, RecordingError> {
        Ok(match stored {
            StoredEntry::File(file) => file.into(),
            StoredEntry::Start { revision, start, began } => {
                let newer = RecordingError::NewerRevision(revision);
                let revision = *REVISIONS.get((revision as usize).wrapping_sub(1)).ok_or(newer)?;
                Self::Start(Start { began, ..start.under(revision) })
            }
            StoredEntry::Cycle { keys, pointer, tilts } => Self::Cycle(keys.with(pointer, tilts)),
            StoredEntry::SharedCycle { elapsed, typed, players } => {
                Self::Cycle(Input { elapsed, typed, players: players.into_iter().map(Into::into).collect() })
            }
            StoredEntry::Reload => Self::Reload,
            StoredEntry::Restart => Self::Restart,
            StoredEntry::Title => Self::Title,
            StoredEntry::Checkpoint(bytes) => Self::Checkpoint(bytes),
            StoredEntry::Rewind(cycles) => Self::Rewind(cycles),
            StoredEntry::Check(sum) => Self::Check(sum),
            StoredEntry::End => Self::End,
            StoredEntry::Device(device) => Self::Device(device),
            StoredEntry::Scores(tables) => Self::Scores(tables.into_iter().map(|(key, it)| (key, it.into())).collect()),
            StoredEntry::Unrank => Self::Unrank,
            StoredEntry::Rebind(bindings) => Self::Rebind(bindings),
            StoredEntry::Edit { line, flyer } => Self::Edit(Edit { line, flyer }),
        })
    }
}

impl From<Entry> for StoredEntry {
    fn from(entry: Entry) -> Self {
        match entry {
            Entry::File(file, content) => Self::File(StoredFile { folder: file.folder, path: file.path, content }),
            Entry::Start(Start { revision, folders, seed, began, coin, store, bindings }) => {
                let revision = REVISIONS.iter().position(|known| *known == revision).expect("every revision is listed");
                let store = store.into_iter().map(|(key, value)| (key, value.into())).collect();
                Self::Start {
                    revision: revision as u32 + 1,
                    start: StoredStart { folders, seed, coin, store, bindings },
                    began,
                }
            }
            Entry::Cycle(Input { elapsed, typed, mut players })
                if matches!(players[..], [PlayerInput { number: 1, .. }]) =>
            {
                let StoredPlayer { held, presses, pointer, tilts, .. } = players.remove(0).into();
                Self::Cycle { keys: StoredInput { elapsed, held, presses, typed }, pointer, tilts }
            }
            Entry::Cycle(Input { elapsed, typed, players }) => {
                Self::SharedCycle { elapsed, typed, players: players.into_iter().map(Into::into).collect() }
            }
            Entry::Reload => Self::Reload,
            Entry::Restart => Self::Restart,
            Entry::Title => Self::Title,
            Entry::Checkpoint(bytes) => Self::Checkpoint(bytes),
            Entry::Rewind(cycles) => Self::Rewind(cycles),
            Entry::Check(sum) => Self::Check(sum),
            Entry::End => Self::End,
            Entry::Device(device) => Self::Device(device),
            Entry::Scores(tables) => Self::Scores(tables.into_iter().map(|(key, it)| (key, it.into())).collect()),
            Entry::Unrank => Self::Unrank,
            Entry::Rebind(bindings) => Self::Rebind(bindings),
            Entry::Edit(Edit { line, flyer }) => Self::Edit { line, flyer },
        }
    }
}

impl From<Data> for StoredData {
    fn from(data: Data) -> Self {
        match data {
            Data::Boolean(value) => Self::Boolean(value),
            Data::Integer(value) => Self::Integer(value),
            Data::Number(value) => Self::Number(value),
            Data::Text(bytes) => Self::Text(bytes),
            Data::Vector(vector) => Self::Vector(vector.x, vector.y),
            Data::Table(pairs) => {
                Self::Table(pairs.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
            }
            Data::Flyer(id) => Self::Flyer(id),
        }
    }
}
