use std::time::Duration;

use super::*;

const FAILS_ON_ZAP: &str =
    r#"return { resident = true, tick = function() if input.pressed("zap") then error("oops") end end }"#;
const CTRL: Modifiers = Modifiers { ctrl: true, alt: false, logo: false };

fn with(modifiers: Modifiers, name: &'static str, text: &str) -> KeyPress {
    KeyPress { name, text: text.into(), repeat: false, modifiers }
}

fn is_awake(shell: &TestShell) -> bool {
    shell.last(|command| if let Platform(Window(WindowCommand::KeepAwake(on))) = command { Some(*on) } else { None })
        == Some(true)
}

#[test]
fn the_game_stops_for_the_menu_and_for_a_loss_of_focus_and_gets_no_key_from_the_menu() {
    let mut shell = TestShell::playing(&[]);
    shell.wait(10);
    shell.tap("escape left z");
    assert!(shell.age() == 10 && shell.shows("PAUSED"));
    shell.tap("space");
    shell.send(ShellEvent::Focus(false));
    shell.wait(30);
    shell.send(ShellEvent::Focus(true));
    shell.tap("z");
    assert_eq!((shell.age(), shell.printed()), (12, vec!["zap"]));
}

#[test]
fn the_tools_freeze_step_slow_and_restart() {
    let mut shell = TestShell::playing(&[]);
    shell.wait(5);
    shell.tap("f2 f3 f3");
    shell.wait(20);
    assert!(shell.age() == 7 && shell.shows("FROZEN AT CYCLE 7"));
    shell.tap("f4 f2");
    shell.wait(40);
    assert_eq!(shell.age(), 18);
    shell.tap("f4 f5");
    shell.wait(4);
    assert!(shell.age() <= 5);
}

#[test]
fn an_error_stops_the_game_and_a_rewind_waits_for_the_fix_and_then_tries_it_on_the_same_press() {
    let mut shell = TestShell::playing(&[("bug.lua", FAILS_ON_ZAP)]);
    shell.wait(400);
    shell.tap("z space");
    assert!(shell.age() == 401 && shell.shows("oops"));
    shell.tap("f6");
    shell.wait(30);
    assert!(shell.age() == 101 && shell.shows("REWOUND 5.0 s") && !shell.shows("oops"));
    shell.send(ShellEvent::FilesChanged(sources(&[("bug.lua", &FAILS_ON_ZAP.replace("error", "print"))])));
    shell.wait(300);
    assert_eq!(shell.printed().iter().filter(|line| **line == "oops").count(), 1);
    assert!(shell.shows("you have the controls"));
}

#[test]
fn an_error_that_comes_behind_the_menu_shows_when_it_closes_and_a_frozen_game_stays_frozen() {
    let mut shell = TestShell::playing(&[]);
    shell.wait(3);
    shell.tap("f2 escape");
    shell.send(ShellEvent::FilesChanged(sources(&[("bug.lua", "return {")])));
    shell.wait(1);
    assert!(!shell.shows("SCRIPT ERROR"));
    shell.tap("escape");
    assert!(shell.shows("SCRIPT ERROR"));
    shell.tap("enter");
    assert!(shell.shows("FROZEN AT CYCLE 3"));
}

#[test]
fn a_game_key_takes_over_from_a_playback_and_another_key_does_not() {
    let mut shell = TestShell::playing(&[]);
    shell.wait(400);
    shell.tap("f6 left_alt");
    assert!(shell.shows("PLAYING BACK"));
    shell.tap("space");
    assert!(!shell.shows("PLAYING BACK") && shell.printed() == ["fire"]);
}

