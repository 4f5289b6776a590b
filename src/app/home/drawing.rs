//! How the home screen looks. It is drawn as a game is, so that its lines glow.

use std::sync::Arc;

use super::layout::{BUTTON_TEXT, Layout};
use super::{Button, HomeScreen, Machine};
use crate::app::overlay::{FAINT, Overlay, Rect, TEXT, clip, faded, mods_in_brief};
use crate::model::color::Color;
use crate::model::display::{ADVANCE, DisplayList};

const NIGHT: Color = Color([5, 4, 14, 255]);
const BODY: Color = Color([13, 12, 28, 255]);
const FLOOR: Color = Color([70, 44, 140, 255]);
const SIGN: Color = Color([255, 96, 190, 255]);
const GOLD: Color = Color([255, 214, 96, 255]);
/// The machines' colours, from the left.
const TRIMS: [Color; 6] = [
    Color([96, 220, 255, 255]),
    Color([255, 170, 80, 255]),
    Color([170, 160, 255, 255]),
    Color([120, 240, 150, 255]),
    Color([255, 120, 150, 255]),
    Color([240, 230, 120, 255]),
];
/// How far down the floor begins and ends.
const FLOOR_SPAN: [f32; 2] = [468.0, 596.0];

impl HomeScreen {
    /// The whole room, for a window of this many pixels.
    pub(super) fn draw_room(&self, window: [u32; 2]) -> DisplayList {
        let mut overlay = Overlay::new(window);
        let layout = Layout::of(self, overlay.area());
        draw_sign(&mut overlay, layout.middle);
        draw_floor(&mut overlay, layout.middle);
        for (index, (machine, area)) in self.machines.iter().zip(&layout.machines).enumerate() {
            draw_machine(&mut overlay, machine, *area, TRIMS[index % TRIMS.len()]);
        }
        self.draw_controls(&mut overlay, &layout);
        let mut room = overlay.finish();
        room.background = NIGHT;
        room
    }

    fn draw_controls(&self, overlay: &mut Overlay, layout: &Layout) {
        let (machine, room, trim) = (&self.machines[self.selected], layout.middle, TRIMS[self.selected % TRIMS.len()]);
        let line = match self.button {
            Some(Button::Daily) => {
                format!("The game of {}: the same for everyone, with a table of its own.", self.today)
            }
            Some(Button::Join) => "Joins a friend's game, by the link that you have copied.".into(),
            _ => machine.manifest().map(|manifest| manifest.description.clone()).unwrap_or_default(),
        };
        let size = if line.chars().count() > room.inset(16.0).columns(15.0) { 12.0 } else { 15.0 };
        overlay.text_around(&clip(&line, room.inset(16.0).columns(size)), [room.middle(), room.y + 610.0], size, TEXT);
        let names = machine.mod_names();
        if !names.is_empty() && !matches!(self.button, Some(Button::Daily | Button::Join)) {
            overlay.text_around(
                &clip(&format!("with {}", names.join(" + ")), 80),
                [room.middle(), room.y + 638.0],
                12.0,
                GOLD,
            );
        }
        for (button, area) in &layout.buttons {
            let (focused, at) =
                (self.button == Some(*button), [area.middle(), area.y + (area.height - BUTTON_TEXT) / 2.0]);
            let lit = focused || self.button.is_none() && *button == machine.main_button();
            overlay.fill(*area, if focused { faded(trim, 0.3) } else { BODY });
            overlay.outline(*area, if lit { trim } else { faded(FAINT, 0.45) });
            overlay.text_around(
                button.label(),
                at,
                BUTTON_TEXT,
                if focused {
                    TEXT
                } else if lit {
                    trim
                } else {
                    FAINT
                },
            );
        }
        let hints: &[_] = match self.button {
            None if machine.main_button() == Button::Continue => {
                &[("← →", "choose a game"), ("Enter", "continue"), ("↓", "new game, mods, scores, replays")]
            }
            None => &[("← →", "choose a game"), ("Enter", "play"), ("↓", "mods, scores, replays, keys")],
            Some(_) => &[("← →", "move"), ("Enter", "choose"), ("↑", "games")],
        };
        overlay.hints(hints, [room.middle(), room.bottom() - 36.0]);
    }
}

fn draw_sign(overlay: &mut Overlay, room: Rect) {
    let (x, y) = (room.middle(), room.y + 24.0);
    overlay.text_around("F L Y E R S", [x, y], 40.0, SIGN);
    for side in [-1.0, 1.0] {
        for (stripe, length) in [(0.0, 230.0), (1.0, 180.0), (2.0, 130.0)] {
            let y = y + 8.0 + 12.0 * stripe;
            overlay.line([x + side * 226.0, y], [x + side * (226.0 + length), y], faded(SIGN, 0.8 - 0.2 * stripe));
        }
    }
}

/// A grid in perspective.
fn draw_floor(overlay: &mut Overlay, room: Rect) {
    let [far, near] = FLOOR_SPAN.map(|y| room.y + y);
    for depth in [0.0, 0.1, 0.24, 0.43, 0.68, 1.0] {
        let y = far + (near - far) * depth;
        overlay.line([room.x, y], [room.right(), y], FLOOR);
    }
    let reach = (room.width / 120.0).min(40.0) as i32;
    for column in (-reach..=reach).map(|column| column as f32) {
        overlay.line([room.middle() + column * 60.0, far], [room.middle() + column * 132.0, near], FLOOR);
    }
}

