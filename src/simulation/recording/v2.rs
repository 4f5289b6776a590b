//! Version 2 of the recording. These types are the file format, and must never change, but that a new sort of entry
//! may be added at the end. What has not changed since version 1 is still that version's.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::v1::{StoredData, StoredFile, StoredInput, StoredStart};
use super::{Entry, Start};
use crate::model::data::Data;
use crate::model::input::{Edit, Input};
use crate::past::Revision;

/// The stored number of each revision is its place here, counting from 1.
const REVISIONS: [Revision; 3] = [Revision::First, Revision::Second, Revision::Third];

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
}

impl TryFrom<StoredEntry> for Entry {
    type Error = String;

    fn try_from(stored: StoredEntry) -> Result<Self, String> {
        Ok(match stored {
            StoredEntry::File(file) => file.into(),
            StoredEntry::Start { revision, start, began } => {
                let newer = || format!("the recording is of revision {revision} of the rules, made by a newer Flyers");
                let revision = *REVISIONS.get((revision as usize).wrapping_sub(1)).ok_or_else(newer)?;
                Self::Start(Start { began, ..start.under(revision) })
            }
            StoredEntry::Cycle { keys, pointer, tilts } => Self::Cycle(Input { pointer, tilts, ..keys.into() }),
            StoredEntry::Reload => Self::Reload,
            StoredEntry::Restart => Self::Restart,
            StoredEntry::Rewind(cycles) => Self::Rewind(cycles),
            StoredEntry::Check(sum) => Self::Check(sum),
            StoredEntry::End => Self::End,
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
                let store = store.into_iter().map(|(key, value)| (key, stored_data(value))).collect();
                Self::Start {
                    revision: revision as u32 + 1,
                    start: StoredStart { folders, seed, coin, store, bindings },
                    began,
                }
            }
            Entry::Cycle(Input { elapsed, held, presses, typed, pointer, tilts }) => {
                let presses = presses.into_iter().map(|press| (press.action, press.ago)).collect();
                Self::Cycle { keys: StoredInput { elapsed, held, presses, typed }, pointer, tilts }
            }
            Entry::Reload => Self::Reload,
            Entry::Restart => Self::Restart,
            Entry::Rewind(cycles) => Self::Rewind(cycles),
            Entry::Check(sum) => Self::Check(sum),
            Entry::End => Self::End,
            Entry::Unrank => Self::Unrank,
            Entry::Rebind(bindings) => Self::Rebind(bindings),
            Entry::Edit(Edit { line, flyer }) => Self::Edit { line, flyer },
        }
    }
}

fn stored_data(data: Data) -> StoredData {
    match data {
        Data::Boolean(value) => StoredData::Boolean(value),
        Data::Integer(value) => StoredData::Integer(value),
        Data::Number(value) => StoredData::Number(value),
        Data::Text(bytes) => StoredData::Text(bytes),
        Data::Vector(vector) => StoredData::Vector(vector.x, vector.y),
        Data::Table(pairs) => {
            StoredData::Table(pairs.into_iter().map(|(key, value)| (stored_data(key), stored_data(value))).collect())
        }
        Data::Flyer(id) => StoredData::Flyer(id),
    }
}
