//! Small JSON files that carry a version and are replaced whole.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::atomic::{self, Lock};
use crate::model::text::{decode, printable};

/// The version of every such file so far.
const VERSION: u32 = 1;
/// Bytes in a file.
const SIZE: usize = 4 << 20;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

/// What the file at `path` holds, if there is one.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, String> {
    let named = |cause: &dyn std::fmt::Display| printable(&format!("cannot read {}: {cause}", path.display()));
    let Some(bytes) = atomic::read(path, SIZE).map_err(|cause| named(&cause))? else { return Ok(None) };
    let text = decode(&bytes);
    if serde_json::from_str::<Versioned<()>>(&text).is_ok_and(|file| file.version > VERSION) {
        return Err(named(&"a newer Flyers wrote it"));
    }
    let file: Versioned<T> =
        serde_json::from_str(&text).map_err(|cause| named(&format!("{cause}; mend it or delete it")))?;
    Ok(Some(file.contents))
}

/// Makes the file at `path` hold `contents`.
pub fn write(path: &Path, contents: &impl Serialize) -> Result<(), String> {
    let text = serde_json::to_string_pretty(&Versioned { version: VERSION, contents }).map_err(std::io::Error::from);
    let written = text.and_then(|text| Lock::beside(path)?.replace(path, (text + "\n").as_bytes()));
    written.map_err(|cause| printable(&format!("cannot save {}: {cause}", path.display())))
}
