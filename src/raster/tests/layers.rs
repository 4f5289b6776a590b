//! Clips, blends, tints and lights.

use super::*;
use crate::model::display::{Blend, DrawState, Image};

const GREY: Color = Color([100, 100, 100, 255]);
/// The kinds of [`extremes::add`] that paint in their colour.
const FIGURES: [u8; 11] = [0, 1, 2, 3, 4, 5, 6, 8, 11, 12, 13];

fn figure_in(state: DrawState, kind: u8, color: Color, pixel_art: bool) -> Canvas {
    let mut list = DisplayList { background: GREY, pixel_art, ..blank() };
    list.set_state(state);
    extremes::add(&mut list, kind, [50.0, 30.0, 21.0, 20.0, 100.0, 62.0], color);
    plain(&list)
}

fn light(at: Point, radius: f32) -> Figure {
    Figure::Light { at, radius, cut: 0..0 }
}

/// A white view, darkened to `ambient`.
fn dark(ambient: Color) -> DisplayList {
    DisplayList { background: Color::WHITE, ..with(Figure::Darkness, ambient) }
}

#[test]
fn a_clip_cuts_every_figure_and_does_not_move_it() {
    let clipped = DrawState { clip: Some([[70.0, 50.0], [-27.0, -23.0]]), ..DrawState::default() };
    for (kind, pixel_art) in FIGURES.into_iter().chain([17]).flat_map(|kind| [(kind, false), (kind, true)]) {
        let [whole, cut] = [DrawState::default(), clipped].map(|state| figure_in(state, kind, Color::BLACK, pixel_art));
        for (x, y) in cut.places() {
            let wanted = if (43..70).contains(&x) && (27..50).contains(&y) { whole.green(x, y) } else { 100 };
            assert!(cut.green(x, y).abs_diff(wanted) <= 8, "figure {kind} at {x}, {y}");
        }
    }
}

#[test]
fn adding_only_brightens_and_multiplying_only_darkens() {
    let blended = |blend, kind| {
        let state = DrawState { blend: Some(blend), ..DrawState::default() };
        figure_in(state, kind, Color([200, 51, 0, 255]), false)
    };
    assert_eq!([blended(Blend::Add, 3).at(55, 35), blended(Blend::Multiply, 3).at(55, 35)], [0xff_9764, 0x4e_1400]);
    for kind in FIGURES {
        let greens = |blend| blended(blend, kind).pixels.into_iter().map(|pixel| channels(pixel)[1]);
        assert!(greens(Blend::Add).min() == Some(100) && greens(Blend::Add).max() > Some(120), "{kind}");
        assert!(
            greens(Blend::Multiply).all(|green| green <= 100) && greens(Blend::Multiply).min() < Some(50),
            "{kind}"
        );
    }
}

#[test]
fn a_tint_mixes_a_picture_towards_a_colour_and_leaves_its_clear_pixels() {
    let image = Image::new(2, 1, vec![200, 0, 0, 255, 9, 9, 9, 0]);
    for (amount, sprite, solid) in [(255, 0xff_ffff, 0xff_ffff), (128, 0xe3_8080, 0xe4_8080)] {
        let mut list = blank();
        list.set_state(DrawState { tint: Some(Color([255, 255, 255, amount])), ..DrawState::default() });
        list.push(Figure::sprite(image.clone().into(), [11.0, 10.5], 1.0), Color::WHITE);
        list.push(solid_box([20.0; 2], [9.0; 2]), Color([200, 0, 0, 255]));
        let canvas = plain(&list);
        assert_eq!([canvas.at(10, 10), canvas.at(11, 10), canvas.at(22, 22)], [sprite, 0, solid]);
    }
}

#[test]
fn darkness_multiplies_what_is_behind_it_by_its_colour_plus_every_light_of_the_list() {
    let mut list = dark(Color([40, 40, 40, 255]));
    list.push(light([30.0, 45.0], 30.0), Color([255, 0, 0, 255]));
    list.push(light([40.0, 45.0], 30.0), Color([0, 100, 0, 255]));
    list.push(solid_box([100.0, 0.0], [9.0; 2]), Color::WHITE);
    // The larger pictures sum their lights at every fourth and every eighth pixel.
    for scale in [1, 5, 15] {
        let canvas = picture(&list, SIZE.map(|side| side * scale), Effects::NONE);
        let at = |x: u32, y: u32| channels(canvas.at(x * scale, y * scale));
        assert_eq!([at(90, 45), at(119, 89), at(104, 4)], [[40; 3], [40; 3], [255; 3]]);
        assert!(matches!(at(40, 45), [225..=245, 137..=140, 40]), "{:?}", at(40, 45));
        let reds: Vec<u8> = (30 * scale..65 * scale).map(|x| channels(canvas.at(x, 45 * scale))[0]).collect();
        assert!(reds.windows(2).all(|pair| pair[0] >= pair[1] && u32::from(pair[0] - pair[1]) <= 16 / scale + 1));
    }
}

#[test]
fn a_light_keeps_to_its_cut_and_its_clip_and_shows_across_the_edges() {
    let mut list = DisplayList { pixel_art: true, ..dark(Color::BLACK) };
    let cut = list.add_points([[0.0, 0.0], [65.0, 0.0], [65.0, 90.0], [0.0, 90.0]]);
    list.set_state(DrawState { clip: Some([[0.0; 2], [120.0, 50.0]]), ..DrawState::default() });
    list.push(Figure::Light { at: [60.0, 45.0], radius: 40.0, cut }, Color::WHITE);
    assert_eq!(plain(&list).extent()[2..], [65, 50]);

    let mut list = DisplayList { wrap: true, ..dark(Color::BLACK) };
    list.push(light([0.0, 45.0], 20.0), Color::WHITE);
    assert!(plain(&list).green(118, 45) > 240);
}

#[test]
fn a_light_shows_nothing_by_itself_and_one_of_no_size_lights_nothing() {
    assert_eq!(plain(&with(light([60.0, 45.0], 40.0), Color::WHITE)).ink(), 0.0);
    let mut list = dark(Color::BLACK);
    list.push(light([60.5, 45.5], 0.0), Color::WHITE);
    assert_eq!(plain(&list).ink(), 0.0);
}
