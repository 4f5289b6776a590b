//! Gives `toml_edit` one statement at a time, since it refuses a whole document for one bad line. So a mistake costs
//! only its own line, and an edit touches nothing but the value whose place it reports.

use std::ops::Range;

use toml_edit::{Document, InlineTable, Item, Table, TableLike, Value};

/// Lines that one list may be spread over.
const LIST_LINES: usize = 40;

/// One header, assignment or mistake.
pub struct Statement {
    /// The line where it starts, from 1.
    pub line: usize,
    /// Where that line starts in the text.
    pub start: usize,
    /// The table that it opens or is in, then its own key.
    pub path: Vec<String>,
    /// What it says.
    pub body: Body,
}

/// What a statement says.
pub enum Body {
    /// It opens a table.
    Header,
    /// It gives this value, which is at this place in the text.
    Value(Value, Range<usize>),
    /// It is not TOML, for this reason.
    Mistake(String),
    /// It is a header that is not TOML, for this reason. Nothing under it is read, since its table is unknown.
    BadHeader(String),
}

impl Statement {
    /// Whether it ends the table before it.
    pub fn is_header(&self) -> bool {
        matches!(self.body, Body::Header | Body::BadHeader(_))
    }
}

/// Every statement of `text`, in order.
pub fn statements(text: &str) -> Vec<Statement> {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let (mut found, mut table) = (Vec::<Statement>::new(), Some(Vec::new()));
    let (mut next, mut end) = (0, 0);
    while let Some(first) = lines.get(next) {
        let (line, start) = (next + 1, end);
        let (count, parsed) = parse(&text[start..], &lines[next..]);
        end += lines[next..][..count].iter().map(|line| line.len()).sum::<usize>();
        next += count;
        let mut add = |path, body| found.push(Statement { line, start, path, body });
        match (parsed, is_header(first), &table) {
            (Ok(parsed), true, _) => {
                let mut path = Vec::new();
                leaves(&parsed, &[], &mut |found, _| path = found);
                table = Some(path.clone());
                add(path, Body::Header);
            }
            (Err(cause), true, _) => {
                table = None;
                add(Vec::new(), Body::BadHeader(cause));
            }
            (Ok(parsed), false, Some(table)) => leaves(&parsed, table, &mut |path, item| {
                let place = item.span().unwrap_or_default();
                let value = item.as_value().cloned().unwrap_or_else(|| InlineTable::new().into());
                add(path, Body::Value(value, start + place.start..start + place.end));
            }),
            (Err(cause), false, Some(table)) => add(table.clone(), Body::Mistake(cause)),
            (_, false, None) => {}
        }
    }
    found
}

fn is_header(line: &str) -> bool {
    line.trim_start().starts_with('[')
}

/// The statement at the start of `text`, and how many of its `lines` it takes.
fn parse(text: &str, lines: &[&str]) -> (usize, Result<Table, String>) {
    let attempt = |count: usize| Document::parse(&text[..lines[..count].iter().map(|line| line.len()).sum()]);
    let mut cause = match attempt(1) {
        Ok(table) => return (1, Ok(table.into_table())),
        Err(error) => error,
    };
    // An open list runs on until a line that looks like a statement of its own.
    let open = |count: usize| !punctuation(lines[count - 1]).contains(']');
    let runs_on = |line: &&str| !is_header(line) && !punctuation(line).contains('=');
    let mut count = 1;
    if punctuation(lines[0]).contains('[') && !is_header(lines[0]) {
        while count < LIST_LINES && open(count) && lines.get(count).is_some_and(runs_on) {
            count += 1;
        }
        match attempt(count) {
            Ok(table) => return (count, Ok(table.into_table())),
            Err(error) => cause = error,
        }
    }
    (count, Err(cause.message().into()))
}

/// `line` without its strings and its comment.
fn punctuation(line: &str) -> String {
    let (mut kept, mut quote, mut letters) = (String::new(), None, line.chars());
    while let Some(letter) = letters.next() {
        match (quote, letter) {
            (None, '#') => break,
            (None, '"' | '\'') => quote = Some(letter),
            (None, _) => kept.push(letter),
            (Some('"'), '\\') => drop(letters.next()),
            (Some(_), _) => quote = quote.filter(|opener| *opener != letter),
        }
    }
    kept
}

/// Calls `visit` with the path of everything in `table` that is not a table with more in it.
fn leaves(table: &dyn TableLike, above: &[String], visit: &mut impl FnMut(Vec<String>, &Item)) {
    for (key, item) in table.iter() {
        let path = [above, &[key.to_owned()]].concat();
        match item.as_table_like() {
            Some(inner) if !inner.is_empty() => leaves(inner, &path, visit),
            _ => visit(path, item),
        }
    }
}
