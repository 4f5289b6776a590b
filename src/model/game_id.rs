//! Reads settings such as `id` from the text of a `game.lua`, for use before that file runs. It may have a mistake.

use super::lua_text::Token::{Sign, Text, Word};
use super::lua_text::tokens;

/// The `id` of the table that the file returns, if it is written there in quotes.
pub fn declared_id(text: &str) -> Option<String> {
    declared(text, "id")
}

/// The same for any `setting`.
pub fn declared(text: &str, setting: &str) -> Option<String> {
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
