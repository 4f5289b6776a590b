//! The link to a hosted game, and its QR code.

use super::layer::{Overlay, Rect};
use super::{ACCENT, CAUTION, FAINT};
use crate::app::Invitation;
use crate::model::color::Color;
use crate::model::display::ADVANCE;

/// The white border that a scanner needs, in the code's own squares.
const BORDER: usize = 4;
const SMALL_SIZE: f32 = 13.0;
const LINE: f32 = 23.0;

/// Draws the code in the room `beside` a page's rows, and the link in the room `beneath` them.
pub fn draw_invitation(overlay: &mut Overlay, [beside, beneath]: [Rect; 2], invitation: &Invitation) {
    let side = beside.width.min(beside.height);
    draw_code(overlay, &invitation.code, Rect::new(beside.middle() - side / 2.0, beside.y, side, side));
    let size = (beneath.width / (invitation.link.len() as f32 * ADVANCE)).min(20.0).floor();
    overlay.text_around(&invitation.link, [beneath.middle(), beneath.y + 22.0], size, ACCENT);
    let mut lines = match invitation.has_web_player {
        true => vec![("A friend on this network opens it in a browser, or in Flyers with Join.", FAINT)],
        false => vec![
            ("A friend on this network copies it, and chooses Join on the home screen.", FAINT),
            ("For a browser, get the web player: flyers bundle clock --web says how.", CAUTION),
        ],
    };
    if invitation.is_for_tunnel {
        lines[0].0 = "Only this machine can use it. Give friends a tunnel's link, ending the same.";
    }
    lines.push(("For a friend in another house, docs/online.md shows the way.", FAINT));
    for (index, (line, color)) in lines.into_iter().enumerate() {
        overlay.text_around(line, [beneath.middle(), beneath.y + 68.0 + index as f32 * LINE], SMALL_SIZE, color);
    }
}

/// Its squares lie on whole pixels of the window, so that no seams show between them.
fn draw_code(overlay: &mut Overlay, code: &[Vec<bool>], area: Rect) {
    let pixel = overlay.over([1.0, 0.0])[0] - overlay.over([0.0, 0.0])[0];
    let (count, whole) = (code.len() + 2 * BORDER, |length: f32| (length / pixel).floor() * pixel);
    let (square, [left, top]) = (whole(area.width / count as f32), [area.x, area.y].map(whole));
    overlay.fill(Rect::new(left, top, square * count as f32, square * count as f32), Color([255; 4]));
    for (y, row) in code.iter().enumerate() {
        for x in (0..row.len()).filter(|x| row[*x]) {
            let [x, y] = [left + (x + BORDER) as f32 * square, top + (y + BORDER) as f32 * square];
            overlay.fill(Rect::new(x, y, square, square), Color::BLACK);
        }
    }
}
