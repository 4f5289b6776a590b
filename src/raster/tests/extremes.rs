use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::model::display::{Align, Blend, DrawState, Image, ImagePart, Stroke, TextFlow};
use crate::model::geometry::Vec2;
use crate::model::limits::DRAWING_CALLS;
use crate::raster::budget::PixelBudget;
use crate::raster::target::Target;

fn number() -> impl Strategy<Value = f32> {
    let odd = vec![0.0, 1.0, 1e-40, 1e-9, 0.5, 32768.0, 1e9, 1e19, f32::MAX, f32::INFINITY, f32::NAN];
    let signed = (prop::sample::select(odd), any::<bool>()).prop_map(|(size, minus)| if minus { -size } else { size });
    prop_oneof![4 => -20.0..140f32, 1 => -3000.0..3000f32, 2 => signed]
}

pub fn add(list: &mut DisplayList, kind: u8, [x, y, a, b, c, d]: [f32; 6], color: Color) {
    let (at, points) = ([x, y], [[x, y], [a, b], [c, d]]);
    let image = |width, height, bytes| Image::new(width, height, vec![200; bytes]).into();
    match kind {
        0 => list.push(line(at, [a, b]), color),
        1 | 2 => list.push(Figure::Circle { at, radius: a, filled: kind == 1 }, color),
        3 | 4 => list.push(Figure::Rect { at, size: [a, b], filled: kind == 3 }, color),
        5 => list.push_path(points, Stroke::Closed, color),
        6 => list.push_path(points, Stroke::Filled, color),
        7 => list.push_path(points.into_iter().take(a as usize % 3), Stroke::Filled, color),
        8 => list.push(Figure::sprite(image(3, 2, 24), at, a), color),
        9 => list.push(Figure::sprite(image(b as u32 % 3, 2, 8), at, a), color),
        10 => list.push_text("@i\n\n漢\t", at, a, color, Align::Center),
        11 => list.push_text("Wg", at, a, color, Align::Left),
        12 => {
            let part = ImagePart { corner: [c as u16 % 2, 0], size: [2, d as u16 % 4] };
            list.push(Figure::Sprite { image: image(3, 2, 24), part, at, scale: [a, b], angle: c }, color);
        }
        13 => {
            let (text, font) = (list.add_text("HO\nẫ"), Some(super::text::sample_font()));
            list.push(
                Figure::Text {
                    text,
                    at,
                    size: a,
                    flow: TextFlow { align: Align::Right, width: b, shown: (c as u32).max(2) },
                    font,
                },
                color,
            );
        }
        14 => list.push(
            Figure::Nested { list: DisplayList { pixel_art: c > d, ..flood(5, 2) }.into(), at, size: [a, b] },
            color,
        ),
        15 | 16 => {
            let cut = list.add_points(points.into_iter().filter(|_| kind == 16));
            list.push(Figure::Light { at, radius: a, cut }, color);
        }
        _ => list.push(Figure::Darkness, color),
    }
}

fn state() -> impl Strategy<Value = DrawState> {
    let clip = prop::option::weighted(0.2, [[number(), number()], [number(), number()]]);
    let (blend, tint) = (prop::option::of(prop::sample::select(&Blend::ALL[..])), any::<Option<[u8; 4]>>());
    (clip, blend, tint, prop::option::of([number(), number()])).prop_map(|(clip, blend, tint, focus)| DrawState {
        clip,
        blend,
        tint: tint.map(Color),
        focus: focus.map(|[x, y]| Vec2::new(x.into(), y.into())),
    })
}

