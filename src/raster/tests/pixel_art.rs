//! Lists that are drawn at their own size with no smoothing.

use std::collections::HashMap;

use super::*;
use crate::model::display::{Align, Stroke};
use crate::model::font::Typeface;
use crate::raster::{BARS, View, picture_size, pixel_art_divisor};

fn pixel_art(list: DisplayList) -> DisplayList {
    DisplayList { pixel_art: true, ..list }
}

/// What is drawn, as rows of `#` and `.` with a space between them.
pub fn rows(canvas: &Canvas) -> String {
    let [left, top, right, bottom] = canvas.extent();
    let row = |y| (left..right).map(|x| ['.', '?', '#'][usize::from(canvas.green(x, y)).div_ceil(254)]).collect();
    (top..bottom).map(row).collect::<Vec<String>>().join(" ")
}

fn drawn(figure: Figure) -> String {
    rows(&plain(&pixel_art(with(figure, Color::WHITE))))
}

fn written(text: &str, size: f32) -> Canvas {
    let mut list = pixel_art(blank());
    list.push_text(text, [20.3, 20.4], size, Color::WHITE, Align::Left);
    plain(&list)
}

#[test]
fn no_figure_is_smoothed_at_any_width_or_angle() {
    for (kind, line_width, angle) in (0..7).chain([11, 13]).flat_map(|kind| [(kind, 1.5, 0.0), (kind, 4.0, 0.4)]) {
        let mut list = pixel_art(blank());
        extremes::add(&mut list, kind, [40.3, 20.6, 21.0, 70.2, 100.7, 60.1], Color::WHITE);
        let canvas = plain(&styled(list, Style { line_width, angle, zoom: 1.0 }));
        assert!(canvas.ink() > 9.0 && canvas.pixels.iter().all(|pixel| [0, 0xff_ffff].contains(pixel)), "{kind}");
    }
}

#[test]
fn lines_and_outlines_are_one_pixel_wide_and_circles_have_one_shape_wherever_they_are() {
    assert_eq!(drawn(line([10.0, 10.0], [15.0, 12.0])), "##.... ..##.. ....##");
    assert_eq!(drawn(line([15.0, 12.0], [10.0, 10.0])), "##.... ..##.. ....##");
    assert_eq!(drawn(Figure::Rect { at: [9.2, 9.0], size: [4.0, 3.0], filled: false }), "#### #..# ####");
    assert_eq!(drawn(solid_box([9.6, 9.6], [0.3; 2])), "#");
    for at in [[20.0, 20.0], [20.5, 20.3], [20.8, 20.5]] {
        assert_eq!(drawn(Figure::Circle { at, radius: 2.0, filled: true }), ".##. #### #### .##.");
        assert_eq!(drawn(Figure::Circle { at, radius: 2.5, filled: false }), ".###. #...# #...# #...# .###.");
        assert_eq!(drawn(Figure::Circle { at, radius: 0.2, filled: true }), "#");
    }
}

#[test]
fn it_is_shown_at_the_largest_whole_multiple_under_a_sharp_overlay() {
    let mut list = pixel_art(blank());
    list.push_path([[3.0, 4.0], [110.0, 30.0], [50.0, 88.0]], Stroke::Filled, Color::WHITE);
    let (small, mut raster) = (plain(&list), Raster::new());
    for (window, multiple) in [([130, 100], 1), ([384, 288], 3), ([700, 365], 4)] {
        let mut overlay = DisplayList::new(window.map(|side| side as f32));
        overlay.push(line([0.0, 0.0], overlay.size), Color::WHITE);
        raster.render(&list, window, Effects::NONE, 1);
        assert!(raster.overlay(&overlay).pixels.iter().any(|pixel| (0x40_0000..0xc0_0000).contains(pixel)));

        let (canvas, view) = (raster.render(&list, window, Effects::NONE, 1), View::of(&list, window));
        assert_eq!(view.scale, multiple as f32);
        for (x, y) in canvas.places() {
            let [across, down] = view.to_game([x as f32 + 0.5, y as f32 + 0.5]);
            let inside = (0.0..120.0).contains(&across) && (0.0..90.0).contains(&down);
            assert_eq!(canvas.at(x, y), if inside { small.at(across as u32, down as u32) } else { BARS });
        }
        assert_eq!(picture_size(&list, window), SIZE.map(|side| side * multiple));
    }
    assert_near(picture(&list, [60, 45], Effects::NONE).ink(), small.ink() / 4.0, 0.05);
    assert_eq!(picture_size(&list, [60, 45]), SIZE);
}

#[test]
fn a_large_window_draws_it_at_its_own_size_and_in_the_same_place_as_under_an_overlay() {
    let (list, window) = (pixel_art(blank()), [1921, 1130]);
    let divisors =
        [(false, 1), (true, 1), (true, 5)].map(|(overlaid, chosen)| pixel_art_divisor(&list, window, overlaid, chosen));
    assert_eq!(divisors, [12, 1, 4]);
    for divisor in divisors {
        let View { scale, origin } = View::of(&list, window.map(|side| side / divisor));
        assert_eq!(
            View { scale: scale * divisor as f32, origin: origin.map(|at| at * divisor as f32) },
            View::of(&list, window)
        );
    }
    assert_eq!(pixel_art_divisor(&blank(), window, false, 2), 2);
}

#[test]
fn text_is_in_the_pixel_font_at_a_whole_multiple_of_its_size() {
    assert_eq!([1.0, 12.0, 13.0, 16.0].map(|size| Typeface::new(None, size, true).size), [7.0, 7.0, 14.0, 14.0]);
    assert_eq!(rows(&written("L", 7.0)), "#.... #.... #.... #.... #.... #.... #####");
    assert_eq!(written("LL\nL", 7.0).extent(), [20, 20, 31, 39]);
    assert_eq!(written("L", 14.0).ink(), 44.0);
}

#[test]
fn the_letters_of_each_alphabet_differ_in_the_pixel_font() {
    let ascii: String = ('!'..='~').filter(|character| !character.is_ascii_uppercase()).collect();
    for alphabet in text::ALPHABETS.into_iter().chain([&*ascii]) {
        let capitals: String = alphabet.chars().filter(|&letter| letter.is_alphabetic() && letter != 'ð').collect();
        let mut seen = HashMap::from([(written("□", 7.0).pixels, '□')]);
        for letter in alphabet.chars().chain(capitals.to_uppercase().chars()) {
            assert_eq!(seen.insert(written(&letter.to_string(), 7.0).pixels, letter), None, "{letter}");
        }
    }
}
