//! The methods of `screen` that draw and measure text, and choose its font.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::{ScreenCall, narrow};
use crate::model::display::{Align, Figure};
use crate::model::font::{ADVANCE, FileFont, missing_characters, text_width};
use crate::model::text::{plain_name, unknown};
use crate::script::vm::{Answer, Reply};

const TEXT_SIZE: f64 = 16.0;
/// The most characters that the warning about missing ones names.
const NAMED_CHARACTERS: usize = 8;

/// The font files that have been read, by name. Reading one costs instructions, so this is part of the game's state.
pub type Fonts = BTreeMap<String, Result<Arc<FileFont>, String>>;

impl<'a> ScreenCall<'a> {
    pub(super) fn text(self) -> Answer<'a> {
        let (text, at, size) = (self.words()?, self.at(3, "at")?, self.args.finite_or(4, "the size", TEXT_SIZE)?);
        let align = if self.args.get(6).is_nil() { "left".into() } else { self.args.text(6, "the alignment")? };
        let align = match &*align {
            "left" => Align::Left,
            "center" | "centre" => Align::Center,
            "right" => Align::Right,
            other => return Err(unknown("alignment", other, ["left", "center", "right"]).into()),
        };
        let (mut list, color, font) = (self.list(text.len())?, self.color(5)?, self.drawing.font.borrow().clone());
        self.warn_of_missing(&text, font.as_deref());
        let figure = Figure::Text { text: list.add_text(&text), at, size: narrow(size * self.zoom()), align, font };
        self.push(&mut list, figure, color)
    }

    pub(super) fn text_width(self) -> Answer<'a> {
        let text = self.words()?;
        let width = match &*self.drawing.font.borrow() {
            Some(font) => {
                self.args.call.charge(8 * text.len());
                font.text_width(&text)
            }
            None if !self.args.call.rules().accents_take_room => text_width(&text, 1.0).into(),
            None => (text.split('\n').map(|line| line.chars().count()).max().unwrap_or(0) as f32 * ADVANCE).into(),
        };
        self.args.reply(width * self.args.finite_or(3, "the size", TEXT_SIZE)?)
    }

    pub(super) fn font(self) -> Answer<'a> {
        let font = (!self.args.get(2).is_nil()).then(|| self.read_font(&self.args.text(2, "the name")?)).transpose()?;
        self.drawing.font.replace(font);
        Ok(Reply::Nothing)
    }

    fn read_font(self, asked: &str) -> Result<Arc<FileFont>, String> {
        self.args.call.charge(asked.len());
        let (host, name) = (self.args.host(), plain_name(asked));
        if let Some(font) = host.fonts.borrow().get(&name) {
            return font.clone();
        }
        let sources = host.modules.sources();
        let Some(asset) = sources.named(self.args.call.rules(), "fonts/", asked) else {
            let names = sources.font_names();
            let hint = if names.is_empty() { "; put a .ttf or .otf file in fonts/" } else { "" };
            return Err(unknown("font", asked, names.iter().map(String::as_str)) + hint);
        };
        self.args.call.charge(asset.content.as_ref().map_or(0, |bytes| bytes.len() / 64));
        let font = asset.content.and_then(|bytes| FileFont::decode(&bytes));
        let font = font.map(Arc::new).map_err(|cause| format!("{}: {cause}", asset.label));
        Rc::make_mut(&mut host.fonts.borrow_mut()).insert(name, font.clone());
        font
    }

    fn words(self) -> Result<Cow<'a, str>, String> {
        let value = self.args.get(2);
        let bytes = value.as_bytes().unwrap_or_default();
        // Text with accents is normalised, which takes longer.
        let plain = bytes.is_ascii() || self.args.call.rules().accents_take_room;
        self.args.call.charge(if plain { bytes.len() / 4 } else { bytes.len() * 4 });
        match (value.as_number(), value.as_number().and_then(|_| value.to_integer())) {
            (_, Some(whole)) => Ok(whole.to_string().into()),
            (Some(number), None) => Ok((number as f32).to_string().into()),
            (None, None) => self.args.text(2, "the text"),
        }
    }

    fn warn_of_missing(self, text: &str, font: Option<&FileFont>) {
        let missing = if self.args.call.rules().fewer_warnings { return } else { missing_characters(text, font) };
        if missing.is_empty() {
            return;
        }
        self.args.advise("missing characters", || {
            let mut named: Vec<char> = Vec::new();
            for character in missing {
                if named.len() < NAMED_CHARACTERS && !named.contains(&character) {
                    named.push(character);
                }
            }
            let name = |character: &char| format!("{} (U+{:04X})", character.escape_debug(), u32::from(*character));
            let names = named.iter().map(name).collect::<Vec<_>>().join(", ");
            let whose = if font.is_some() { "this font" } else { "the built-in font" };
            format!("{whose} cannot draw {names}; put a font that can in fonts/, and choose it with screen:font(name)")
        });
    }
}
