//! Sprites keep every pixel, the world scrolls as one, and solids meet with no seam.

use std::f32::consts::{FRAC_PI_2, TAU};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::sprites::{numbered, whole};
use super::*;
use crate::model::display::{DrawState, Stroke};
use crate::model::geometry::Vec2;

/// A number in `range` that is often whole, or exactly between two whole ones.
fn place(range: std::ops::Range<i16>) -> impl Strategy<Value = f32> {
    let fraction = prop_oneof![Just(0.0), Just(0.5), (0..100u8).prop_map(|parts| f32::from(parts) / 100.0)];
    (range, fraction).prop_map(|(whole, fraction)| f32::from(whole) + fraction)
}

/// The pixels that are not black, row by row, with their places from the first of them.
fn pattern(canvas: &Canvas) -> Vec<([i64; 2], u32)> {
    let shown: Vec<_> = canvas.places().filter(|&(x, y)| canvas.at(x, y) != 0).collect();
    let from_first = |(x, y): (u32, u32)| [i64::from(x) - i64::from(shown[0].0), i64::from(y) - i64::from(shown[0].1)];
    shown.iter().map(|&(x, y)| (from_first((x, y)), canvas.at(x, y))).collect()
}

/// An empty list whose camera looks at `focus`, and where that puts places of the world.
fn looking_at(focus: [f64; 2], pixel_art: bool) -> (DisplayList, impl Fn(Point) -> Point) {
    let mut list = DisplayList { pixel_art, ..blank() };
    list.set_state(DrawState { focus: Some(Vec2::new(focus[0], focus[1])), ..DrawState::default() });
    (list, move |at: Point| [0, 1].map(|axis| (f64::from(at[axis]) - focus[axis] + f64::from(SIZE[axis]) / 2.0) as f32))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn at_a_whole_scale_and_any_quarter_turn_flip_and_place_every_texel_is_a_square_of_that_size(
        size in [1..8u8, 1..8u8],
        (scale, window) in (1..5u8, 1..3u32),
        (turns, flips) in (0..4u8, any::<[bool; 2]>()),
        at in [place(30..90), place(30..60)],
    ) {
        let scales = flips.map(|flips| f32::from(scale) * if flips { -1.0 } else { 1.0 });
        let list = with(whole(&numbered(size[0], size[1]), at, scales, f32::from(turns) * FRAC_PI_2), Color::WHITE);
        let side = i64::from(scale) * i64::from(window);
        let mut wanted = Vec::new();
        for (x, y) in (0..i64::from(size[0]) * side).flat_map(|x| (0..i64::from(size[1]) * side).map(move |y| (x, y))) {
            let flipped = [if flips[0] { -x } else { x }, if flips[1] { -y } else { y }];
            let turned = (0..turns).fold(flipped, |[x, y], _| [-y, x]);
            wanted.push((turned, ((x / side) << 16 | (y / side) << 8 | 0xff) as u32));
        }
        wanted.sort_by_key(|&([x, y], _)| (y, x));
        let [left, top] = wanted[0].0;
        let wanted: Vec<_> = wanted.into_iter().map(|([x, y], color)| ([x - left, y - top], color)).collect();
        prop_assert_eq!(pattern(&picture(&list, SIZE.map(|side| side * window), Effects::NONE)), wanted);
    }

    #[test]
    fn still_sprites_and_boxes_keep_their_distances_as_the_camera_moves(
        things in prop::collection::vec(([place(-20..20), place(-20..20)], [3..8u8, 3..8u8]), 3),
        focus in [place(-9..9), place(-9..9)],
        (size, pixel_art) in prop::sample::select(vec![(SIZE, false), ([164, 123], false), (SIZE, true)]),
    ) {
        let seen = |focus: [f64; 2]| {
            let (mut list, to_view) = looking_at(focus, pixel_art);
            list.push(solid_box(to_view(things[0].0), things[0].1.map(f32::from)), Color::WHITE);
            for (at, [width, height]) in &things[1..] {
                list.push(whole(&numbered(*width, *height), to_view(*at), [1.0; 2], 0.0), Color::WHITE);
            }
            pattern(&picture(&list, size, Effects::NONE))
        };
        prop_assert_eq!(seen(focus.map(f64::from)), seen([0.0; 2]));
    }

    #[test]
    fn a_sprite_that_the_camera_follows_holds_still(at in [place(-900..900), place(-900..900)], size in [1..8u8, 1..8u8]) {
        let seen = |at: Point| {
            let (mut list, to_view) = looking_at(at.map(f64::from), false);
            list.push(whole(&numbered(size[0], size[1]), to_view(at), [1.0; 2], 0.0), Color::WHITE);
            plain(&list)
        };
        prop_assert!(seen(at) == seen([0.0; 2]));
    }

    #[test]
    fn triangles_and_boxes_that_share_edges_leave_no_seam(
        corner in [place(-20..-2), place(-20..-2)],
        (side, pixel_art) in (place(9..30), any::<bool>()),
        color in prop::sample::select(vec![Color::WHITE, HALF_WHITE]),
        size in prop::sample::select(vec![SIZE, [164, 123]]),
    ) {
        let mut list = DisplayList { pixel_art, ..blank() };
        for (column, row) in (0..16u8).flat_map(|column| (0..13u8).map(move |row| (column, row))) {
            let at = |across: u8, down: u8| [corner[0] + f32::from(column + across) * side, corner[1] + f32::from(row + down) * side];
            if (column + row) % 3 == 0 {
                list.push(solid_box(at(0, 0), [side; 2]), color);
            } else {
                list.push_path([at(0, 0), at(1, 0), at(1, 1)], Stroke::Filled, color);
                list.push_path([at(0, 0), at(0, 1), at(1, 1)], Stroke::Filled, color);
            }
        }
        let canvas = picture(&list, if pixel_art { SIZE } else { size }, Effects::NONE);
        let wanted = plain(&with(solid_box([0.0; 2], [9.0; 2]), color)).green(0, 0);
        // Where a slope ends in a rounded corner, that one pixel may be painted twice, which adds a quarter of white.
        let brightest = if pixel_art { wanted } else { wanted.saturating_add(64) };
        let mut greens = canvas.places().map(|(x, y)| (x, y, canvas.green(x, y)));
        prop_assert_eq!(greens.find(|(.., green)| !(wanted..=brightest).contains(green)), None);
        prop_assert!(canvas.places().filter(|&(x, y)| canvas.green(x, y) != wanted).count() <= 16 * 13);
    }
}

