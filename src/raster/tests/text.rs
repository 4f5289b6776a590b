use std::collections::HashMap;

use super::*;
use crate::model::display::{Align, text_width};
use crate::raster::font::{Font, SOURCE};

fn written(text: &str, at: Point, size: f32, align: Align) -> Canvas {
    let mut list = blank();
    list.push_text(text, at, size, Color::WHITE, align);
    plain(&list)
}

fn glyph(character: char, size: f32) -> Canvas {
    written(&character.to_string(), [20.0, 20.0], size, Align::Left)
}

#[test]
fn the_font_parses_and_a_bad_line_is_named() {
    assert_eq!(Font::parse(SOURCE).err(), None);
    assert_eq!(Font::parse(&SOURCE.replace("\r", "").replace('\n', "\r\n")).err(), None);
    for bad in ["A  0,0 1", "A  0,0 (1,1)", "AB  0,0", "Z  also z", "B  1,1"] {
        let error = Font::parse(&format!("B  0,0 1,1\n{bad}")).err();
        assert!(error.is_some_and(|error| error.starts_with("font.txt:2:")), "{bad}");
    }
}

#[test]
fn every_printable_character_is_distinct_and_keeps_to_its_cell() {
    for size in [10.0, 12.0, 40.0] {
        let mut seen = HashMap::from([(glyph(' ', size).pixels, ' '), (glyph('□', size).pixels, '□')]);
        for character in '!'..='~' {
            let canvas = glyph(character, size);
            let [left, top, right, bottom] = canvas.extent().map(|side| (side as f32 - 20.0) / size);
            assert!(left >= 0.0 && right <= 1.0 && top >= -0.21 && bottom <= 1.45, "{character} at {size}");
            assert_eq!(seen.insert(canvas.pixels, character), None, "{character} at {size}");
        }
    }
}

#[test]
fn capitals_are_as_high_as_the_size_and_small_letters_are_lower_or_descend() {
    for size in [10, 16, 40] {
        let [capital, small, tailed] = ['H', 'n', 'p'].map(|character| glyph(character, size as f32).extent());
        assert_eq!([capital[1], capital[3]], [20, 20 + size]);
        assert!(small[1] >= capital[1] + size / 5 && small[3] == capital[3]);
        assert!(tailed[1] == small[1] && tailed[3] >= capital[3] + size / 5);
    }
}

#[test]
fn small_text_has_sharp_stems_wherever_it_is_put() {
    for x in [20.0, 20.3, 20.5, 20.8] {
        let canvas = written("H", [x, 20.4], 11.0, Align::Left);
        let row: Vec<_> = (0..120).map(|x| canvas.green(x, 28)).filter(|&green| green > 48).collect();
        assert_eq!(row, [255, 255]);
    }
}

#[test]
fn strokes_are_heavier_in_larger_text() {
    let weight = |size: f32| glyph('|', size).ink() / size;
    assert!(weight(40.0) > 1.8 * weight(10.0));
}

#[test]
fn accents_fall_back_to_the_letter_and_other_strangers_to_a_box() {
    assert_eq!(glyph('é', 12.0), glyph('e', 12.0));
    assert_eq!(glyph('Ł', 12.0), glyph('L', 12.0));
    assert_eq!(glyph('漢', 12.0), glyph('□', 12.0));
    assert!(glyph('漢', 12.0).ink() > 20.0);
    assert_eq!(glyph('\t', 12.0).ink(), 0.0);
}

#[test]
fn each_line_is_aligned_by_itself_and_measures_as_the_model_says() {
    for (align, share) in [(Align::Left, 0.0), (Align::Center, 0.5), (Align::Right, 1.0)] {
        let mut list = blank();
        for (line, top) in [("née", 10.0), ("x", 44.0)] {
            list.push_text(line, [60.0 - share * text_width(line, 20.0), top], 20.0, Color::WHITE, Align::Left);
        }
        assert_eq!(written("née\nx", [60.0, 10.0], 20.0, align), plain(&list));
    }
}

#[test]
fn text_that_overhangs_the_view_is_cut_and_not_moved() {
    for size in [12.0, 36.0] {
        let (whole, cut) = (written("Bg", [20.0; 2], size, Align::Left), written("Bg", [-4.0; 2], size, Align::Left));
        assert!(cut.ink() > 0.0);
        assert!((0..60).all(|x| (0..60).all(|y| cut.green(x, y).abs_diff(whole.green(x + 24, y + 24)) <= 1)));
    }
}
