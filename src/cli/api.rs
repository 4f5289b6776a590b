//! `flyers api`: the names that scripts are given, read from a live Lua state.

use super::Stop;
use super::output::say;
use crate::model::sources::{FileId, Folder, Sources};
use crate::simulation::TestRun;

pub fn run() -> Result<(), Stop> {
    let (mut sources, file) =
        (Sources { folders: vec![Folder::default()] }, FileId { folder: 0, path: "tests/none.lua".into() });
    sources.set(&file, Some(Ok([].into())));
    let names = TestRun::open(sources, &file, Default::default())
        .map_err(|error| Stop::Failed(error.to_string()))?
        .vocabulary();
    names.into_iter().for_each(say);
    Ok(())
}
