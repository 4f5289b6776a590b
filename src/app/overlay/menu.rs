//! How the pause menu looks.

use super::layer::{Overlay, Rect};
use super::words::{clip, first_lines, wrap};
use super::{ACCENT, CAUTION, FAINT, TEXT, faded, legend};
use crate::app::ChordKey;
use crate::app::menu::{Choice, Item, Menu, Page, Switch};
use crate::disk::settings::Settings;
use crate::model::color::Color;
use crate::model::display::Point;
use crate::model::manifest::Manifest;

const PANEL: Point = [904.0, 624.0];
const QUESTION: Point = [LIST_WIDTH + 2.0 * MARGIN, 258.0];
const MARGIN: f32 = 32.0;
const LIST_WIDTH: f32 = 320.0;
const BODY_TOP: f32 = 64.0;
const BODY_HEIGHT: f32 = 316.0;
const SIZE: f32 = 14.0;

/// What the menu tells of.
pub struct MenuFacts<'a> {
    /// The game that is paused.
    pub manifest: &'a Manifest,
    /// What follows its title.
    pub mods: &'a str,
    /// The name of each game on the shelf.
    pub games: &'a [&'a str],
    /// As they are now.
    pub settings: &'a Settings,
    /// Where they are kept, if anywhere.
    pub settings_file: Option<&'a str>,
    /// The modifier of the tools' chords.
    pub chord_key: ChordKey,
}

/// Draws `menu` over the dimmed game.
pub fn draw_menu(overlay: &mut Overlay, menu: &Menu, facts: &MenuFacts) {
    let (page, panel) = (menu.page(), panel(overlay, menu));
    let inside = panel.inset(MARGIN);
    let name = format!("{}{}", facts.manifest.title, facts.mods);
    let (title, state, color) = match page {
        Page::Main => (name.as_str(), "PAUSED", ACCENT),
        Page::Settings => (name.as_str(), "SETTINGS", ACCENT),
        Page::Confirm(_) => ("End this game?", "", CAUTION),
    };
    overlay.dim();
    overlay.panel(panel, color);
    overlay.text(&clip(title, 30), [inside.x, inside.y], 24.0, TEXT);
    overlay.text_ending(state, [inside.right(), inside.y + 10.0], SIZE, color);
    overlay.rule(inside, inside.y + 46.0);

    for (row, (item, area)) in menu.items().into_iter().zip(rows(overlay, menu)).enumerate() {
        let picked = row == menu.cursor();
        if picked {
            overlay.fill(area, faded(color, 0.16));
            overlay.fill(Rect { width: 3.0, ..area }, color);
        }
        draw_item(overlay, area, item, page, facts, if picked { color } else { TEXT });
    }

    let hints: &[_] = match page {
        Page::Main => &[("Up Down", "move"), ("Enter", "choose"), ("Esc", "resume")],
        Page::Settings => &[("Up Down", "move"), ("Left Right", "change"), ("Esc", "back")],
        Page::Confirm(_) => &[("Enter", "choose"), ("Esc", "back")],
    };
    overlay.rule(inside, inside.bottom() - 36.0);
    overlay.hints(hints, [inside.middle(), inside.bottom() - 10.0]);

    let side_x = inside.x + LIST_WIDTH + 40.0;
    let side = Rect::new(side_x, inside.y + BODY_TOP + 12.0, inside.right() - side_x, BODY_HEIGHT - 12.0);
    match (page, facts.settings_file) {
        (Page::Main, _) => legend::game_keys(overlay, side, &facts.manifest.keys),
        (Page::Settings, Some(file)) => {
            let about = "Change any game's keys there. They take effect when that game is next opened.";
            paragraphs(overlay, side, "THE SETTINGS FILE", file, about);
        }
        (Page::Settings, None) => {
            paragraphs(overlay, side, "NOT SAVED", "There is no folder to save in.", "Set FLYERS_HOME to name one.");
        }
        (Page::Confirm(_), _) => return,
    }
    let foot = inside.y + BODY_TOP + BODY_HEIGHT + 8.0;
    overlay.rule(inside, foot);
    legend::window_keys(overlay, Rect { y: foot + 22.0, ..inside }, facts.manifest, facts.chord_key);
}

/// Which item of `menu` lies under a pixel of the window.
pub fn menu_row_at(window: [u32; 2], menu: &Menu, pixel: Point) -> Option<usize> {
    let overlay = Overlay::new(window);
    rows(&overlay, menu).iter().position(|row| row.holds(overlay.over(pixel)))
}

fn panel(overlay: &Overlay, menu: &Menu) -> Rect {
    let [width, height] = if matches!(menu.page(), Page::Confirm(_)) { QUESTION } else { PANEL };
    overlay.centered(width, height)
}

fn rows(overlay: &Overlay, menu: &Menu) -> Vec<Rect> {
    let inside = panel(overlay, menu).inset(MARGIN);
    let count = menu.items().len();
    let height = (BODY_HEIGHT / count as f32).min(38.0).floor();
    (0..count).map(|row| Rect::new(inside.x, inside.y + BODY_TOP + row as f32 * height, LIST_WIDTH, height)).collect()
}

fn draw_item(overlay: &mut Overlay, area: Rect, item: Item, page: Page, facts: &MenuFacts, color: Color) {
    let settings = facts.settings;
    let (name, on) = match item {
        Item::Do(Choice::Restart) => ("Restart".into(), None),
        Item::Do(Choice::Play(place)) => (format!("Play {}", facts.games.get(place).map_or("", |name| name)), None),
        Item::Do(Choice::Quit) => ("Quit".into(), None),
        Item::Do(_) => ("Resume".into(), None),
        Item::Settings => ("Settings".into(), None),
        Item::Volume => ("Volume".into(), None),
        Item::Switch(Switch::Mute) => ("Mute".into(), Some(settings.mute)),
        Item::Switch(Switch::Glow) => ("Glow".into(), Some(settings.glow)),
        Item::Switch(Switch::Afterglow) => ("Afterglow".into(), Some(settings.afterglow)),
        Item::Switch(Switch::Fullscreen) => ("Fullscreen".into(), Some(settings.fullscreen)),
        Item::Back if page == Page::Settings => ("Back".into(), None),
        Item::Back => ("Cancel".into(), None),
    };
    let (y, end) = ((area.y + (area.height - SIZE) / 2.0).round(), area.right() - 14.0);
    overlay.text(&clip(&name, 23), [area.x + 18.0, y], SIZE, color);
    if let Some(on) = on {
        overlay.text_ending(if on { "on" } else { "off" }, [end, y], SIZE, if on { color } else { FAINT });
    }
    if item == Item::Volume {
        overlay.bar(Rect::new(end - 180.0, y + 4.0, 116.0, 6.0), settings.volume, color);
        overlay.text_ending(&format!("{:.0}%", settings.volume * 100.0), [end, y], SIZE, color);
    }
}

fn paragraphs(overlay: &mut Overlay, area: Rect, heading: &str, main: &str, aside: &str) {
    let area = legend::heading(overlay, area, heading);
    let mut y = area.y;
    for (text, color) in [(main, TEXT), (aside, FAINT)] {
        for line in first_lines(wrap(text, area.columns(11.0)), 6) {
            overlay.text(&line, [area.x, y], 11.0, color);
            y += 22.0;
        }
        y += 14.0;
    }
}
