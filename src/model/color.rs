//! Colours, and their names.

use super::text::{did_you_mean, quoted};

/// Red, green, blue and straight (not premultiplied) alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// What a drawing call uses when it names no colour.
    pub const WHITE: Self = Self([255, 255, 255, 255]);
    /// The background of a game that names none.
    pub const BLACK: Self = Self([0, 0, 0, 255]);

    /// As `#rrggbbaa`.
    pub fn hex(self) -> String {
        format!("#{:08x}", u32::from_be_bytes(self.0))
    }

    /// Each part multiplied by the other's.
    pub fn times(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| ((u32::from(self.0[part]) * u32::from(other.0[part]) + 127) / 255) as u8))
    }

    /// White, with an opacity from 0 to 1.
    pub fn of_opacity(opacity: f64) -> Self {
        Self([u8::MAX, u8::MAX, u8::MAX, (opacity * 255.0).round() as u8])
    }

    /// Reads a CSS name, `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let named = text.bytes().all(|byte| byte.is_ascii_alphabetic());
        let hex = text.starts_with('#') && text.is_ascii();
        // The parser also takes hex without the mark, which would make "bad" and "face" colours.
        let bare_hex = text.bytes().all(|byte| byte.is_ascii_hexdigit());
        if (hex || named && !bare_hex)
            && let Ok(color) = csscolorparser::parse(text)
        {
            return Ok(Self(color.to_rgba8()));
        }
        let names = csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str());
        let hint = did_you_mean(text, names)
            .unwrap_or_else(|| r##"; use a CSS name such as "cyan", "#rrggbb" or "#rrggbbaa""##.into());
        Err(format!("unknown colour {}{hint}", quoted(text)))
    }
}
