use super::*;
use crate::model::display::{Align, Image, Stroke};
use crate::raster::{BARS, View};

#[test]
fn a_view_is_fitted_in_proportion_and_maps_both_ways() {
    let view = View::of(&DisplayList::new([100.0, 50.0]), [400, 400]);
    assert_eq!(view, View { scale: 4.0, origin: [0.0, 100.0] });
    assert_eq!(view.to_window([10.0, 10.0]), [40.0, 140.0]);
    assert_eq!(view.to_game([40.0, 140.0]), [10.0, 10.0]);
    assert_eq!(View::of(&DisplayList::new([100.0, 50.0]), [0, 0]).to_game([3.0, 4.0]), [3.0, 4.0]);
}

#[test]
fn nothing_reaches_the_bars_not_even_glow() {
    let mut list = with(solid_box([-500.0; 2], [1000.0; 2]), Color([0, 80, 0, 255]));
    list.push(line([-500.0, -375.0], [500.0, 375.0]), Color::WHITE);
    list.push_text("Overhanging text", [-30.0, -5.0], 14.0, Color::WHITE, Align::Left);
    for (size, [left, top]) in [([160, 90], [20, 0]), ([120, 130], [0, 20])] {
        let mut raster = Raster::new();
        raster.render(&list, size, Effects::ALL, 1);
        let canvas = raster.overlay(&list);
        for (x, y) in canvas.places() {
            let inside = (left..left + 120).contains(&x) && (top..top + 90).contains(&y);
            assert_eq!(canvas.at(x, y) != BARS, inside, "at {x}, {y}");
        }
    }
}

#[test]
fn every_figure_in_a_corner_of_a_wrapping_view_shows_whole_across_all_four() {
    let draw = |[x, y]: Point, kind: usize, wrap: bool| {
        let mut list = DisplayList { wrap, ..blank() };
        let points = [[x - 9.0, y - 8.0], [x + 11.0, y - 5.0], [x + 2.0, y + 12.0]];
        let image = Image::new(2, 2, vec![255; 16]).into();
        match kind {
            0 => list.push(line(points[0], points[2]), HALF_WHITE),
            1 | 2 => list.push(Figure::Circle { at: [x, y], radius: 9.0, filled: kind == 1 }, HALF_WHITE),
            3 | 4 => list.push(Figure::Rect { at: points[0], size: [20.0; 2], filled: kind == 3 }, HALF_WHITE),
            5 => list.push_path(points, Stroke::Closed, HALF_WHITE),
            6 => list.push_path(points, Stroke::Filled, HALF_WHITE),
            _ => list.push(Figure::sprite(image, [x, y], 8.0), HALF_WHITE),
        }
        plain(&list)
    };
    for kind in 0..8 {
        let middle = draw([60.0, 45.0], kind, true);
        for place in [[0.0, 0.0], [120.0, 90.0], [-600.0, 900.0]] {
            let corner = draw(place, kind, true);
            let same = |(x, y)| corner.green(x, y).abs_diff(middle.green((x + 60) % 120, (y + 45) % 90)) < 8;
            assert!(corner.places().all(same), "figure {kind} at {place:?}");
        }
        assert!(draw([0.0, 0.0], kind, false).ink() < middle.ink() * 0.6, "figure {kind} wrapped unasked");
    }
}

#[test]
fn a_veil_over_a_wrapping_view_is_laid_only_once() {
    let list = DisplayList { wrap: true, ..with(solid_box([0.0; 2], [120.0, 90.0]), HALF_WHITE) };
    assert!(picture(&list, [148, 111], Effects::NONE).pixels.iter().all(|&pixel| pixel == 0x80_8080));
}

#[test]
fn text_does_not_wrap() {
    let mut list = DisplayList { wrap: true, ..blank() };
    list.push_text("HHHH", [100.0, 30.0], 16.0, Color::WHITE, Align::Left);
    assert!((100..105).contains(&plain(&list).extent()[0]));
}

#[test]
fn a_nested_list_is_drawn_with_its_background_and_wrap_and_is_clipped_to_its_box() {
    let mut inner = DisplayList { wrap: true, background: Color([0, 0, 64, 255]), ..DisplayList::new([80.0, 60.0]) };
    inner.push(Figure::Circle { at: [0.0, 30.0], radius: 20.0, filled: false }, Color::WHITE);
    let alone = picture(&inner, [40, 30], Effects::NONE);
    let canvas =
        plain(&with(Figure::Nested { list: inner.into(), at: [50.0, 20.0], size: [40.0, 30.0] }, Color::WHITE));
    for (x, y) in canvas.places() {
        let inside = (50..90).contains(&x) && (20..50).contains(&y);
        assert_eq!(canvas.at(x, y), if inside { alone.at(x - 50, y - 20) } else { 0 }, "at {x}, {y}");
    }
}

#[test]
fn an_overlay_has_its_own_size_no_background_no_glow_and_no_afterglow() {
    let game = DisplayList { background: Color([0, 0, 64, 255]), ..blank() };
    let mut panel = DisplayList::new([60.0, 45.0]);
    panel.push(line([0.0, 10.0], [60.0, 10.0]), Color::WHITE);
    panel.push_text("Hi", [2.0, 25.0], 8.0, Color::WHITE, Align::Left);
    let mut raster = Raster::new();
    let before = raster.render(&game, SIZE, Effects::ALL, 1).clone();
    let canvas = raster.overlay(&panel);
    assert_eq!([canvas.at(60, 20), canvas.at(60, 23)], [0xff_ffff, 0x40]);
    assert!(canvas.pixels.iter().all(|&pixel| pixel <= 0xff_ffff));
    assert_eq!(raster.render(&game, SIZE, Effects::ALL, 1), &before);
}
