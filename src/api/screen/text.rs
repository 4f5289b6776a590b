//! The methods of `screen` that draw and measure text, and choose its font.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::{ScreenCall, narrow};
use crate::model::display::{Align, Figure, TextFlow};
use crate::model::font::{FileFont, PIXEL_CAPITAL, Typeface, missing_characters};
use crate::model::geometry::Vec2;
use crate::model::text::{plain_name, unknown};
use crate::script::vm::{Answer, Refusal, Reply, Value};

const TEXT_SIZE: f64 = 16.0;
/// The instructions that shaping a byte of text in a font file counts for.
const SHAPING_COST: i64 = 32;
/// The most characters that the warning about missing ones names.
const NAMED_CHARACTERS: usize = 8;

/// The font files that have been read, by name. Reading one costs instructions, so this is part of the game's state.
pub type Fonts = BTreeMap<String, Result<Arc<FileFont>, String>>;

impl<'a> ScreenCall<'a> {
    pub(super) fn text(self) -> Answer<'a> {
        let font = self.drawing.font.borrow().clone();
        let (text, at, typeface) = (self.words()?, self.at(3, "at")?, self.typeface(4, font.as_deref())?);
        let flow = self.flow(typeface.size)?;
        let (mut list, color) = (self.list(text.len())?, self.color(5)?);
        let measures = self.args.call.rules().unshaped_text_width.is_none();
        if measures {
            self.pay_for_layout(&text, typeface, flow.width.is_finite())?;
        }
        self.warn_of_missing(&text, font.as_deref());
        let size = narrow(typeface.size * self.zoom());
        let figure = Figure::Text { text: list.add_text(&text), at, size, flow, font: font.clone() };
        self.push(&mut list, figure, color)?;
        drop(list);
        if !measures {
            return Ok(Reply::Nothing);
        }
        let [width, height] = typeface.measure(&text, flow.width).map(|share| in_pixels(share, typeface));
        self.args.reply(Vec2::new(width, height))
    }

    pub(super) fn text_width(self) -> Answer<'a> {
        let (text, font) = (self.words()?, self.drawing.font.borrow().clone());
        if let Some(width) = self.args.call.rules().unshaped_text_width {
            self.args.call.charge(if font.is_some() { 8 * text.len() } else { 0 });
            return self.args.reply(width(&text, font.as_deref()) * self.args.finite_or(3, "the size", TEXT_SIZE)?);
        }
        let typeface = self.typeface(3, font.as_deref())?;
        self.pay_for_layout(&text, typeface, false)?;
        self.args.reply(in_pixels(typeface.measure(&text, f32::INFINITY)[0], typeface))
    }

    /// `font` at the size at `index`.
    fn typeface(self, index: usize, font: Option<&FileFont>) -> Result<Typeface<'_>, String> {
        let pixel_art = self.drawing.pixel_art.get();
        let size = self.args.finite_or(index, "the size", if pixel_art { PIXEL_CAPITAL } else { TEXT_SIZE })?;
        Ok(Typeface::new(font, size, pixel_art))
    }

    /// The cost is the same whether or not the layout has been kept, so that a replay pays what the game did.
    fn pay_for_layout(self, text: &str, typeface: Typeface, wraps: bool) -> Result<(), Refusal> {
        let each = match typeface.file {
            Some(_) => SHAPING_COST,
            None if wraps || !text.is_ascii() => SHAPING_COST / 4,
            None => 0,
        };
        self.args.call.pay(text.len() as i64 * each * if wraps { 2 } else { 1 })
    }

    /// The last argument of `screen:text`, for a text of `size`: an alignment, or a table of options.
    fn flow(self, size: f64) -> Result<TextFlow, String> {
        let mut flow = TextFlow::whole(Align::Left);
        let options = match self.args.get(6) {
            Value::Nil => return Ok(flow),
            Value::Table(options) if self.args.call.rules().unshaped_text_width.is_none() => options,
            _ => return Ok(TextFlow::whole(alignment(&self.args.text(6, "the alignment")?)?)),
        };
        for (name, value) in options.entries() {
            let name = name.as_text().unwrap_or_default();
            let wrong = |expected: &str| self.args.wrong_value(value, &name, expected);
            let number = value.as_number().filter(|number| !number.is_nan());
            match &*name {
                "align" => flow.align = alignment(&value.as_text().ok_or_else(|| wrong("a string"))?)?,
                "width" => {
                    let width =
                        number.filter(|width| *width >= 0.0).ok_or_else(|| wrong("a number that is not negative"))?;
                    flow.width = if size > 0.0 { (width / size) as f32 } else { f32::INFINITY };
                }
                "shown" => flow.shown = number.ok_or_else(|| wrong("a number"))? as u32,
                "" => return Err(r#"screen:text: options have names, as in { align = "center", width = 200 }"#.into()),
                _ => return Err(format!("screen:text: {}", unknown("option", &name, ["align", "width", "shown"]))),
            }
        }
        Ok(flow)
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
        let font = asset.content.and_then(|bytes| match self.args.call.rules().keeps_thin_fonts {
            true => FileFont::decode_with_weight(&bytes, f32::MIN),
            false => FileFont::decode(&bytes),
        });
        let font = font.map(Arc::new).map_err(|cause| format!("{}: {cause}", asset.label));
        Rc::make_mut(&mut host.fonts.borrow_mut()).insert(name, font.clone());
        font
    }

    fn words(self) -> Result<Cow<'a, str>, String> {
        let value = self.args.get(2);
        let bytes = value.as_bytes().unwrap_or_default();
        // Text with accents is normalised, which takes longer.
        let plain = bytes.is_ascii() || self.args.call.rules().accents_cost_nothing;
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
        self.args.warn("missing characters", || {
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

fn alignment(name: &str) -> Result<Align, String> {
    match name {
        "left" => Ok(Align::Left),
        "center" | "centre" => Ok(Align::Center),
        "right" => Ok(Align::Right),
        other => Err(unknown("alignment", other, ["left", "center", "right"])),
    }
}

/// A measure of some text in pixels, which in pixel art are whole.
fn in_pixels(share: f64, typeface: Typeface) -> f64 {
    if typeface.pixel.is_some() { (share * typeface.size).round() } else { share * typeface.size }
}
