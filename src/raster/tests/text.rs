use std::collections::HashMap;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::*;
use crate::model::display::{Align, TextFlow, text_width};
use crate::model::font::{FileFont, Typeface, missing_characters};

/// A font made for the tests. Its capitals are 700 units high. `H` is 700 wide with two overlapping contours, `O` is a
/// round ring as wide, and `I` is a bar 140 wide. Each advances 140 units past its width, and `I` after `I` is 70 nearer.
const FONT: &[u8] = include_bytes!("../../../tests/samples/fonts/blocks.ttf");

pub fn sample_font() -> Arc<FileFont> {
    FileFont::decode(FONT).unwrap().into()
}

fn in_font(font: Arc<FileFont>, text: &str, at: Point, size: f32, align: Align) -> Canvas {
    let mut list = blank();
    let text = list.add_text(text);
    list.push(Figure::Text { text, at, size, flow: TextFlow::whole(align), font: Some(font) }, Color::WHITE);
    plain(&list)
}

fn width_in(font: &FileFont, text: &str) -> f32 {
    Typeface::new(Some(font), 1.0, false).measure(text, f32::INFINITY)[0] as f32
}

fn written(text: &str, at: Point, size: f32, align: Align) -> Canvas {
    let mut list = blank();
    list.push_text(text, at, size, Color::WHITE, align);
    plain(&list)
}

fn glyph(character: char, size: f32) -> Canvas {
    written(&character.to_string(), [20.0, 20.0], size, Align::Left)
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

pub const ALPHABETS: [&str; 4] = [
    "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿāăąćčďđēėęěğģīįķĺļľłńņňőœŕřśşšţťūůűųźżžșț",
    "ăâêôơưđạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịĩọỏốồổỗộớờởỡợụủũứừửữựỳỵỷỹ",
    "αβγδεζηθικλμνξοπρστυφχψωάέήίόύώϊϋ",
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђјљњћџѓќѕәғқңөұү",
];

#[test]
fn each_letter_of_an_alphabet_differs_from_the_rest_and_is_the_same_composed_or_decomposed() {
    for alphabet in ALPHABETS {
        // Icelandic and Croatian share the shape of one capital.
        let letters = format!("{alphabet}{}", alphabet.replace('ð', "").to_uppercase());
        assert_eq!(missing_characters(&letters, None), []);
        let mut seen = HashMap::from([(glyph('□', 16.0).pixels, '□')]);
        for letter in letters.chars() {
            let (canvas, parts) = (glyph(letter, 16.0), letter.nfd().collect::<String>());
            assert_eq!(written(&parts, [20.0; 2], 16.0, Align::Left), canvas, "{letter}");
            assert_eq!(text_width(&parts, 10.0), 9.0);
            assert!(parts.len() == letter.len_utf8() || glyph(parts.chars().next().unwrap(), 16.0) != canvas);
            assert_eq!(seen.insert(canvas.pixels, letter), None, "{letter}");
        }
    }
}

#[test]
fn an_accent_that_has_no_composed_form_stands_over_its_letter() {
    let [plain, stressed] = ["я", "я\u{301}"].map(|text| written(text, [20.0; 2], 16.0, Align::Left).extent());
    assert!(stressed[1] < plain[1] && stressed[2] == plain[2]);
}

#[test]
fn a_character_that_the_font_lacks_is_a_box_and_is_reported() {
    assert_eq!(glyph('漢', 12.0), glyph('□', 12.0));
    assert!(glyph('漢', 12.0).ink() > 20.0);
    assert_eq!(glyph('\t', 12.0).ink(), 0.0);
    assert_eq!(missing_characters("Счёт\t得点\n한 e\u{301}", None), ['得', '点', '한']);
}

#[test]
fn a_font_file_is_drawn_with_capitals_as_high_as_the_size_and_measures_as_it_draws() {
    let otf = FileFont::decode(include_bytes!("../../../tests/samples/fonts/blocks.otf")).unwrap();
    for (font, size) in [(sample_font(), 10), (sample_font(), 40), (otf.into(), 20)] {
        let drawn = |text| in_font(font.clone(), text, [20.0; 2], size as f32, Align::Left);
        assert_eq!(drawn("H").extent(), [20, 20, 20 + size, 20 + size]);
        // Two stems and a bar that overlaps them.
        assert_near(drawn("H").ink(), (size * size) as f32 * 0.52, 0.01);
        assert_eq!(drawn("O").green(20 + size / 2, 20 + size / 2), 0);
        assert_eq!(drawn("HI").extent()[2], 20 + size * 14 / 10);
    }
    assert_near(width_in(&sample_font(), "HI\nI"), 1.6, 1e-6);
    assert_near(width_in(&sample_font(), "II"), 0.7, 1e-6);
    assert_eq!(in_font(sample_font(), "HI", [60.0, 9.0], 20.0, Align::Right).extent()[0], 60 - 32);
}

#[test]
fn a_letter_that_a_font_file_lacks_comes_from_the_built_in_font() {
    assert_eq!(in_font(sample_font(), "ж", [20.0; 2], 40.0, Align::Left), glyph('ж', 40.0));
    assert_eq!(missing_characters("Hж漢", Some(&sample_font())), ['漢']);
}

#[test]
fn a_damaged_font_is_refused_or_drawn_and_never_panics() {
    assert_eq!(FileFont::decode(&FONT[..200]).unwrap_err(), "this font is damaged or cut short");
    assert!(FileFont::decode(b"wOF2....").unwrap_err().contains("WOFF"));
    assert!(FileFont::decode(b"").unwrap_err().contains("save it as TTF or OTF"));
    for at in 0..FONT.len() {
        let mut spoilt = FONT.to_vec();
        spoilt[at] ^= 0xff;
        for font in [&spoilt, &FONT[..at]].into_iter().filter_map(|bytes| FileFont::decode(bytes).ok()) {
            assert_eq!(in_font(font.into(), "HOII", [9.0; 2], 12.0, Align::Center).pixels.len(), 120 * 90);
        }
    }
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
