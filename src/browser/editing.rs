//! What the editor of a page is told, and the changes that it makes. The editor itself is in `assets/page/editor`.

use super::messages::{PageCommand, Span};
use crate::disk::page::PageContent;
use crate::model::error::ScriptError;
use crate::model::sources::{FileId, Patch};

/// A command for each file of the game in `content`. A damaged page has none, and says so when it starts.
pub fn list_files(content: &PageContent) -> Vec<PageCommand> {
    let Ok(recording) = content.recording() else { return Vec::new() };
    let sources = recording.sources();
    let command = |file: FileId| {
        let (label, bytes) = (sources.label(&file), Span::owning(sources.get(&file)?.as_deref().ok()?.to_vec()));
        Some(PageCommand::File { folder: file.folder, path: file.path, label, bytes })
    };
    sources.files().filter_map(command).collect()
}

/// What writes each of `files`, which is a folder, a path and a text.
pub fn patch_of(files: Vec<(usize, String, String)>) -> Patch {
    let written = |(folder, path, text): (_, _, String)| (FileId { folder, path }, Some(Ok(text.as_bytes().into())));
    files.into_iter().map(written).collect()
}

/// The command that shows `error` at its line.
pub fn mark(error: ScriptError, is_warning: bool) -> PageCommand {
    let ScriptError { file, line, message, hint, .. } = error;
    PageCommand::Mistake { label: file, line, message, hint, is_warning }
}
