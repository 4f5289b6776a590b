//! `lib.files`: the text and JSON files in `data/`.

use std::collections::BTreeSet;

use super::args::Args;
use super::library::Library;
use crate::model::limits;
use crate::model::sources::Sources;
use crate::model::text::{composed, decode_whole, did_you_mean, quoted};
use crate::script::modules::Need;
use crate::script::sandbox::{Sandbox, plain};
use crate::script::vm::{Answer, Lua, Refusal};

/// The work of decoding a byte, of parsing one, and of looking at one file's path.
const DECODING_WORK: i64 = 4;
const PARSING_WORK: i64 = 40;
const PATH_WORK: i64 = 500;

pub fn install(lua: &Lua, sandbox: &Sandbox) {
    let files = Library { lua, table: lua.table() };
    sandbox.built_in_modules(lua).set("files", files.table);
    files.add_costly("files.text", 1, |args| args.reply(read(args)?.1));
    files.add_costly("files.json", 1, json);
    files.add_costly("files.list", 1, list);
}

/// The first argument as a path inside `data/`, with `/` between its parts and no `.` or `..`.
pub fn path_argument(args: Args, name: &str) -> Result<String, Refusal> {
    let given = args.name(name)?;
    args.call.pay_work(given.len() as i64 * DECODING_WORK)?;
    let leaves = || format!("{}: {} leaves data/, and scripts can read nothing else", args.function, quoted(&given));
    if given.starts_with(['/', '\\']) || given.as_bytes().get(1) == Some(&b':') {
        return Err(leaves().into());
    }
    let mut parts = Vec::new();
    for part in given.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().ok_or_else(leaves)?,
            _ => parts.push(part),
        }
    }
    let path = parts.join("/");
    Ok(if args.call.rules().exact_accents { path } else { composed(&path) })
}

/// What messages call the file that the first argument names, and its text.
fn read(args: Args) -> Result<(String, String), Refusal> {
    let (path, modules) = (path_argument(args, "the path")?, &args.host().modules);
    let sources = modules.sources();
    modules.note_reading(Need::DataFile(path.clone()));
    let Some(file) = sources.data(&path) else {
        args.call.pay_work(sources.under("data/").count() as i64 * PATH_WORK)?;
        return Err(format!("{}: {}", args.function, missing(&sources, &path)).into());
    };
    let unreadable = |cause: String| format!("{}: {}: {cause}", args.function, file.label);
    let bytes = file.content.map_err(unreadable)?;
    if bytes.len() > limits::DATA_FILE_SIZE {
        return Err(unreadable(format!("a data file may have {} MB", limits::DATA_FILE_SIZE >> 20)).into());
    }
    args.call.pay_work(bytes.len() as i64 * DECODING_WORK)?;
    let text = args.call.rules().decode_text.map_or_else(|| decode_whole(&bytes), |decode| Ok(decode(&bytes)));
    let text = text.map_err(|cause| format!("{}: {} {cause}", args.function, file.label))?;
    Ok((file.label, text))
}

pub fn missing(sources: &Sources, path: &str) -> String {
    let known = sources.data_paths();
    let lacks_ending = |known: &&String| known.rsplit_once('.').is_some_and(|(stem, _)| stem == path);
    let meant = known.get(path.strip_prefix("data/").unwrap_or(path)).or_else(|| known.iter().find(lacks_ending));
    let hint = meant.map(|meant| format!("; did you mean {}?", quoted(meant)));
    let hint = hint.or_else(|| did_you_mean(path, known.iter().map(String::as_str))).unwrap_or_default();
    format!("there is no file {} in data/{hint}", quoted(path))
}

fn json(args: Args<'_>) -> Answer<'_> {
    let (label, text) = read(args)?;
    args.call.pay_work(text.len() as i64 * PARSING_WORK)?;
    let parsed = serde_json::from_str(&text).map_err(|error: serde_json::Error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
        let is_comment = rest.starts_with(['/', '#']) || rest.starts_with("--");
        let hint = if is_comment { "; JSON has no comments, so remove this one" } else { "" };
        format!("files.json: {label} is not JSON: {error}{hint}")
    })?;
    args.reply(plain::from_json(args.call, &parsed))
}

fn list(args: Args<'_>) -> Answer<'_> {
    let folder = if args.get(1).is_nil() { String::new() } else { path_argument(args, "the folder")? };
    let directory = if folder.is_empty() { "data/".to_owned() } else { format!("data/{folder}/") };
    let modules = &args.host().modules;
    let names: BTreeSet<String> =
        modules.sources().under(&directory).map(|file| file.path[directory.len()..].to_owned()).collect();
    args.call.pay_work(names.len() as i64 * PATH_WORK)?;
    modules.note_reading(Need::Directory(directory));
    args.reply(args.call.list(names))
}
