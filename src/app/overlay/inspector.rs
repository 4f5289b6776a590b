//! How the inspector looks: circles and boxes on the game, counts and the profile on the left, fields on the right.

use std::cmp::Reverse;
use std::time::Duration;

use super::layer::{Overlay, Rect};
use super::words::clip;
use super::{ACCENT, CAUTION, FAINT, GOOD, PANEL_COLOR, TEXT, Target, faded};
use crate::app::inspector::{Field, Inspector, Picked, Spot};
use crate::app::timing::CYCLE;
use crate::model::color::Color;
use crate::model::display::{DisplayList, Point, text_width};
use crate::model::geometry::{Space, Vec2};
use crate::raster::View;

const SIZE: f32 = 9.0;
const LINE: f32 = 16.0;
const EDGE: f32 = 12.0;
const PADDING: f32 = 10.0;
const LEFT_WIDTH: f32 = 264.0;
const RIGHT_WIDTH: f32 = 360.0;
const MOST_KINDS: usize = 21;
const MOST_HANDLERS: usize = 8;
const MOST_FIELDS: usize = 31;

/// A name, a value, and how much of a bar lies behind them.
type Row = (String, String, f32);

/// Draws the inspector over `scene`. With `has_tools`, its fields can be asked about and dragged.
pub fn draw_inspector(overlay: &mut Overlay, inspector: &Inspector, scene: &DisplayList, has_tools: bool) {
    if !inspector.open {
        return;
    }
    draw_colliders(overlay, inspector, scene);

    // A narrow window has room for one side: the fields of a picked flyer, or else the counts.
    let has_both = overlay.area().width >= LEFT_WIDTH + RIGHT_WIDTH + 3.0 * EDGE;
    if has_both || inspector.picked.is_none() {
        draw_counts(overlay, inspector);
    }
    let corner = [overlay.area().right() - EDGE - RIGHT_WIDTH, EDGE];
    let advice = ["Click a flyer, or a kind in the list".into(), String::new()];
    match &inspector.picked {
        Some(picked) => draw_fields(overlay, corner, picked, has_tools),
        None if has_both => _ = table(overlay, corner, RIGHT_WIDTH, advice, &[], FAINT),
        None => {}
    }
}

/// Draws how many flyers there are of each kind, and the profile.
fn draw_counts(overlay: &mut Overlay, inspector: &Inspector) {
    let total: usize = inspector.counts.values().sum();
    let mut rows: Vec<Row> =
        kinds(inspector).into_iter().map(|(kind, count)| (kind.into(), count.to_string(), 0.0)).collect();
    if inspector.counts.len() > MOST_KINDS {
        rows.push((format!("and {} rarer kinds", inspector.counts.len() - MOST_KINDS), String::new(), 0.0));
    }
    let heading = [format!("{total} FLYERS"), format!("cycle {}", inspector.cycle)];
    let mut top = table(overlay, [EDGE, EDGE], LEFT_WIDTH, heading, &rows, ACCENT);
    for (row, (kind, _)) in kinds(inspector).into_iter().enumerate() {
        button(overlay, row_area([EDGE, EDGE], LEFT_WIDTH, row), Target::Kind(kind.into()));
    }

    if let Some(profile) = inspector.profile.as_ref().filter(|profile| profile.cycles > 0) {
        let each = |time: Duration| time.div_f64(profile.cycles as f64);
        let ms = |time: Duration| format!("{:.2}", each(time).as_secs_f64() * 1000.0);
        let row = |name: String, time: Duration| (name, ms(time), each(time).div_duration_f32(CYCLE));
        let rows: Vec<Row> = profile.steps.iter().map(|(step, time)| row(step.to_string(), *time)).collect();
        let total = profile.steps.iter().map(|(_, time)| *time).sum();
        let heading = [format!("{} ms A CYCLE", ms(total)), format!("{} frames/s", inspector.frame_rate)];
        top = table(overlay, [EDGE, top], LEFT_WIDTH, heading, &rows, ACCENT);
        let slowest = profile.handlers.iter().take(MOST_HANDLERS);
        let rows: Vec<Row> = slowest.map(|call| row(format!("{}:{}", call.kind, call.handler), call.time)).collect();
        table(overlay, [EDGE, top], LEFT_WIDTH, ["SLOWEST HANDLERS".into(), "ms".into()], &rows, ACCENT);
    }
}