fn list() -> impl Strategy<Value = DisplayList> {
    let size = prop_oneof![3 => Just([120.0, 90.0]), 1 => [number(), number()]];
    let odd_style =
        [number(), number(), number()].prop_map(|[line_width, zoom, angle]| Style { line_width, zoom, angle });
    let style = prop_oneof![2 => Just(Style::PLAIN), 1 => odd_style];
    let item = (0..18u8, prop::array::uniform6(number()), any::<[u8; 4]>(), style, state());
    (size, any::<[bool; 2]>(), prop::collection::vec(item, 0..12)).prop_map(|(size, [wrap, pixel_art], items)| {
        // Pixel art takes memory for its whole size, which a game's settings keep within bounds.
        let pixel_art = pixel_art && size.iter().all(|side| *side < 200.0);
        let mut list = DisplayList { wrap, pixel_art, ..DisplayList::new(size) };
        for (index, (kind, numbers, color, style, state)) in items.into_iter().enumerate() {
            list.set_state(state);
            add(&mut list, kind, numbers, Color(color));
            // Thousands of copies of anything but a line would take the whole budget, and the test a long time.
            let zoom = if wrap && kind > 0 && style.zoom.abs() < 0.5 { 0.5 } else { style.zoom };
            list.items[index].style = Style { zoom, ..style };
        }
        list
    })
}

fn size() -> impl Strategy<Value = [u32; 2]> {
    prop::array::uniform2(prop_oneof![1 => 0..3u32, 3 => 3..150u32])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_numbers_give_a_whole_picture_and_leave_nothing_behind(frames in prop::collection::vec((list(), size()), 1..4)) {
        let mut raster = Raster::new();
        for (cycles, (list, size)) in (0..).zip(&frames) {
            raster.render(list, *size, Effects::ALL, 1);
            raster.render(list, *size, Effects::ALL, cycles);
            let canvas = raster.overlay(list);
            prop_assert_eq!([canvas.width, canvas.height], *size);
            prop_assert_eq!(canvas.pixels.len() as u32, size[0] * size[1]);
            prop_assert!(canvas.pixels.iter().all(|&pixel| pixel <= 0xff_ffff));
        }
        raster.forget();
        prop_assert!(*raster.render(&sampler(), SIZE, Effects::ALL, 1) == picture(&sampler(), SIZE, Effects::ALL));
    }
}

/// One of everything.
fn sampler() -> DisplayList {
    let mut list = blank();
    (0..14).for_each(|kind| add(&mut list, kind, [9.0, 8.0, 17.0, 80.0, 110.0, 40.0], Color([255, 200, 100, 60])));
    list
}

/// A list that is black only if it is drawn to its end.
fn flood(kind: u8, calls: usize) -> DisplayList {
    let mut list = DisplayList { wrap: true, ..blank() };
    (1..calls).for_each(|_| add(&mut list, kind, [30.0, 2.0, 60.0, 85.0, 110.0, 9.0], Color::WHITE));
    list.push(solid_box([0.0; 2], [120.0, 90.0]), Color::BLACK);
    list
}

#[test]
fn a_flood_of_large_figures_is_cut_short() {
    assert_eq!(plain(&flood(3, 1000)).ink(), 0.0);
    assert!(plain(&flood(3, DRAWING_CALLS)).ink() > 1000.0);
}

#[test]
fn every_figure_pays_for_its_pixels_and_one_cut_short_leaves_the_next_frame_whole() {
    let mut raster = Raster::new();
    for kind in [0, 1, 2, 3, 4, 5, 6, 8, 11, 12, 13] {
        // Enough for forty calls, were their pixels free.
        for allowance in (18_000..24_000).step_by(500) {
            let mut pixels = vec![1; 120 * 90];
            let mut drawn = Default::default();
            let mut target = Target::new(&mut pixels, 120, [120, 90], &mut drawn);
            target.budget = PixelBudget(allowance);
            crate::raster::list::draw(&mut target, &mut raster.scratch, &flood(kind, 40), true);
            assert!(pixels.iter().any(|&pixel| pixel > 0), "all of flood {kind} was drawn");
            assert_eq!(raster.render(&sampler(), SIZE, Effects::NONE, 1), &plain(&sampler()));
        }
    }
}

#[test]
fn an_outline_for_every_flyer_that_a_game_may_have_is_within_the_budget() {
    let mut list = blank();
    for _ in 0..crate::model::limits::FLYERS {
        list.push_path([[10.0, 10.0], [20.0, 14.0], [12.0, 20.0]], Stroke::Closed, Color::WHITE);
    }
    list.push(solid_box([0.0; 2], [120.0, 90.0]), Color::BLACK);
    assert_eq!(plain(&list).ink(), 0.0);
}
