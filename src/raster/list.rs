//! Draws a list on a target: its groups of items within their clips, and its lights where it darkens.

use super::enlarge::Enlargement;
use super::item::{ItemDrawer, edges};
use super::lighting::{Light, Lighting};
use super::paint::Paint;
use super::polygon::PolygonFiller;
use super::projection::Projection;
use super::stroker::Stroker;
use super::target::{DrawnTiles, PixelPoint, Target};
use super::text::TextDrawer;
use super::view::{PixelRect, own_pixels};
use super::{budget, wrap};
use crate::model::color::Color;
use crate::model::display::{DisplayList, Figure};

/// Memory that is reused from one list to the next.
#[derive(Default)]
pub struct Scratch {
    /// The points that place the current item.
    pub points: Vec<PixelPoint>,
    pub stroker: Stroker,
    pub filler: PolygonFiller,
    pub text: TextDrawer,
    lighting: Lighting,
}

impl Scratch {
    /// Must be called before each list, but for a nested one.
    pub fn begin_list(&mut self) {
        self.text.begin_list();
        self.filler.begin_list();
    }
}

/// Draws from back to front, until the items or the budget run out. Unless it `glows`, the top byte of every pixel
/// stays zero.
pub fn draw(target: &mut Target, scratch: &mut Scratch, list: &DisplayList, glows: bool) {
    // A nested list has lights of its own, so it must not find these in the scratch.
    let (mut lighting, mut has_lights) = (std::mem::take(&mut scratch.lighting), false);
    let size = target.size();
    for (state, items) in list.groups() {
        let projection = Projection::new(list, size, state);
        let Some(clip) = projection.clip() else { continue };
        target.inside(clip, |target| {
            let mut drawer = ItemDrawer { target, scratch, list, projection: &projection, clip, glows };
            for item in items {
                if !drawer.target.budget.spend(budget::SETUP) {
                    break;
                }
                match item.figure {
                    _ if item.color.0[3] == 0 => {}
                    Figure::Darkness => {
                        if !std::mem::replace(&mut has_lights, true) {
                            gather_lights(&mut lighting, list, size, &mut drawer.target.budget);
                        }
                        lighting.darken(drawer.target, [clip.left, clip.top], projection.tinted(item.color));
                    }
                    _ => drawer.draw(item),
                }
            }
        });
    }
    scratch.lighting = lighting;
}

/// Sums every light of a list, wherever it comes in the order, for a view of `size`.
fn gather_lights(lighting: &mut Lighting, list: &DisplayList, size: PixelPoint, budget: &mut budget::PixelBudget) {
    lighting.reset(size.map(|side| side as usize), list.pixel_art);
    // Lights may take only half of what is left, so that a flood of them still leaves a darkened picture.
    let mut allowance = budget::PixelBudget(budget.0 / 2);
    budget.0 -= allowance.0;
    for (state, items) in list.groups() {
        let projection = Projection::new(list, size, state);
        let Some(clip) = projection.clip() else { continue };
        for item in items {
            let Figure::Light { at, radius, cut } = &item.figure else { continue };
            if !allowance.spend(budget::SETUP) {
                break;
            }
            let (at, radius) = (projection.point(*at), f64::from(*radius) * projection.scale);
            let outline: Vec<_> = list.points_of(cut).iter().map(|corner| projection.point(*corner)).collect();
            if !(outline.as_flattened().iter().sum::<f64>() + at[0] + at[1] + radius).is_finite() {
                continue;
            }
            let (reach, steady) = ([-radius, radius].map(|by| at.map(|at| at + by)), projection.steadying(item));
            wrap::for_each_copy(reach, size, list.wrap, item.style, |shift| {
                if allowance.is_spent() {
                    return;
                }
                let moved = |at: PixelPoint| [0, 1].map(|axis| at[axis] + shift[axis] + steady[axis]);
                let cut = (!outline.is_empty()).then(|| edges(&outline, true).map(|edge| edge.map(moved)));
                let light = Light { at: moved(at), radius, color: projection.tinted(item.color), cut, clip };
                allowance.spend(lighting.add(light, allowance.0));
            });
        }
    }
    budget.0 += allowance.0;
}

/// Draws another list, with its background, in as much of the box between two corners as lies on the target.
pub fn draw_nested(
    target: &mut Target,
    scratch: &mut Scratch,
    list: &DisplayList,
    [low, high]: [PixelPoint; 2],
    glows: bool,
) {
    let limits = target.size();
    let edge = |at: PixelPoint| [0, 1].map(|axis| at[axis].round().clamp(0.0, limits[axis]) as usize);
    let ([left, top], [right, bottom]) = (edge(low), edge(high));
    let fitted = PixelRect::fit(list.size, [(right - left) as u32, (bottom - top) as u32]);
    if fitted.is_empty() {
        return;
    }
    let mut draw_whole = |target: &mut Target, glows: bool| {
        target.fill_box([0.0; 2], target.size(), Paint::matte(Color::BLACK));
        target.fill_box([0.0; 2], target.size(), Paint::matte(list.background));
        draw(target, scratch, list, glows);
    };
    target.inside(PixelRect { left: left + fitted.left, top: top + fitted.top, ..fitted }, |target| {
        if !list.pixel_art {
            return draw_whole(target, glows);
        }
        let from = own_pixels(list).map(|side| side as usize);
        let (mut pixels, mut drawn) = (vec![0; from[0] * from[1]], DrawnTiles::default());
        draw_whole(&mut Target::new(&mut pixels, from[0], from, &mut drawn), false);
        target.mark_all();
        let enlargement = Enlargement { pixels: &pixels, from, to: [target.width, target.height] };
        enlargement.write(0..target.width, 0..target.height, target.pixels, target.stride);
    });
}
