//! Version 1 of the recording, which Flyers 0.1 wrote. These types are the file format, and must never change.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};

use super::{Entry, Start};
use crate::model::geometry::Vec2;
use crate::model::{data, input, sources};
use crate::past::Revision;

/// Tables nested more deeply than a script could make them are refused, before they overflow the stack.
const DEEPEST: usize = 32;

#[derive(Deserialize)]
pub enum StoredEntry {
    File(StoredFile),
    Start(StoredStart),
    Cycle(StoredInput),
    Reload,
    Restart,
    Rewind(u64),
    Check(u64),
    End,
}

#[derive(Serialize, Deserialize)]
pub struct StoredFile {
    pub folder: usize,
    pub path: String,
    pub content: Option<Result<Arc<[u8]>, String>>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredStart {
    pub folders: Vec<String>,
    pub seed: u64,
    pub coin: Option<String>,
    pub store: BTreeMap<String, StoredData>,
    pub bindings: BTreeMap<String, Vec<String>>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredInput {
    pub elapsed: u32,
    pub held: Vec<String>,
    /// Each action, and how many milliseconds ago it began.
    pub presses: Vec<(String, u32)>,
    pub typed: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum StoredData {
    Boolean(bool),
    Integer(i64),
    Number(f64),
    Text(Vec<u8>),
    Vector(f64, f64),
    Table(#[serde(deserialize_with = "shallow")] Vec<(StoredData, StoredData)>),
    Flyer(u64),
}

fn shallow<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<(StoredData, StoredData)>, D::Error> {
    // Serde's derived readers carry no context, so the depth has to live beside them.
    thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });
    let depth = DEPTH.get();
    if depth > DEEPEST {
        return Err(serde::de::Error::custom("tables are nested too deeply"));
    }
    DEPTH.set(depth + 1);
    let pairs = Vec::deserialize(from);
    DEPTH.set(depth);
    pairs
}

impl From<StoredEntry> for Entry {
    fn from(stored: StoredEntry) -> Self {
        match stored {
            StoredEntry::File(file) => file.into(),
            StoredEntry::Start(start) => Self::Start(start.under(Revision::First)),
            StoredEntry::Cycle(input) => Self::Cycle(input.with(None, Vec::new())),
            StoredEntry::Reload => Self::Reload,
            StoredEntry::Restart => Self::Restart,
            StoredEntry::Rewind(cycles) => Self::Rewind(cycles),
            StoredEntry::Check(sum) => Self::Check(sum),
            StoredEntry::End => Self::End,
        }
    }
}

impl From<StoredFile> for Entry {
    fn from(StoredFile { folder, path, content }: StoredFile) -> Self {
        Self::File(sources::FileId { folder, path }, content)
    }
}

impl StoredStart {
    pub fn under(self, revision: Revision) -> Start {
        let Self { folders, seed, coin, store, bindings } = self;
        let store = store.into_iter().map(|(key, value)| (key, value.into())).collect();
        Start { revision, folders, seed, began: None, coin, store, bindings }
    }
}

impl StoredInput {
    /// The input of a cycle in which player 1 is alone.
    pub fn with(self, pointer: Option<[i16; 2]>, tilts: Vec<(String, u8)>) -> input::Input {
        let Self { elapsed, held, presses, typed } = self;
        let presses = presses.into_iter().map(|(action, ago)| input::Press { action, ago }).collect();
        input::Input { elapsed, typed, players: vec![input::PlayerInput { number: 1, held, presses, pointer, tilts }] }
    }
}

impl From<StoredData> for data::Data {
    fn from(stored: StoredData) -> Self {
        match stored {
            StoredData::Boolean(value) => Self::Boolean(value),
            StoredData::Integer(value) => Self::Integer(value),
            StoredData::Number(value) => Self::Number(value),
            StoredData::Text(bytes) => Self::Text(bytes),
            StoredData::Vector(x, y) => Self::Vector(Vec2 { x, y }),
            StoredData::Table(pairs) => {
                Self::Table(pairs.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
            }
            StoredData::Flyer(id) => Self::Flyer(id),
        }
    }
}
