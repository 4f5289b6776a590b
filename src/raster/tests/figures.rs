use std::f32::consts::PI;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::model::display::Stroke;

fn path(points: &[Point], stroke: Stroke, color: Color) -> Canvas {
    let mut list = blank();
    list.push_path(points.iter().copied(), stroke, color);
    plain(&list)
}

fn distance([x, y]: Point, from: Point, to: Point) -> f32 {
    let (wide, high) = (to[0] - from[0], to[1] - from[1]);
    let share = (((x - from[0]) * wide + (y - from[1]) * high) / (wide * wide + high * high)).clamp(0.0, 1.0);
    (x - from[0] - share * wide).hypot(y - from[1] - share * high)
}

#[test]
fn an_outline_covers_each_pixel_by_its_distance_at_any_scale_and_across_any_edge() {
    let mut random = Pcg32::seed_from_u64(1);
    let mut raster = Raster::new();
    for case in 0..240 {
        let scale = [0.5, 1.0, 1.4, 3.0, 5.9, 8.0][case % 6];
        let spread = [6.0, 30.0, 200.0, 20.0][case / 6 % 4];
        let middle = [random.random_range(0.0..120.0), random.random_range(0.0..90.0)];
        let points: [Point; 3] = [(); 3].map(|()| middle.map(|at: f32| at + random.random_range(-spread..spread)));
        let mut list = DisplayList::new([120.0 / scale, 90.0 / scale]);
        list.push_path(points.map(|point| point.map(|at| at / scale)), Stroke::Open, Color::WHITE);
        let canvas = raster.render(&list, SIZE, Effects::NONE, 1);

        let reach = (1.5 * scale).max(1.0) / 2.0 + 0.5;
        for (x, y) in canvas.places() {
            let at = [x as f32 + 0.5, y as f32 + 0.5];
            let away = distance(at, points[0], points[1]).min(distance(at, points[1], points[2]));
            let error = (f32::from(canvas.green(x, y)) / 255.0 - (reach - away).clamp(0.0, 1.0)).abs();
            // The octagonal ends are up to a twelfth of the reach from round.
            assert!(error < 0.05 + reach / 12.0, "case {case} is out by {error} at {x}, {y}");
        }
    }
}

#[test]
fn a_line_is_a_pixel_and_a_half_wide_grows_with_the_scale_and_is_never_under_a_pixel() {
    let list = with(line([-9.0, 40.3], [200.0, 40.3]), Color::WHITE);
    for (size, width) in [([120, 90], 1.5), ([240, 180], 3.0), ([40, 30], 1.0)] {
        assert_near(picture(&list, size, Effects::NONE).ink() / size[0] as f32, width, 0.02);
    }
}

#[test]
fn the_joints_and_crossings_of_a_translucent_outline_are_no_brighter_than_its_lines() {
    for side in [8.0, 70.0] {
        let bow = [[10.5, 10.5], [10.5 + side, 10.5 + side], [10.5 + side, 10.5], [10.5, 10.5 + side]];
        let canvas = path(&bow, Stroke::Closed, HALF_WHITE);
        let brightest = canvas.places().map(|(x, y)| canvas.green(x, y)).max();
        assert!(matches!(brightest, Some(126..=129)), "{brightest:?}");
    }
}

#[test]
fn only_a_closed_path_returns_to_its_start() {
    let corner = [[10.5, 10.5], [50.5, 10.5], [50.5, 50.5]];
    assert_eq!(path(&corner, Stroke::Open, Color::WHITE).green(30, 30), 0);
    assert_eq!(path(&corner, Stroke::Closed, Color::WHITE).green(30, 30), 255);
}

#[test]
fn a_line_of_no_length_is_a_dot() {
    assert_eq!(plain(&with(line([5.5, 5.5], [5.5, 5.5]), Color::WHITE)).green(5, 5), 255);
    assert_eq!(path(&[[5.5, 5.5]], Stroke::Open, Color::WHITE).green(5, 5), 255);
}

#[test]
fn a_line_to_a_very_far_place_keeps_its_direction() {
    let canvas = plain(&with(line([1e30, 1e30], [10.5, 10.5]), Color::WHITE));
    assert_eq!([canvas.green(80, 80), canvas.green(80, 70), canvas.green(5, 5)], [255, 0, 0]);
}

