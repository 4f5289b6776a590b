//! Reads settings such as `id` from the text of a `game.lua`, for use before that file runs. It may have a mistake.

/// A piece of Lua source. Comments and spaces are left out.
#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    /// A name, a keyword or a number.
    Word(&'a str),
    /// A string, as it is written between its quotes.
    Text(&'a str),
    Sign(char),
}

/// The `id` of the table that the file returns, if it is written there in quotes.
pub fn declared_id(text: &str) -> Option<String> {
    declared(text, "id")
}

/// The same for any `setting`.
pub fn declared(text: &str, setting: &str) -> Option<String> {
    use Token::{Sign, Text, Word};
    let tokens = tokens(text);
    // Each table that is made at the top level of the file is known by its variable, or else by the word `return`.
    let (mut depth, mut table, mut returned, mut values) = (0_usize, None, "return", Vec::new());
    for start in 0..tokens.len() {
        match (depth, &tokens[start..]) {
            (0, [Word(name @ "return"), Sign('{'), ..] | [Word(name), Sign('='), Sign('{'), ..]) => table = Some(*name),
            (0, [Word("return"), Word(name)] | [Word("return"), Word(name), Sign(';')]) => returned = name,
            (0, [Word(name), Sign('.'), Word(field), Sign('='), Text(value), rest @ ..])
                if *field == setting && rest.first() != Some(&Sign('.')) =>
            {
                values.push((*name, *value));
            }
            (1, [Word(field), Sign('='), Text(value), Sign(',' | ';' | '}'), ..]) if *field == setting => {
                values.extend(table.map(|name| (name, *value)))
            }
            (_, [Sign('{' | '(' | '[') | Word("function" | "if" | "do" | "repeat"), ..]) => depth += 1,
            (_, [Sign('}' | ')' | ']') | Word("end" | "until"), ..]) => {
                depth = depth.saturating_sub(1);
                table = table.filter(|_| depth > 0);
            }
            _ => {}
        }
    }
    let (_, value) = values.into_iter().rfind(|(name, _)| *name == returned)?;
    (!value.trim().is_empty()).then(|| value.to_owned())
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut found, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let (token, after) = if let Some(comment) = rest.strip_prefix("--") {
            (None, long_string(comment).or_else(|| comment.split_once('\n')).map_or("", |(_, after)| after))
        } else if let Some((inside, after)) = long_string(rest).or_else(|| quoted_string(rest)) {
            (Some(Token::Text(inside)), after)
        } else if is_word(first) {
            let (word, after) = rest.split_at(rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()));
            (Some(Token::Word(word)), after)
        } else {
            (Some(Token::Sign(first)), &rest[first.len_utf8()..])
        };
        found.extend(token);
        rest = after.trim_start();
    }
    found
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

#[cfg(test)]
mod tests {
    use super::declared_id;

    #[test]
    fn only_the_id_of_the_returned_table_counts() {
        for text in [
            "return { id = 'mine' }",
            "return {\n  title = \"a \\\" {\", -- id = 'no'\n  id = \"mine\",\n  keys = { id = 'no' } }",
            "local SHIP = { id = 'no' }\nreturn { coins = { go = function() local id = 'no'; end }, id = 'mine' }",
            "local game = { id = 'mine' }\nlocal other = { id = 'no' }\nreturn game",
            "local game = {}\n--[==[ game.id = 'no' ]] ]==]\ngame.id = [[mine]]\nreturn game;",
            "return { id = 'mine', title = 'never closed\n start = = }",
        ] {
            assert_eq!(declared_id(text).as_deref(), Some("mine"), "{text}");
        }
        for text in [
            "return { grid = 'no', id = 7 }",
            "return { id = 'no' .. VERSION }",
            "return { id = '' }",
            "return { coins = { go = function(fleets) fleets:add('ship', { id = 'no' }) end } }",
            "local function make() return { id = 'no' } end\nreturn {}",
            "return { title = \"id = 'no',\" }",
        ] {
            assert_eq!(declared_id(text), None, "{text}");
        }
    }
}