/// The commonest kinds, by name so that the rows hold still.
fn kinds(inspector: &Inspector) -> Vec<(&str, usize)> {
    let mut kinds: Vec<(&str, usize)> = inspector.counts.iter().map(|(kind, count)| (&**kind, *count)).collect();
    kinds.sort_by_key(|(_, count)| Reverse(*count));
    kinds.truncate(MOST_KINDS);
    kinds.sort();
    kinds
}

fn draw_colliders(overlay: &mut Overlay, inspector: &Inspector, scene: &DisplayList) {
    let view = View::of(scene, overlay.window());
    let scale = overlay.over([view.scale; 2])[0];
    let space = Space { width: scene.size[0].into(), height: scene.size[1].into(), wrap: scene.wrap };
    let picked = inspector.picked.as_ref().filter(|picked| !picked.gone).map(|picked| picked.id);
    for spot in &inspector.spots {
        let color = if picked == Some(spot.id) { CAUTION } else { faded(GOOD, 0.6) };
        let radius = ((spot.collider.circle.radius * spot.camera.zoom()) as f32 * scale).clamp(1.0, 1e6);
        for centre in places_in_view(spot, space) {
            let place = |offset: Vec2| {
                let Vec2 { x, y } = centre + spot.camera.direction_to_view(offset);
                overlay.over(view.to_window([x as f32, y as f32]))
            };
            let at = place(Vec2::default());
            let corners = |Vec2 { x, y }| [(-x, -y), (x, -y), (x, y), (-x, y)].map(|(x, y)| place(Vec2::new(x, y)));
            let corners = spot.collider.half_box.map(corners);
            let mut draw = |filled: bool, color: Color| match corners {
                Some(corners) => overlay.polygon(corners, filled, color),
                None => overlay.circle(at, if filled { radius + 5.0 } else { radius }, filled, color),
            };
            if picked == Some(spot.id) {
                draw(true, faded(CAUTION, 0.2));
            }
            draw(false, color);
        }
    }
}

/// Where a flyer's centre is in the view, for each copy of it that may show. Only a space that wraps has several.
fn places_in_view(&Spot { collider, camera, .. }: &Spot, space: Space) -> impl Iterator<Item = Vec2> {
    let (nearest, reach) = (camera.to_nearest_view(space, collider.circle.at), collider.circle.radius * camera.zoom());
    let laps: &[f64] = if space.wrap { &[0.0, -1.0, 1.0] } else { &[0.0] };
    let shifts = laps.iter().flat_map(move |x| laps.iter().map(move |y| Vec2::new(x * space.width, y * space.height)));
    let shows = move |at: f64, side: f64| at.is_finite() && (-reach..=side + reach).contains(&at);
    let places = shifts.map(move |shift| nearest + camera.direction_to_view(shift));
    places.filter(move |at| shows(at.x, space.width) && shows(at.y, space.height))
}

fn draw_fields(overlay: &mut Overlay, corner: Point, picked: &Picked, has_tools: bool) {
    let name = format!("{} #{}{}", clip(&picked.kind, 14), picked.id, if picked.gone { ", gone" } else { "" });
    let question = if has_tools { "who added it?" } else { "" };
    let own = field_rows(&picked.fields, MOST_FIELDS - picked.inherited.len().min(MOST_FIELDS / 2));
    let color = if picked.gone { FAINT } else { CAUTION };
    let mut top = table(overlay, corner, RIGHT_WIDTH, [name, question.into()], &own, color);
    if has_tools {
        let first = row_area(corner, RIGHT_WIDTH, 0);
        button(overlay, Rect { y: first.y - LINE - 2.0, ..first }, Target::Why(None));
        field_buttons(overlay, corner, &picked.fields, &own);
    }
    if !picked.inherited.is_empty() {
        let (rows, corner) = (field_rows(&picked.inherited, MOST_FIELDS - own.len()), [corner[0], top]);
        top = table(overlay, corner, RIGHT_WIDTH, ["FROM ITS KIND".into(), String::new()], &rows, FAINT);
        if has_tools {
            field_buttons(overlay, corner, &picked.inherited, &rows);
        }
    }
    if has_tools {
        let advice = [("Drag a number, or the flyer.".into(), String::new(), 0.0)];
        table(
            overlay,
            [corner[0], top],
            RIGHT_WIDTH,
            ["Click a name to ask why it changed.".into(), "".into()],
            &advice,
            FAINT,
        );
    }
}