#[test]
fn a_dark_line_shows_on_a_light_background() {
    let list = DisplayList { background: Color::WHITE, ..with(line([0.0, 20.5], [99.0, 20.5]), Color::BLACK) };
    let canvas = picture(&list, SIZE, Effects::ALL);
    assert_eq!([canvas.at(50, 20), canvas.at(50, 24)], [0, 0xff_ffff]);
}

#[test]
fn discs_and_rings_have_their_true_areas() {
    let circle = |radius, filled| plain(&with(Figure::Circle { at: [60.3, 45.6], radius, filled }, Color::WHITE));
    for radius in [2.5, 11.0, 40.0] {
        assert_near(circle(radius, true).ink(), PI * radius * radius, 0.03);
        assert_near(circle(radius, false).ink(), 2.0 * PI * radius * 1.5, 0.03);
        assert_eq!([circle(radius, true).green(60, 45), circle(radius, false).green(60, 45)], [255, 0]);
    }
    assert_eq!(circle(0.0, true).ink(), 0.0);
    assert_eq!(circle(1e9, true).ink(), 120.0 * 90.0);
}

#[test]
fn a_box_may_be_given_from_any_corner() {
    for filled in [true, false] {
        let boxed = |at, size| plain(&with(Figure::Rect { at, size, filled }, Color::WHITE));
        assert_eq!(boxed([10.0, 20.0], [30.0, 40.0]), boxed([40.0, 60.0], [-30.0, -40.0]));
        assert_eq!(boxed([10.0, 20.0], [30.0, 40.0]).green(25, 40), if filled { 255 } else { 0 });
    }
}

#[test]
fn tiles_meet_without_a_seam_or_an_overlap_at_an_odd_scale() {
    let mut list = blank();
    for tile in 0..108 {
        list.push(solid_box([(tile % 12 * 10) as f32, (tile / 12 * 10) as f32], [10.0; 2]), HALF_WHITE);
    }
    let canvas = picture(&list, [148, 111], Effects::NONE);
    assert!(canvas.pixels.iter().all(|&pixel| pixel == 0x80_8080));
}

#[test]
fn a_speck_keeps_its_brightness_as_it_moves() {
    for x in [10.0, 10.3, 10.5, 10.9] {
        assert_near(plain(&with(solid_box([x, 9.7], [1.5; 2]), Color::WHITE)).ink(), 2.25, 0.03);
    }
}

#[test]
fn a_polygon_has_its_true_area_whichever_way_it_runs_and_where_it_is_clipped() {
    let [a, b, c] = [[10.2, 10.7], [90.2, 30.7], [30.2, 80.7]];
    assert_near(path(&[a, b, c], Stroke::Filled, Color::WHITE).ink(), 2600.0, 0.002);
    assert_near(path(&[c, b, a], Stroke::Filled, Color::WHITE).ink(), 2600.0, 0.002);
    let half = [[-1200.0, -900.0], [1200.0, 900.0], [-1e6, 1e6]];
    assert_near(path(&half, Stroke::Filled, Color::WHITE).ink(), 5400.0, 0.002);
}

#[test]
fn a_polygon_is_filled_by_the_even_odd_rule() {
    let star = [0.0, 1.0, 2.0, 3.0, 4.0].map(|tip: f32| (tip * 0.8 * PI).sin_cos());
    let canvas = path(&star.map(|(x, y)| [60.0 + 40.0 * x, 45.0 - 40.0 * y]), Stroke::Filled, Color::WHITE);
    assert_eq!([canvas.green(60, 45), canvas.green(60, 22)], [0, 255]);
}

#[test]
fn a_line_is_as_wide_as_its_style_says_and_a_very_wide_one_does_not_glow() {
    let wide = |figure, line_width| styled(with(figure, HALF_WHITE), Style { line_width, ..Style::PLAIN });
    for width in [3.0, 8.0, 12.0, 30.0] {
        assert_near(plain(&wide(line([-99.0, 40.3], [200.0, 40.3]), width)).ink(), 60.0 * width, 0.02);
        let round_ended = 50.0 * width + PI * width * width / 4.0;
        assert_near(plain(&wide(line([40.0, 30.0], [80.0, 60.0]), width)).ink(), round_ended / 2.0, 0.03);
        let ring = Figure::Circle { at: [60.0, 45.0], radius: 25.0, filled: false };
        assert_near(plain(&wide(ring, width)).ink(), PI * 25.0 * width, 0.02);
    }
    let bar = wide(line([0.0, 45.0], [120.0, 45.0]), 40.0);
    assert_eq!(picture(&bar, SIZE, Effects::ALL), plain(&bar));
}
