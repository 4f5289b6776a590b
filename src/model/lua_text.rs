//! The one scanner of Lua source, for what is read from a script without running it. The text may have mistakes.

/// A piece of Lua source.
#[derive(Clone, Copy, PartialEq)]
pub enum Token<'a> {
    /// A name, a keyword or a number.
    Word(&'a str),
    /// A string, as it is written between its quotes.
    Text(&'a str),
    /// Any other character.
    Sign(char),
    /// A comment of either length.
    Comment,
}

/// Whether `letter` can be part of a name or a number.
pub fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Every piece of `text`, and how it is written.
fn pieces(mut text: &str) -> impl Iterator<Item = (Token<'_>, &str)> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let (token, after) = if let Some(comment) = text.strip_prefix("--") {
            let line_end = || comment.trim_start_matches(|letter| letter != '\n');
            (Token::Comment, long_string(comment).map_or_else(line_end, |(_, after)| after))
        } else if let Some((inside, after)) = long_string(text).or_else(|| quoted_string(text)) {
            (Token::Text(inside), after)
        } else if is_in_word(first) {
            let after = text.trim_start_matches(is_in_word);
            (Token::Word(&text[..text.len() - after.len()]), after)
        } else {
            (Token::Sign(first), &text[first.len_utf8()..])
        };
        let written = &text[..text.len() - after.len()];
        text = after;
        Some((token, written))
    })
}

/// The tokens of `text`, without its comments and spaces.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let matters = |token: &Token| match token {
        Token::Sign(sign) => !sign.is_whitespace(),
        other => *other != Token::Comment,
    };
    pieces(text).map(|(token, _)| token).filter(matters).collect()
}

/// `text` with a space in place of each comment. Every line keeps its number.
pub fn without_comments(text: &str) -> String {
    blanked(text, |token| token == Token::Comment)
}

/// `text` with a space in place of each comment and each string. Every line keeps its number.
pub fn without_prose(text: &str) -> String {
    blanked(text, |token| matches!(token, Token::Comment | Token::Text(_)))
}

fn blanked(text: &str, is_blanked: impl Fn(Token) -> bool) -> String {
    let mut code = String::new();
    for (token, written) in pieces(text) {
        match is_blanked(token) {
            true => code.extend([" "].into_iter().chain(written.matches('\n'))),
            false => code.push_str(written),
        }
    }
    code
}

/// What is inside the `[[ ]]` or `[=[ ]=]` that `text` starts with, and what follows.
fn long_string(text: &str) -> Option<(&str, &str)> {
    let opened = text.strip_prefix('[')?;
    let inside = opened.trim_start_matches('=').strip_prefix('[')?;
    let closer = format!("]{}]", &opened[..opened.len() - inside.len() - 1]);
    Some(inside.split_once(&closer).unwrap_or((inside, "")))
}

/// What is inside the quotes that `text` starts with, and what follows. A string that is not closed ends with its line.
fn quoted_string(text: &str) -> Option<(&str, &str)> {
    let quote = text.chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
    let mut escaped = false;
    let closes = |letter| {
        let ends = !escaped && (letter == quote || letter == '\n');
        escaped = !escaped && letter == '\\';
        ends
    };
    Some(text[1..].split_once(closes).unwrap_or((&text[1..], "")))
}
