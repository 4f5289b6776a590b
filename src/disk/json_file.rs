//! Small JSON files that carry a version and are replaced whole.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::atomic::{self, Lock};
use crate::model::text::{decode, printable};

/// Bytes in a file.
const SIZE: usize = 4 << 20;

/// What one sort of file holds.
pub trait Format: Serialize + DeserializeOwned {
    /// The version that is written.
    const VERSION: u64 = 1;

    /// Turns a `file` of an earlier version into this one.
    fn upgrade(_file: &mut Map<String, Value>) {}
}

#[derive(Serialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    contents: T,
}

/// What the file at `path` holds, if there is one.
pub fn read<T: Format>(path: &Path) -> Result<Option<T>, String> {
    let named = |cause: &dyn std::fmt::Display| printable(&format!("cannot read {}: {cause}", path.display()));
    let damaged = |cause: &dyn std::fmt::Display| named(&format!("{cause}; mend it or delete it"));
    let Some(bytes) = atomic::read(path, SIZE).map_err(|cause| named(&cause))? else { return Ok(None) };
    let mut file: Map<String, Value> = serde_json::from_str(&decode(&bytes)).map_err(|cause| damaged(&cause))?;
    match file.get("version").and_then(Value::as_u64) {
        None => return Err(damaged(&"it has no version")),
        Some(version) if version > T::VERSION => return Err(named(&"a newer Flyers wrote it")),
        Some(version) if version < T::VERSION => T::upgrade(&mut file),
        Some(_) => {}
    }
    serde_json::from_value(file.into()).map(Some).map_err(|cause| damaged(&cause))
}

/// Makes the file at `path` hold `contents`.
pub fn write<T: Format>(path: &Path, contents: &T) -> Result<(), String> {
    let text = serde_json::to_string_pretty(&Versioned { version: T::VERSION, contents }).map_err(std::io::Error::from);
    let written = text.and_then(|text| Lock::beside(path)?.replace(path, (text + "\n").as_bytes()));
    written.map_err(|cause| printable(&format!("cannot save {}: {cause}", path.display())))
}