/// From the top, a machine has a marquee, a screen, a control panel and a base that shows the best score.
fn draw_machine(overlay: &mut Overlay, machine: &Machine, area: Rect, trim: Color) {
    let (unit, strength) = (area.width / 100.0, 0.55 + 0.45 * machine.prominence);
    let trim = faded(trim, strength);
    let between = |back: f32, front: f32| (back + (front - back) * machine.prominence) * unit;
    let part = |top: f32, height: f32, margin: f32| {
        Rect::new(area.x + margin * unit, top, area.width - 2.0 * margin * unit, height)
    };
    let marquee = part(area.y, between(22.0, 13.0), 0.0);
    let bezel = part(marquee.bottom(), 75.0 * unit, 3.0);
    let panel = part(bezel.bottom(), between(18.0, 14.0), 0.0);
    let base = part(panel.bottom(), area.bottom() - panel.bottom(), 3.0);
    for piece in [bezel, base, marquee] {
        overlay.fill(piece, BODY);
        overlay.outline(piece, trim);
    }
    overlay.fill(marquee, faded(trim, 0.16));
    draw_centered(overlay, &machine.title().to_uppercase(), marquee, between(10.5, 6.2), trim);

    let screen = bezel.inset(3.5 * unit);
    overlay.fill(screen, Color::BLACK);
    if let Some(attract) = &machine.attract {
        overlay.nested(Arc::new(attract.display().clone()), screen);
    }
    overlay.outline(screen, faded(trim, 0.3));
    draw_panel(overlay, panel, trim);

    draw_base(overlay, machine, base, unit, trim);
}

/// Shows the best score of the first table, and whose that is unless it is the plain game's.
fn draw_base(overlay: &mut Overlay, machine: &Machine, base: Rect, unit: f32, trim: Color) {
    let (table, mods) = (machine.game.saved.tables.first(), machine.mod_names());
    let best = table.and_then(|table| table.rows.first()).map(|(best, _)| best);
    if best.is_none() && mods.is_empty() {
        return draw_coin_door(overlay, base, unit, trim);
    }
    let mode = table.and_then(|table| table.mode.clone());
    let with = (!mods.is_empty()).then(|| format!("with {}", mods_in_brief(&mods)));
    let whose = mode.into_iter().chain(with).collect::<Vec<_>>().join(", ");
    let mut lines = match best {
        Some(best) if machine.prominence > 0.5 => {
            vec![(format!("BEST {} {}", best.score, clip(&best.name, 8)), 4.8, GOLD)]
        }
        Some(best) => vec![("BEST".into(), 8.0, FAINT), (best.score.to_string(), 11.0, GOLD)],
        None => vec![("NO SCORES YET".into(), if machine.prominence > 0.5 { 3.6 } else { 7.0 }, FAINT)],
    };
    if !whose.is_empty() {
        lines.push((whose, if machine.prominence > 0.5 { 3.2 } else { 7.0 }, FAINT));
    }
    let height = |size: f32| size * 1.5 * unit;
    let mut y = base.y + (base.height - lines.iter().map(|(_, size, _)| height(*size)).sum::<f32>()) / 2.0;
    for (text, size, color) in lines {
        draw_centered(overlay, &text, Rect { y, height: height(size), ..base }, size * unit, color);
        y += height(size);
    }
}

/// A control panel that slopes towards the player, with a stick and three buttons.
fn draw_panel(overlay: &mut Overlay, panel: Rect, trim: Color) {
    let (unit, front) = (panel.width / 100.0, panel.y + panel.height * 0.75);
    let corners = [
        [panel.x + 3.0 * unit, panel.y],
        [panel.right() - 3.0 * unit, panel.y],
        [panel.right(), front],
        [panel.right(), panel.bottom()],
        [panel.x, panel.bottom()],
        [panel.x, front],
    ];
    overlay.edged_polygon(&corners, BODY, trim);
    overlay.line([panel.x, front], [panel.right(), front], trim);
    let (x, y) = (panel.x + 27.0 * unit, panel.y + panel.height * 0.42);
    overlay.line([x - 3.5 * unit, y + unit], [x + 3.5 * unit, y + unit], trim);
    overlay.line([x, y + unit], [x, y - 4.0 * unit], TEXT);
    overlay.circle([x, y - 5.5 * unit], 2.3 * unit, true, SIGN);
    for (across, color) in [(58.0, GOLD), (67.0, trim), (76.0, SIGN)] {
        overlay.circle([panel.x + across * unit, y], 2.2 * unit, true, faded(color, 0.85));
    }
}

fn draw_coin_door(overlay: &mut Overlay, base: Rect, unit: f32, trim: Color) {
    let height = (base.height * 0.55).min(24.0 * unit);
    let door = Rect::new(base.middle() - height * 0.6, base.y + (base.height - height) / 2.0, height * 1.2, height);
    overlay.outline(door, faded(trim, 0.6));
    for x in [door.x + door.width * 0.33, door.x + door.width * 0.67] {
        overlay.line([x, door.y + height * 0.28], [x, door.y + height * 0.72], GOLD);
    }
}

/// Draws a line of text in the middle of `area`, smaller than `size` if it would not fit.
fn draw_centered(overlay: &mut Overlay, text: &str, area: Rect, size: f32, color: Color) {
    let text = clip(text, 26);
    let size = size.min(area.width * 0.9 / (text.chars().count() as f32 * ADVANCE));
    overlay.text_around(&text, [area.middle(), area.y + (area.height - size) / 2.0], size, color);
}
