//! Text in font files of other scripts, and text that wraps.

use super::*;
use crate::model::display::{Align, TextFlow};
use crate::model::font::{FileFont, Typeface};

/// Its capitals are 500 high, and every letter is a bar that advances 500. In fifths of a capital, shin is 5 high and
/// lamed 1; the digits 1 and 2 are 2 and 3; beh is 1 alone, and 5, 4 and 3 at the start, middle and end of a word. GPOS
/// moves `o` 100 towards `T` and puts a dot over shin. `fi` is one glyph that advances 700.
const SCRIPTS: &[u8] = include_bytes!("../../../tests/samples/fonts/scripts.ttf");
/// Its `H` is a bar 500 high. That is 20 wide at the default weight of 100 and 200 at 400, and advances 100 more.
const VARIABLE: &[u8] = include_bytes!("../../../tests/samples/fonts/variable.ttf");
/// Its `H` and `O` are 3 x 5 pixels.
const PIXELS: &[u8] = include_bytes!("../../../tests/samples/fonts/pixels.ttf");

fn set(font: Option<&[u8]>, text: &str, size: f32, flow: TextFlow, pixel_art: bool) -> Canvas {
    let mut list = DisplayList { pixel_art, ..blank() };
    let (text, font) = (list.add_text(text), font.map(|bytes| FileFont::decode(bytes).unwrap().into()));
    list.push(Figure::Text { text, at: [10.0; 2], size, flow, font }, Color::WHITE);
    plain(&list)
}

const WHOLE: TextFlow = TextFlow { align: Align::Left, width: f32::INFINITY, shown: u32::MAX };

/// The height of each bar of the first line, from the left, in fifths of a capital.
fn bars(text: &str, flow: TextFlow) -> Vec<usize> {
    let canvas = set(Some(SCRIPTS), text, 10.0, flow, false);
    let mut heights: Vec<_> = (0..120).map(|x| (10..20).filter(|&y| canvas.green(x, y) > 128).count() / 2).collect();
    heights.dedup();
    heights.into_iter().filter(|&height| height > 0).collect()
}

fn width(font: &[u8], text: &str) -> f32 {
    Typeface::new(Some(&FileFont::decode(font).unwrap()), 1.0, false).measure(text, f32::INFINITY)[0] as f32
}

#[test]
fn hebrew_runs_from_right_to_left_and_the_numbers_and_latin_in_it_do_not() {
    assert_eq!(bars("שלל", WHOLE), [1, 1, 5]);
    assert_eq!(bars("של 12", WHOLE), [2, 3, 1, 5]);
    assert_eq!(bars("o של i", WHOLE), [3, 1, 5, 4]);
    assert_eq!(bars("של 12", TextFlow { width: 3.0, ..WHOLE }), [1, 5]);
    assert_eq!(bars("שלל", TextFlow { shown: 1, ..WHOLE }), [5]);
}

#[test]
fn arabic_letters_join_unless_something_parts_them() {
    assert_eq!(bars("ببب", WHOLE), [3, 4, 5]);
    assert_eq!(bars("ب\u{200c}بب", WHOLE), [3, 5, 1]);
}

#[test]
fn pairs_are_kerned_ligatures_formed_and_accents_placed_by_the_fonts_tables() {
    assert_eq!(["To", "oT", "fi", "T\u{200b}\u{feff}H"].map(|text| width(SCRIPTS, text)), [1.8, 2.0, 1.4, 2.0]);
    let dotted = set(Some(SCRIPTS), "ש\u{5c1}", 10.0, WHOLE, false);
    assert_eq!([dotted.green(16, 7), dotted.green(11, 7)], [255, 0]);
}

#[test]
fn a_variable_font_that_is_thin_by_default_is_drawn_and_measured_at_the_regular_weight() {
    assert_near(set(Some(VARIABLE), "H", 20.0, WHOLE, false).ink(), 8.0 * 20.0, 0.02);
    assert_near(width(VARIABLE, "H"), 0.6, 0.01);
}

#[test]
fn a_pixel_font_keeps_its_own_pixels_in_pixel_art() {
    let font = FileFont::decode(PIXELS).unwrap();
    assert_eq!([3.0, 8.0, 10.0, 16.0].map(|size| Typeface::new(Some(&font), size, true).size), [5.0, 5.0, 10.0, 15.0]);
    assert_eq!(pixel_art::rows(&set(Some(PIXELS), "HO", 5.0, WHOLE, true)), "#.#..#. #.#.#.# ###.#.# #.#.#.# #.#..#.");
    assert_eq!(text::sample_font().capital_pixels(), None);
}

#[test]
fn text_wraps_where_unicode_allows_and_a_word_too_long_is_cut() {
    for (text, cells, wanted) in [
        ("one two  three", 7, "one two\nthree"),
        ("well-known", 8, "well-\nknown"),
        ("a 10\u{a0}km", 5, "a\n10 km"),
        ("so (it) !", 7, "so\n(it) !"),
        ("co\u{ad}op\u{ad}erate", 6, "coop-\nerate"),
        ("ab\u{200b}cde", 4, "ab\ncde"),
        ("漢字漢。字", 3, "漢字\n漢。字"),
        ("abcdefg h", 3, "abc\ndef\ng h"),
        ("  ab cd\r\ne", 4, "  ab\ncd\ne"),
        ("я\u{301}b c", 0, "я\u{301}\nb\nc"),
    ] {
        let flow = TextFlow { width: cells as f32 * 0.9, ..WHOLE };
        assert!(set(None, text, 10.0, flow, false) == set(None, wanted, 10.0, WHOLE, false), "{text:?}");
    }
}

#[test]
fn a_typewriter_shows_the_first_characters_where_they_will_stay() {
    for (shown, wanted) in [(0, ""), (3, "né"), (4, "né\nt"), (8, "né\ntwo\nx"), (99, "né\ntwo\nxy")] {
        let flow = TextFlow { width: 4.0, shown, ..WHOLE };
        assert!(set(None, "ne\u{301} two\nxy", 10.0, flow, false) == set(None, wanted, 10.0, WHOLE, false), "{shown}");
    }
}

#[test]
fn a_font_with_damaged_tables_never_panics() {
    for (font, at) in [SCRIPTS, VARIABLE].into_iter().flat_map(|font| (0..font.len()).map(move |at| (font, at))) {
        let mut spoilt = font.to_vec();
        spoilt[at] ^= 0xff;
        if let Ok(font) = FileFont::decode(&spoilt) {
            let [width, height] = Typeface::new(Some(&font), 1.0, false).measure("HTo fi ש\u{5c1} ببب", 5.0);
            assert!(width.is_finite() && height >= 1.0);
        }
    }
}
