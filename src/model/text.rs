//! Wording that messages share, reading text, and keeping other people's text harmless.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// A name such as `left_shift` in plain words: `Left shift`.
pub fn capitalised(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `text` with every control character but newline and tab spelt out, so that it cannot command a terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        let reorders = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || letter.is_control() && !matches!(letter, '\n' | '\t') {
            safe.extend(letter.escape_default());
        } else {
            safe.push(letter);
        }
    }
    safe
}

/// At most `most` characters of `text`, with dots where it was cut.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// `text` less the ids and positions that make two reports of one mistake differ.
pub fn without_digits(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_ascii_digit()).collect()
}

/// A name as a message shows it: in quotes, on one line and not too long.
pub fn quoted(name: &str) -> String {
    format!("{:?}", shortened(name, 60))
}

/// A name as kinds, sounds and images are known: `Space Mine` and `space-mine` are `space_mine`.
pub fn plain_name(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-', '.'], "_")
}

/// The one of `known` that `name` is most likely a slip for.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > 100 {
        return None;
    }
    let plain = plain_name(name);
    let most = plain.chars().count().div_ceil(4).clamp(1, 3);
    known
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len() <= 100)
        .map(|candidate| (strsim::osa_distance(&plain, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= most && *distance < plain.len())
        .min()
        .map(|(_, candidate)| candidate)
}

/// The same, where `name` need not be any of `known`. It is stricter: `bit` is not `but`, nor `SCORE` `store`.
pub fn likely_slip<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let shouts = |word: &str| !word.contains(char::is_lowercase);
    let sorted = |word: &str, most| {
        let mut letters: Vec<char> = word.chars().take(most).collect();
        letters.sort_unstable();
        letters
    };
    let own = plain_name(name);
    let is_likely = |candidate: &&str| {
        let other = plain_name(candidate);
        let starts_alike = [1, 2].into_iter().any(|most| sorted(&own, most) == sorted(&other, most));
        // In a short word, one letter for another mostly makes a different word.
        let is_other_word = own.len() < 6 && own.len() == other.len() && sorted(&own, 6) != sorted(&other, 6);
        let differs_little = strsim::osa_distance(&own, &other) <= 1 + own.len() / 8;
        own == other || starts_alike && !is_other_word && shouts(name) == shouts(candidate) && differs_little
    };
    nearest(name, known.into_iter().filter(|candidate| name.len().max(candidate.len()) <= 100).filter(is_likely))
}

/// The end of a message that suggests the nearest of `known`, if one is near.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(name, known).map(|near| format!("; did you mean {}?", quoted(near)))
}

/// The message for a `name` that is none of `known`: it suggests the nearest, or lists them.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let hint = did_you_mean(name, known.iter().copied()).unwrap_or_else(|| match known.is_empty() {
        true => format!("; this game has no {what}s"),
        false => format!("; the {what}s are {}", shortened(&known.join(", "), 400)),
    });
    format!("unknown {what} {}{hint}", quoted(name))
}

/// `name` with each accent joined to its letter. The paths in a game's sources have this form, whichever the disk has.
pub fn composed(name: &str) -> String {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

/// The text of a file in UTF-8, or in UTF-16 with its mark, with `\n` for every line ending.
/// Bytes that are neither become U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    decode_checked(bytes).0
}

/// What [`decode`] gives, and the first line that is not text, if there is one.
pub fn decode_checked(bytes: &[u8]) -> (String, Option<u32>) {
    let (text, malformed) = match bytes {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            let text = String::from_utf8_lossy(rest);
            let malformed = matches!(text, Cow::Owned(_));
            (text, malformed)
        }
    };
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let fault = text.find('\0').or_else(|| malformed.then(|| text.find(char::REPLACEMENT_CHARACTER))?);
    let line = fault.map(|at| text[..at].matches('\n').count() as u32 + 1);
    (text, line)
}

/// The text in `bytes`, and whether any of them were not text. A crate for this would add 100 KB to every page.
fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (Cow<'_, str>, bool) {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    // A last letter that is cut short counts once, however much of it is there.
    let first_halves = 0xd800..0xdc00;
    if !odd_byte.is_empty() && !units.last().is_some_and(|last| first_halves.contains(last)) {
        units.push(first_halves.start);
    }
    match String::from_utf16(&units) {
        Ok(text) => (text.into(), false),
        Err(_) => (String::from_utf16_lossy(&units).into(), true),
    }
}

/// The text of a file, or an error that is worded to follow the file's name.
pub fn decode_whole(bytes: &[u8]) -> Result<String, String> {
    match decode_checked(bytes) {
        (text, None) => Ok(text),
        (_, Some(line)) => Err(format!("is not UTF-8 text at line {line}; if it is text, save it as UTF-8")),
    }
}

/// The warning for a kind that is none of `known`, which need not be a mistake.
pub fn absent_kind<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let hint = did_you_mean(name, likely_slip(name, known)).unwrap_or_else(|| ", unless another mod brings it".into());
    format!("there is no kind {}{hint}", quoted(name))
}
