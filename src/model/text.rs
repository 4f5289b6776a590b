//! Wording that messages share, and keeping other people's text harmless.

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

/// The text of a file as editors save it: UTF-8 or UTF-16, with or without a mark, with any line ending.
/// A byte that is not UTF-8 is taken as Latin-1.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|pair| unit(*pair)).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => bytes.utf8_chunks().fold(String::new(), |mut text, chunk| {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().map(|byte| char::from(*byte)));
            text
        }),
    };
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// The warning for a kind that is none of `known`, which need not be a mistake.
pub fn absent_kind<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let hint = did_you_mean(name, likely_slip(name, known)).unwrap_or_else(|| ", unless another mod brings it".into());
    format!("there is no kind {}{hint}", quoted(name))
}

/// Each line of Lua `text`, as far as its first `--`.
pub fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(|line| line.split_once("--").map_or(line, |(code, _)| code))
}
