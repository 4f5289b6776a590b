//! What the window draws over the game. Each is a display list, in the font that games use.

mod code;
mod console;
mod errors;
mod hints;
mod inspector;
mod invitation;
mod layer;
mod legend;
mod links;
mod notices;
mod page;
mod signs;
mod targets;
#[cfg(test)]
pub mod tests;
mod timeline;
mod trail;
mod words;

pub use code::{CodePanel, CodeTarget};
pub use console::{draw_console, draw_explanation};
pub use errors::ErrorPanel;
pub use inspector::draw_inspector;
pub use invitation::draw_invitation;
pub use layer::{Overlay, Rect};
pub use legend::{draw_game_keys, draw_tool_keys};
pub use notices::{Notices, Tone};
pub use page::{VISIBLE_ROWS, draw_page, page_hit, visible_rows};
pub use signs::Sign;
pub use targets::Target;
pub use timeline::TimelineBar;
pub use trail::draw_trail;
pub use words::{clip, minutes, mods_in_brief};

use crate::model::color::Color;

/// Ordinary text.
pub const TEXT: Color = Color([226, 234, 242, 255]);
/// Text that matters less.
pub const FAINT: Color = Color([134, 150, 170, 255]);
const RULE: Color = Color([52, 66, 86, 255]);
const PANEL_COLOR: Color = Color([9, 13, 21, 255]);
const ACCENT: Color = Color([96, 220, 255, 255]);
const GOOD: Color = Color([120, 236, 160, 255]);
const CAUTION: Color = Color([255, 204, 96, 255]);
const BAD: Color = Color([255, 112, 112, 255]);

/// `color`, letting through all but `share` of what is behind it.
pub fn faded(Color([red, green, blue, alpha]): Color, share: f32) -> Color {
    Color([red, green, blue, (f32::from(alpha) * share) as u8])
}
