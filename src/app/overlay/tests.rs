use std::time::{Duration, Instant};

use super::words::{clip, wrap};
use super::*;
use crate::model::display::{Align, DisplayList, Figure, text_width};
use crate::model::error::{ErrorLog, ScriptError};

const WINDOWS: [[u32; 2]; 4] = [[1024, 768], [1920, 1080], [333, 901], [1, 1]];

fn drawn(window: [u32; 2], draw: impl FnOnce(&mut Overlay)) -> DisplayList {
    let mut overlay = Overlay::new(window);
    draw(&mut overlay);
    overlay.finish()
}

/// Every text in `list`, each checked to lie inside it.
pub fn texts(list: &DisplayList) -> Vec<&str> {
    let inside = |item: &crate::model::display::Item| {
        let Figure::Text { text, at, size, flow: crate::model::display::TextFlow { align, .. }, .. } = &item.figure
        else {
            return None;
        };
        let (text, share) =
            (list.text_of(text), [Align::Left, Align::Center, Align::Right].iter().position(|a| a == align)?);
        let width = text_width(text, *size);
        let left = at[0] - width * share as f32 / 2.0;
        assert!(left >= 0.0 && left + width <= list.size[0] && (0.0..list.size[1] - size).contains(&at[1]), "{text}");
        Some(text)
    };
    list.items.iter().filter_map(inside).collect()
}

fn mistake() -> ScriptError {
    ScriptError {
        line: Some(12),
        source: Some("self.speed = self.sped + 1".into()),
        context: Some("in tick of comet #7".into()),
        hint: Some("check the spelling".into()),
        trace: vec!["mod/comet.lua:12: in tick".into()],
        ..ScriptError::in_file("mod/comet.lua", "attempt to add nil\nand 1")
    }
}

fn panel(window: [u32; 2], error: &ScriptError, times: usize) -> DisplayList {
    let (mut panel, mut log) = (ErrorPanel::default(), ErrorLog::default());
    (0..times).for_each(|_| log.push(error.clone()));
    panel.add(error.clone());
    drawn(window, |overlay| {
        panel.draw(overlay, &log, "recorded in a.rec", [&[("Enter", "play on")], &[("F10", "make a test")]])
    })
}

#[test]
fn text_wraps_at_spaces_and_a_long_word_is_split() {
    assert_eq!(wrap("one two three four", 9), ["one two", "three", "four"]);
    assert_eq!(wrap("  hint: look again now", 12), ["  hint: look", "    again", "    now"]);
    assert_eq!(wrap("ééééééééééé\n\n\u{1b}", 8), ["éééééééé", "ééé", "", "\\u{1b}"]);
    assert_eq!([clip("a\nb", 3), clip("abcdef", 5)], ["a b", "abc.."]);
}

#[test]
fn the_error_panel_has_the_words_of_the_terminal_and_the_count() {
    let list = panel([1024, 768], &mistake(), 3);
    let shown = texts(&list).join("\n");
    assert!(shown.contains(&mistake().to_string()), "{shown}");
    assert!(shown.contains("3 times") && shown.contains("a.rec"), "{shown}");
}

#[test]
fn a_huge_error_fits_every_window_and_keeps_its_hint() {
    let long = "word ".repeat(5000);
    let error = ScriptError { message: long.clone(), source: Some(long), trace: vec!["call".into(); 99], ..mistake() };
    for window in WINDOWS {
        assert!(texts(&panel(window, &error, 1)).contains(&"  hint: check the spelling"));
    }
}

#[test]
fn notices_replace_their_own_topic_and_go_away() {
    let (mut notices, start) = (Notices::default(), Instant::now());
    notices.replace("count", "1", Tone::Bad);
    notices.add("hello", Tone::Plain);
    notices.replace("count", "2", Tone::Bad);
    for (seconds, expected) in [(0, &["hello", "2"][..]), (5, &["2"]), (9, &[])] {
        let list = drawn([1024, 768], |overlay| notices.draw(overlay, start + Duration::from_secs(seconds)));
        assert_eq!(texts(&list), expected);
    }
}

#[test]
fn a_pinned_notice_stays_until_it_is_withdrawn() {
    let (mut notices, start) = (Notices::default(), Instant::now());
    notices.pin("broken", "still broken", Tone::Caution);
    for seconds in [0, 3600] {
        let list = drawn([1024, 768], |overlay| notices.draw(overlay, start + Duration::from_secs(seconds)));
        assert_eq!(texts(&list), ["still broken"]);
    }
    notices.withdraw("broken");
    assert!(drawn([1024, 768], |overlay| notices.draw(overlay, start)).items.is_empty());
}
