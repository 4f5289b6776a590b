//! Fitting text into a number of columns.

use crate::model::CYCLES_PER_SECOND;
use crate::model::text::printable;

/// `text` in lines of at most `columns`, broken at spaces where it can be. What is carried over is indented.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let columns = columns.max(8);
    let mut lines = Vec::new();
    for line in printable(text).replace('\t', "  ").lines() {
        let letters: Vec<char> = line.trim_end().chars().collect();
        let own_indent = letters.iter().take_while(|letter| **letter == ' ').count();
        let (mut rest, mut indent) = (&letters[..], 0);
        loop {
            let room = columns - indent;
            let end = match rest.get(..=room) {
                Some(head) => head.iter().rposition(|letter| *letter == ' ').filter(|end| *end > room / 2),
                None => Some(rest.len()),
            };
            let (head, tail) = rest.split_at(end.unwrap_or(room));
            lines.push(" ".repeat(indent) + &String::from_iter(head));
            rest = tail.strip_prefix(&[' ']).unwrap_or(tail);
            indent = if own_indent == 0 { 0 } else { (own_indent + 2).min(columns / 2) };
            if rest.is_empty() {
                break;
            }
        }
    }
    lines
}

/// The first `most` of `lines`, the last of which says so if some were left out.
pub fn first_lines(mut lines: Vec<String>, most: usize) -> Vec<String> {
    if lines.len() > most {
        lines.truncate(most.saturating_sub(1));
        lines.push("...".into());
    }
    lines
}

/// `text` on one line of at most `columns`.
pub fn clip(text: &str, columns: usize) -> String {
    let head: String = text.chars().take(columns + 1).collect();
    let line = printable(&head).replace(['\n', '\t'], " ");
    match line.chars().count() <= columns {
        true => line,
        false => line.chars().take(columns.saturating_sub(2)).chain("..".chars()).collect(),
    }
}

/// The names of some mods, such as "boss + comet", or their number if the names would be long.
pub fn mods_in_brief(names: &[String]) -> String {
    const COLUMNS: usize = 21;
    match names.join(" + ") {
        all if names.len() > 1 && all.chars().count() > COLUMNS => format!("{} mods", names.len()),
        all => clip(&all, COLUMNS),
    }
}

/// A number of cycles as minutes and seconds.
pub fn minutes(cycles: u64) -> String {
    let seconds = cycles / CYCLES_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
