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

    /// This colour with its alpha multiplied by an `opacity` from 0 to 1.
    #[inline]
    pub fn faded(self, opacity: f64) -> Self {
        let Self([red, green, blue, alpha]) = self;
        Self([red, green, blue, (f64::from(alpha) * opacity + 0.5) as u8])
    }

    /// This colour, with its own alpha, moved towards `other` by as much as that one's alpha.
    pub fn mixed(self, Self(other): Self) -> Self {
        let amount = u32::from(other[3]);
        let mix =
            |part: usize| (u32::from(self.0[part]) * (255 - amount) + u32::from(other[part]) * amount + 127) / 255;
        Self([mix(0) as u8, mix(1) as u8, mix(2) as u8, self.0[3]])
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
