//! Figures whose style has a zoom or an angle.

use std::f32::consts::{FRAC_PI_2, PI};

use super::*;
use crate::model::display::Align;

fn seen(list: DisplayList, zoom: f32, angle: f32) -> Canvas {
    plain(&styled(list, Style { zoom, angle, ..Style::PLAIN }))
}

#[test]
fn a_box_turns_about_its_corner() {
    let canvas = seen(with(solid_box([60.0, 20.0], [40.0, 10.0]), HALF_WHITE), 1.0, FRAC_PI_2);
    assert_eq!(canvas, plain(&with(solid_box([50.0, 20.0], [10.0, 40.0]), HALF_WHITE)));
}

#[test]
fn turned_boxes_meet_without_a_seam() {
    let (mut list, (sine, cosine)) = (blank(), f32::sin_cos(0.5));
    for [x, y] in (0..400).map(|tile| [tile % 20, tile / 20].map(|index| (index - 10) as f32 * 10.0)) {
        list.push(solid_box([60.0 + x * cosine - y * sine, 45.0 + x * sine + y * cosine], [10.0; 2]), Color::WHITE);
    }
    let canvas = seen(list, 1.0, 0.5);
    assert!(canvas.places().all(|(x, y)| canvas.green(x, y) >= 245));
}

#[test]
fn text_turns_about_its_place() {
    let mut list = blank();
    list.push_text("Fj", [60.0, 45.0], 32.0, Color::WHITE, Align::Center);
    let (upright, inverted) = (seen(list.clone(), 1.0, 0.0), seen(list, 1.0, PI));
    assert!(upright.ink() > 100.0);
    assert!(upright.places().all(|(x, y)| upright.green(x, y).abs_diff(inverted.green(119 - x, 89 - y)) <= 2));
}

#[test]
fn copies_in_a_wrapping_view_follow_the_zoom_and_the_angle() {
    let dot = |at| DisplayList { wrap: true, ..with(Figure::Circle { at, radius: 3.0, filled: true }, Color::WHITE) };
    let one = plain(&dot([10.0, 10.0])).ink();
    let far = seen(dot([10.0, 10.0]), 0.5, 0.0);
    assert_eq!([far.green(70, 10), far.green(10, 55), far.green(70, 55)], [255; 3]);
    assert_near(far.ink(), 4.0 * one, 0.01);

    assert_eq!(seen(dot([130.0, 10.0]), 2.0, 0.0).ink(), 0.0);
    assert_eq!(seen(dot([250.0, 10.0]), 2.0, 0.0).green(10, 10), 255);

    let sideways = seen(dot([10.0, 10.0]), 1.0, FRAC_PI_2);
    assert_eq!(sideways.green(100, 10), 255);
    assert_near(sideways.ink(), 2.0 * one, 0.01);
}
