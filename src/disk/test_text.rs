//! The Lua of a test that is made from a game.

use crate::model::data::Data;
use crate::model::error::ScriptError;
#[cfg(desktop)]
use crate::model::text::shortened;

/// What a test of a recording is to show.
#[derive(Clone, Debug, PartialEq)]
pub enum TestAim {
    /// That it plays to its end, where it met this error.
    NoError(Box<ScriptError>),
    /// That a field has the right value.
    Field(FieldCheck, RightValue),
}

/// A field of a flyer after one cycle.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldCheck {
    /// The cycle.
    pub frame: u64,
    /// The flyer's id.
    pub id: u64,
    /// Its kind.
    pub kind: String,
    /// The field's name.
    pub field: String,
    /// Its value in the recorded game, in a few words.
    pub shown: String,
}

/// What a field should be.
#[derive(Clone, Debug, PartialEq)]
pub enum RightValue {
    /// The value of this Lua.
    Exactly(String),
    /// One number or the two of a vector, each with how far from it the field may be.
    Near(Vec<(f64, f64)>),
}

impl RightValue {
    /// Reads what the user has `typed` for a field that is `now` this. A fraction is right to the digits that were typed.
    pub fn parse(typed: &str, now: Option<&Data>) -> Option<Self> {
        let typed = typed.trim();
        let near = |part: &str| {
            let number = part.trim().parse().ok().filter(|number: &f64| number.is_finite())?;
            let (digits, power) = part.trim().split_once(['e', 'E']).unwrap_or((part.trim(), "0"));
            let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i32);
            // Whoever types 0 does not mean 0.4.
            Some((number, 10f64.powi(power.parse::<i32>().ok()?.clamp(-300, 300) - decimals.max(1)) / 2.0))
        };
        let inside = typed.trim_start_matches("vec").trim_matches([' ', '(', ')']);
        let numbers: Option<Vec<_>> = inside.split(',').map(near).collect();
        let quoted = ['"', '\''].into_iter().find_map(|quote| typed.strip_prefix(quote)?.strip_suffix(quote));
        Some(match (now, quoted) {
            (_, Some(text)) => Self::Exactly(lua_string(text)),
            _ if matches!(typed, "true" | "false" | "nil") => Self::Exactly(typed.into()),
            (Some(Data::Text(_)), _) => Self::Exactly(lua_string(typed)),
            (Some(Data::Table(_)), _) if typed.starts_with('{') => Self::Exactly(typed.into()),
            (Some(Data::Integer(_)), _) if typed.parse::<i64>().is_ok() => {
                Self::Exactly(typed.trim_start_matches('+').into())
            }
            (Some(Data::Vector(_)), _) => Self::Near(numbers.filter(|numbers| numbers.len() == 2)?),
            (Some(Data::Integer(_) | Data::Number(_)), _) => Self::Near(numbers.filter(|numbers| numbers.len() == 1)?),
            _ => Self::Near(numbers.filter(|numbers| numbers.len() <= 2)?),
        })
    }
}

#[cfg(desktop)]
impl TestAim {
    /// The test, for a recording at the path `recording` in its folder.
    pub(super) fn text(&self, recording: &str) -> String {
        let remark = |text: String| shortened(&text, 110).replace(char::is_control, " ");
        let (FieldCheck { frame, id, kind, field, shown }, right) = match self {
            Self::Field(check, right) => (check, right),
            Self::NoError(error) => {
                let cause = remark(format!("{}: {}", error.place(), error.message));
                return format!(
                    "-- The recording met this error:\n-- {cause}\n\
                     test(\"the recorded game plays to its end\", function(t)\n  t:replay(\"{recording}\")\nend)\n"
                );
            }
        };
        let checks = match right {
            RightValue::Exactly(lua) => format!("  t:equal(value, {lua})\n"),
            RightValue::Near(numbers) => {
                let parts: &[&str] =
                    if numbers.len() == 1 { &["value"] } else { &["value and value.x", "value and value.y"] };
                let checks = parts.iter().zip(numbers);
                checks
                    .map(|(part, (number, tolerance))| format!("  t:near({part}, {number:?}, {tolerance:.0e})\n"))
                    .collect()
            }
        };
        let (title, was) = (format!("{field} of {kind} #{id} is right after cycle {frame}"), remark(shown.clone()));
        let [title, kind, field] = [&title, kind, field].map(|text| lua_string(text));
        format!(
            "-- In the recorded game it was {was}.\ntest({title}, function(t)\n  local flyer\n  \
             for _, other in ipairs(t:replay(\"{recording}\", {frame})) do\n    \
             if other.id == {id} and other.kind == {kind} then\n      flyer = other\n    end\n  end\n  \
             t:ok(flyer, \"the flyer is there\")\n  local value = flyer[{field}]\n{checks}end)\n"
        )
    }
}

fn lua_string(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\u{{{:x}}}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::geometry::Vec2;

    #[test]
    fn what_is_typed_becomes_an_assertion_and_text_stays_text() {
        let text = |typed: &str, now: Data| {
            let check = FieldCheck { frame: 9, id: 2, kind: "ship".into(), field: "a\"b".into(), shown: "1\n2".into() };
            Some(TestAim::Field(check, RightValue::parse(typed, Some(&now))?).text("tests/bug_1.flyrec"))
        };
        let vector = || Data::Vector(Vec2::new(1.0, 2.0));
        for (typed, now, assertion) in [
            (" 3 ", Data::Integer(2), "t:equal(value, 3)"),
            ("-1.25", Data::Number(2.0), "t:near(value, -1.25, 5e-3)"),
            ("0", Data::Number(2.0), "t:near(value, 0.0, 5e-2)"),
            ("vec(3, 4.5)", vector(), "t:near(value and value.y, 4.5, 5e-2)"),
            ("nil", vector(), "t:equal(value, nil)"),
            ("say \"hi\")", Data::Text(Vec::new()), r#"t:equal(value, "say \"hi\")")"#),
        ] {
            let text = text(typed, now).unwrap();
            assert!(
                text.contains(assertion) && text.contains(r#"flyer["a\"b"]"#) && text.contains("it was 1 2.\n"),
                "{text}"
            );
        }
        assert_eq!(
            [text("3", vector()), text("1,5", Data::Number(2.0)), text("nan", Data::Integer(1))],
            [None, None, None]
        );
    }
}