#[test]
fn a_fan_of_wedges_is_as_even_as_one_solid_and_its_rim_is_still_smooth() {
    let mut list = blank();
    let rim = |wedge: u8| (f32::from(wedge) * TAU / 30.0).sin_cos();
    for ends in (0..30).map(|wedge| [rim(wedge), rim(wedge + 1)].map(|(x, y)| [60.3 + 40.0 * x, 45.2 + 40.0 * y])) {
        list.push_path([[60.3, 45.2], ends[0], ends[1]], Stroke::Filled, Color::WHITE);
    }
    let canvas = plain(&list);
    let (inside, outside): (Vec<_>, Vec<_>) =
        canvas.places().partition(|&(x, y)| (x as f32 - 60.0).hypot(y as f32 - 45.0) < 37.0);
    assert!(inside.iter().all(|&(x, y)| canvas.green(x, y) >= 252));
    assert!(outside.iter().any(|&(x, y)| (100..150).contains(&canvas.green(x, y))));
}

#[test]
fn boxes_too_small_to_be_rounded_leave_no_seam_either() {
    let mut list = blank();
    (0..60 * 45)
        .for_each(|dot| list.push(solid_box([(dot % 60 * 2) as f32, (dot / 60 * 2) as f32], [2.0; 2]), Color::WHITE));
    assert!(picture(&list, [164, 123], Effects::NONE).pixels.iter().all(|&pixel| pixel == 0xff_ffff));
}
