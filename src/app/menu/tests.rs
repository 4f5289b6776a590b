use super::{Choice, Menu, Move, Page, Switch};

fn choices(menu: &mut Menu, keys: &str) -> Vec<Choice> {
    keys.split(' ').filter_map(|key| menu.apply(Move::of(key, false).unwrap())).collect()
}

fn fresh(keys: &str) -> Vec<Choice> {
    choices(&mut Menu::new(vec![0, 2], false), keys)
}

#[test]
fn the_first_page_offers_resume_restart_the_other_games_and_quit() {
    assert_eq!(fresh("enter"), [Choice::Resume]);
    assert_eq!(fresh("down escape"), [Choice::Resume]);
    assert_eq!(fresh("down enter"), [Choice::Restart]);
    assert_eq!(fresh("down down down space"), [Choice::Play(2)]);
    assert_eq!(fresh("up enter"), [Choice::Quit]);
}

#[test]
fn a_gamepad_does_all_that_the_keyboard_does() {
    let chosen = fresh("pad_up pad_up pad_south pad_left pad_right pad_down pad_south pad_east pad_start");
    assert_eq!(chosen, [Choice::Volume(-1), Choice::Volume(1), Choice::Flip(Switch::Mute), Choice::Resume]);
}

#[test]
fn leaving_the_settings_returns_to_where_the_cursor_was() {
    let chosen = fresh("up up enter down down left escape down enter");
    assert_eq!(chosen, [Choice::Set(Switch::Glow, false), Choice::Quit]);
}

#[test]
fn a_careful_menu_asks_before_it_ends_the_game_and_starts_on_no() {
    for (row, choice) in [(1, Choice::Restart), (2, Choice::Play(1)), (4, Choice::Quit)] {
        let mut menu = Menu::new(vec![1], true);
        assert_eq!((menu.pick(row), menu.page()), (None, Page::Confirm(choice)));
        assert_eq!((choices(&mut menu, "enter"), menu.page()), (vec![], Page::Main));
        assert_eq!(choices(&mut menu, "enter down enter"), [choice]);
    }
    assert_eq!(choices(&mut Menu::new(vec![], true), "enter"), [Choice::Resume]);
}

#[test]
fn a_held_key_keeps_moving_but_chooses_nothing() {
    assert_eq!(Move::of("down", true), Some(Move::Down));
    assert_eq!((Move::of("enter", true), Move::of("escape", true)), (None, None));
}