/// Makes each of the `fields` that is among the `rows` of a table answer the mouse: its name, and its numbers.
fn field_buttons(overlay: &mut Overlay, corner: Point, fields: &[Field], rows: &[Row]) {
    for (index, (field, _)) in fields.iter().zip(rows).enumerate().filter(|(_, (field, row))| field.name == row.0) {
        let row = row_area(corner, RIGHT_WIDTH, index);
        let name = Rect { width: (text_width(&field.name, SIZE) + 4.0).min(row.width), ..row };
        button(overlay, name, Target::Why(Some(field.name.clone())));
        let mut right = row.right();
        for (dial, text) in field.dials.iter().rev().zip(field.text.rsplit(',')) {
            let width = text_width(text, SIZE) + SIZE;
            right -= width;
            button(overlay, Rect { x: right + 4.0, width, ..row }, Target::Dial(dial.clone()));
        }
    }
}

/// Makes the text in a `row` answer the mouse, and light up under it.
fn button(overlay: &mut Overlay, row: Rect, target: Target) {
    let area = Rect { y: row.y - 4.0, ..row };
    if overlay.target(area, target) {
        overlay.fill(area, faded(ACCENT, 0.25));
    }
}

fn field_rows(fields: &[Field], most: usize) -> Vec<Row> {
    let mut rows: Vec<Row> = fields.iter().map(|field| (field.name.clone(), field.text.clone(), 0.0)).collect();
    if rows.len() > most {
        let more = rows.split_off(most - 1).len();
        rows.push((format!("and {more} more"), String::new(), 0.0));
    }
    rows
}

fn row_area([x, y]: Point, width: f32, row: usize) -> Rect {
    Rect::new(x + PADDING, y + PADDING + 2.0 + (row + 1) as f32 * LINE, width - 2.0 * PADDING, LINE)
}

/// Draws a box of rows, and returns where the next one starts.
fn table(overlay: &mut Overlay, corner: Point, width: f32, heading: [String; 2], rows: &[Row], color: Color) -> f32 {
    let area = Rect::new(corner[0], corner[1], width, 2.0 * PADDING + SIZE + 2.0 + rows.len() as f32 * LINE);
    let inside = area.inset(PADDING);
    overlay.fill(area, faded(PANEL_COLOR, 0.97));
    overlay.target(area, Target::Panel);
    overlay.fill(Rect { width: 2.0, ..area }, color);
    overlay.text(&heading[0], [inside.x, inside.y], SIZE, color);
    overlay.text_ending(&heading[1], [inside.right(), inside.y], SIZE, FAINT);
    let columns = inside.columns(SIZE);
    for (index, (name, value, share)) in rows.iter().enumerate() {
        let row = row_area(corner, width, index);
        if share * row.width >= 4.0 {
            let bar = Rect::new(row.x, row.y - 3.0, row.width * share.min(1.0), LINE - 1.0);
            overlay.fill(bar, faded(if *share > 0.5 { CAUTION } else { ACCENT }, 0.25));
        }
        let value = clip(value, columns - 1 - name.chars().count().min(columns / 2));
        overlay.text(&clip(name, columns - 1 - value.chars().count()), [row.x, row.y], SIZE, FAINT);
        overlay.text_ending(&value, [row.right(), row.y], SIZE, if color == FAINT { FAINT } else { TEXT });
    }
    area.bottom() + 8.0
}