#[test]
fn a_chord_goes_by_its_letter_and_is_off_while_the_game_binds_one_of_its_keys() {
    let mut shell = TestShell::playing(&[]);
    shell.wait(400);
    shell.tap_key(with(CTRL, "z", "z"));
    assert!(!shell.shows("PLAYING BACK") && shell.printed() == ["zap"]);
    shell.tap_key(with(CTRL, "w", "z"));
    assert!(shell.shows("PLAYING BACK"), "Z on a French keyboard");
    shell.tap_key(with(CTRL, "p", "з"));
    assert!(shell.shows("FROZEN"), "P on a Russian one");

    let fires_with_ctrl = GAME.replace(r#""space""#, r#""ctrl""#);
    for (chord_key, modifiers) in
        [(ChordKey::Ctrl, CTRL), (ChordKey::Cmd, Modifiers { logo: true, ..Modifiers::default() })]
    {
        let mut shell = TestShell::new(AppSetup { chord_key, ..AppSetup::default() });
        shell.load(GameChoice::default(), sources(&[("game.lua", &fires_with_ctrl)]));
        shell.tap_key(with(modifiers, "p", "p"));
        assert_eq!((shell.shows("FROZEN"), shell.printed()), (chord_key == ChordKey::Cmd, vec![]));
    }
}

#[test]
fn the_other_ctrl_still_makes_chords_when_one_of_them_fires() {
    let mut shell = TestShell::playing(&[("game.lua", &GAME.replace(r#""space""#, r#""left_ctrl""#))]);
    for (ctrl, freezes) in [("left_ctrl", false), ("right_ctrl", true)] {
        shell.send(ShellEvent::KeyDown(KeyPress::button(ctrl)));
        shell.tap_key(with(CTRL, "p", "p"));
        shell.send(ShellEvent::KeyUp(ctrl));
        assert_eq!(shell.shows("FROZEN"), freezes);
    }
}

#[test]
fn a_shortcut_types_nothing_and_alt_gr_still_types() {
    let mut shell = TestShell::playing(&[]);
    let alt_gr_on_windows = Modifiers { alt: true, ..CTRL };
    shell.tap_key(with(CTRL, "s", "s"));
    shell.tap_key(with(alt_gr_on_windows, "s", "s"));
    shell.tap_key(with(alt_gr_on_windows, "l", "ł"));
    shell.tap_key(with(Modifiers::default(), "q", "@"));
    assert_eq!(shell.printed(), ["typed ł", "typed @"]);
}

#[test]
fn a_game_can_switch_off_the_tools_that_alter_play() {
    let mut shell = TestShell::playing(&[("game.lua", &GAME.replace("start =", "tool_keys = false, start ="))]);
    shell.tap("f2 f5 f6");
    shell.tap_key(with(CTRL, "r", "r"));
    assert!(shell.age() == 4 && shell.shows("switches off"));
}

#[test]
fn a_click_goes_to_the_game_unless_the_inspector_is_open_and_a_spun_wheel_delays_no_key_for_long() {
    let mut shell = TestShell::playing(&[]);
    shell.click([500.0, 400.0]);
    shell.tap("f1");
    shell.click([500.0, 400.0]);
    (0..100).for_each(|_| shell.send(ShellEvent::KeyDown(KeyPress::button("wheel_up"))));
    shell.tap("z");
    shell.wait(2);
    assert_eq!(shell.printed(), ["fire", "turn", "turn", "zap", "turn"]);
}

#[test]
fn the_pointer_is_in_whole_pixels_of_the_view_and_a_game_can_hide_the_cursor_over_it() {
    let aim = r#"return { resident = true, tick = function()
      input.cursor(false)
      local at = input.pointer()
      print(at and ("%d,%d"):format(at.x, at.y) or "nowhere")
    end }"#;
    let mut shell = TestShell::playing(&[("aim.lua", aim)]);
    shell.send(ShellEvent::Resized([2000, 900]));
    let shown = |shell: &TestShell| {
        shell.last(|it| if let Platform(Window(WindowCommand::ShowCursor(on))) = it { Some(*on) } else { None })
            != Some(false)
    };
    for (pixel, place, cursor) in
        [([10.0, 10.0], "nowhere", true), ([1001.0, 452.0], "200,151", false), ([1990.0, 30.0], "400,10", true)]
    {
        shell.send(ShellEvent::PointerMoved(pixel));
        shell.wait(1);
        assert_eq!((shell.printed().pop(), shown(&shell)), (Some(place), cursor));
    }
    shell.click([1000.0, 450.0]);
    shell.tap("escape");
    assert!(shown(&shell));
}

#[test]
fn the_title_names_a_few_mods_and_counts_more() {
    for (mods, expected) in [("boss comet", "boss + comet"), ("boss comet shield black_hole triple_shot", "5 mods")] {
        let mut shell = TestShell::new(AppSetup::default());
        let setup = Setup { sources: sources(&[("game.lua", "return { title = 'Rocks' }")]), ..Setup::default() };
        let mod_names = mods.split(' ').map(String::from).collect();
        shell.send(ShellEvent::GameLoaded(Box::new(LoadedGame { setup, mod_names, ..LoadedGame::default() })));
        shell.wait(1);
        let title = shell.last(|it| {
            if let Platform(Window(WindowCommand::Open { title, .. })) = it { Some(title.clone()) } else { None }
        });
        assert_eq!(title, Some(format!("Rocks + {expected} - Flyers")));
    }
}

#[test]
fn a_game_with_no_title_goes_by_its_name() {
    let shell = TestShell::playing(&[("game.lua", "return {}")]);
    let title = shell.last(|it| {
        if let Platform(Window(WindowCommand::Open { title, .. })) = it { Some(title.as_str()) } else { None }
    });
    assert_eq!(title, Some("probe - Flyers"));
}

#[test]
fn a_program_with_one_game_has_no_tools_or_home_and_words_an_error_plainly() {
    let mut shell = TestShell::new(AppSetup {
        standalone: Some(Standalone { tools: false, in_page: false }),
        ..AppSetup::default()
    });
    shell.load(GameChoice::default(), sources(&[("bug.lua", FAILS_ON_ZAP)]));
    shell.tap("f1 f2 z");
    assert!(shell.age() == 3 && shell.shows("Something went wrong") && !shell.shows("oops") && !shell.shows("FLYERS"));
    shell.tap("escape");
    assert!(shell.shows("Quit") && !shell.shows("Home") && !shell.shows("F6"));
}

#[test]
fn f11_enters_fullscreen_again_after_the_window_manager_has_left_it() {
    let mut shell = TestShell::playing(&[]);
    shell.tap("f11");
    shell.send(ShellEvent::Fullscreen(false));
    shell.commands.clear();
    shell.tap("f11");
    assert!(matches!(shell.commands[0], Platform(Window(WindowCommand::SetFullscreen(true)))));
}

#[test]
fn the_screen_stays_on_while_a_game_is_in_progress_and_for_a_while_after_a_gamepad_is_used() {
    let mut shell = TestShell::playing(ARCADE);
    shell.wait(1);
    assert!(!is_awake(&shell), "a title screen");
    shell.tap("space");
    shell.now += Duration::from_secs(3600);
    shell.wait(1);
    assert!(is_awake(&shell), "a long think on a game clock");
    shell.tap("escape");
    assert!(!is_awake(&shell));
    shell.tap("pad_down");
    assert!(is_awake(&shell));
    shell.now += Duration::from_secs(600);
    shell.wait(1);
    assert!(!is_awake(&shell));
}

#[test]
fn what_was_stored_just_before_the_game_stopped_is_saved() {
    let stores_and_fails = FAILS_ON_ZAP.replace("error(", "store.set('zapped', true) error(");
    let mut shell = TestShell::playing(&[("bug.lua", &stores_and_fails)]);
    shell.wait(3);
    shell.tap("z");
    shell.wait(1);
    let has_it =
        |command: &ShellCommand| matches!(command, ShellCommand::SaveStore(store) if store.contains_key("zapped"));
    assert!(shell.shows("oops") && shell.commands.iter().any(has_it));
}
