//! The app in a page: on a phone's screen, under a finger, and as the browser's guest.

use super::*;
use crate::model::data::{Data, Store};
use crate::model::display::text_width;
use crate::simulation::Replay;

/// The room for the picture on a phone, upright and on its side, in the page's pixels.
const PHONES: [[u32; 2]; 2] = [[390, 672], [752, 390]];

const TOUCH_GAME: &str = r#"return {
  size = { 400, 300 }, start = "play",
  keys = { fire = { "space", "pad_south" }, zap = "z", turn = "t" },
  touch = { stick = { left = "turn" }, buttons = { { "fire", "Shoot" } }, tap = "zap", coins = { quiet = false } },
  coins = { play = function() end, quiet = function() end },
}"#;

const FAILS_ON_FIRE: &str = r#"return { resident = true, tick = function() if input.pressed("fire") then error("a long way from right") end end }"#;

fn page(tools: bool, files: &[(&str, &str)]) -> TestShell {
    let standalone = Some(Standalone { tools, in_page: true });
    let mut shell = TestShell::new(AppSetup { standalone, ..AppSetup::default() });
    shell.load(GameChoice::default(), sources(files));
    shell.wait(1);
    shell
}

fn phone(size: [u32; 2], tools: bool, files: &[(&str, &str)]) -> TestShell {
    let mut shell = page(tools, files);
    (shell.app.browser().pixel_ratio, shell.app.browser().is_touched) = (Some(1.0), true);
    shell.send(ShellEvent::Resized(size));
    shell.wait(1);
    shell
}

fn labels(shell: &TestShell) -> Vec<String> {
    shell.app.touch_buttons().buttons.into_iter().map(|(label, _)| label).collect()
}

/// Checks that every text of the overlay is inside the window, and has letters at least 8 pixels high.
fn assert_readable(shell: &TestShell, expected: &str) {
    let (overlay, window) = (&shell.picture().overlay, shell.app.context.window.unwrap());
    assert!(overlay::tests::texts(overlay).iter().any(|text| text.contains(expected)), "{:?}", texts(overlay));
    for item in &overlay.items {
        if let Figure::Text { text, size, .. } = &item.figure {
            assert!(size * window[0] as f32 / overlay.size[0] >= 7.99, "{}", overlay.text_of(text));
        }
    }
}

#[test]
fn the_menus_an_error_and_the_timeline_can_be_read_and_worked_by_touch_on_a_phone() {
    for size in PHONES {
        let mut shell = phone(size, true, &[("fails.lua", FAILS_ON_FIRE)]);
        shell.tap("escape");
        assert_readable(&shell, "Resume");
        for (row, inside) in [("Settings", "Afterglow"), ("Keys", "Restore defaults")] {
            shell.click_on(row);
            assert_readable(&shell, inside);
            shell.click_on("back");
        }
        shell.click_on("timeline");
        assert_readable(&shell, "FROZEN");
        shell.click_on("go on");
        shell.tap("space");
        assert_readable(&shell, "SCRIPT ERROR");
        shell.click_on("rewind");
        shell.wait(2);
        assert_readable(&shell, "REWOUND");
        assert!(!shell.shows("save a fix"));
    }
}

#[test]
fn a_finger_reaches_the_last_of_many_keys_and_binds_nothing() {
    let game = r#"local keys = {} for index = 10, 49 do keys["a" .. index] = "z" end return { keys = keys }"#;
    let mut shell = phone(PHONES[1], false, &[("game.lua", game), ("probe.lua", "return {}")]);
    shell.tap("escape");
    shell.click_on("Keys");
    shell.click_on("A10");
    shell.click_on("A11");
    (0..10).for_each(|_| shell.click_on("↓ later"));
    shell.click_on("A49");
    shell.app.browser().is_touched = false;
    shell.wait(1);
    shell.click_on("Back");
    assert!(shell.shows("PAUSED"));
    assert!(!shell.commands.iter().any(|command| matches!(command, ShellCommand::SaveKeys { .. })));
}

#[test]
fn a_click_on_the_volume_bar_sets_that_volume() {
    let mut shell = page(false, &[]);
    shell.tap("escape");
    shell.click_on("Settings");
    let arrow = shell.picture().overlay.items.iter().find_map(|item| match &item.figure {
        Figure::Text { text, at, .. } if shell.picture().overlay.text_of(text) == "←" => Some(*at),
        _ => None,
    });
    let [left, y] = arrow.unwrap();
    let mut volume_at = |x: f32| {
        shell.click([left + x, y]);
        shell.app.context.settings.volume
    };
    assert_eq!([28.0, 136.0, 50.0, text_width("←", 6.0)].map(&mut volume_at), [0.0, 1.0, 0.2, 0.1]);
}

#[test]
fn touch_controls_press_what_the_game_asks_for_in_each_coin_and_cycle() {
    let rules = r#"return { resident = true, tick = function(self, _, fleets)
      self.is_later = self.is_later or input.pressed("zap")
      if self.is_later then input.touch { buttons = { "turn" } } end
      if self.is_later and input.pressed("turn") then fleets:insert_coin("quiet") end
    end }"#;
    let mut shell = phone(PHONES[0], false, &[("game.lua", TOUCH_GAME), ("rules.lua", rules)]);
    assert_eq!(shell.app.touch_buttons().stick, [Some("touch_left"), None, None, None]);
    assert_eq!(labels(&shell), ["Shoot"]);
    shell.tap("escape");
    assert_eq!(shell.app.touch_buttons(), TouchButtons { escape: Some("Back"), ..TouchButtons::default() });
    shell.tap("escape touch_1 touch_left touch_down");
    shell.click([100.0, 100.0]);
    assert_eq!(labels(&shell), ["Turn"]);
    shell.tap("touch_1");
    assert_eq!(shell.printed(), ["fire", "turn", "zap", "turn"]);
    assert_eq!(shell.app.touch_buttons(), TouchButtons { escape: Some("Menu"), ..TouchButtons::default() });
}

#[test]
fn the_action_that_a_mod_adds_gets_a_button() {
    let mut files = sources(&[("game.lua", TOUCH_GAME)]);
    let game = ("game.lua".to_owned(), Ok(br#"return { keys = { decoy = "q" } }"#.as_slice().into()));
    files.folders.push(Folder { label: "mod".into(), files: [game].into() });
    let mut shell = TestShell::new(AppSetup::default());
    shell.load(GameChoice::default(), files);
    assert_eq!(labels(&shell), ["Shoot", "Decoy"]);
}

#[test]
fn prompts_name_what_the_player_used_last_and_the_recording_plays_the_same() {
    let prompt = r#"return { resident = true, draw = function(_, screen)
      screen:text(input.device() .. ": " .. input.controls("fire")[1] .. ", " .. input.controls("zap")[1], vec(0, 0))
    end }"#;
    let mut shell = page(false, &[("game.lua", TOUCH_GAME), ("prompt.lua", prompt)]);
    assert!(shell.shows("keyboard: space, z"));
    shell.tap("pad_south");
    assert!(shell.shows("gamepad: south, z"));
    shell.app.browser().is_touched = true;
    shell.tap("touch_1");
    assert!(shell.shows("touch: Shoot, tap"));
    assert_verifies(shell.into_recording());
}

fn assert_verifies(recording: Recording) {
    let (mut replay, mut timeline) = Replay::start(Arc::new(recording), Arc::default());
    replay.seek(&mut timeline, u64::MAX, None);
    assert_eq!(replay.divergence(), None);
}

#[test]
fn the_scores_of_another_tab_reach_the_game_and_do_not_end_it() {
    let counter = r#"return { resident = true, draw = function(_, screen)
      screen:text("rows " .. #(store.get("high_scores") or {}), vec(0, 0))
    end }"#;
    let mut shell = page(false, &[ARCADE[0], ARCADE[1], ("probe.lua", counter)]);
    shell.tap("space");
    let row = Data::Table(vec![(Data::Text(b"score".to_vec()), Data::Integer(90))]);
    shell.send(ShellEvent::ScoresChanged(Store::from([(
        "high_scores".into(),
        Data::Table(vec![(Data::Integer(1), row)]),
    )])));
    shell.wait(20);
    assert!(shell.shows("rows 1"));
    shell.tap("escape down enter");
    assert!(shell.shows("End this game?"));
    assert_verifies(shell.into_recording());
}

#[test]
fn a_button_that_is_being_hammered_does_not_close_an_error_whose_panel_offers_the_recording() {
    let mut shell = page(false, &[("fails.lua", FAILS_ON_FIRE)]);
    for _ in 0..10 {
        shell.tap("pad_south");
        assert!(shell.shows("Something went wrong"));
        shell.wait(20);
    }
    shell.click_on("save recording");
    assert!(shell.commands.iter().any(|command| matches!(command, ShellCommand::SaveRecording)));
    shell.wait(60);
    shell.tap("pad_south");
    assert!(!shell.shows("Something went wrong"));
}

#[test]
fn a_recording_that_is_taken_over_has_controls_and_a_way_back() {
    let mut player = TestShell::playing(&[("game.lua", TOUCH_GAME)]);
    player.wait(100);
    let mut shell = phone(PHONES[0], true, &[]);
    shell.send(ShellEvent::RecordingLoaded(Box::new(LoadedRecording {
        recording: player.into_recording(),
        from: 0,
        back: None,
    })));
    shell.wait(30);
    assert_eq!(shell.app.touch_buttons(), TouchButtons::default());
    let taken_at = shell.age();
    shell.click_on("take over");
    shell.wait(20);
    assert_eq!((labels(&shell), shell.app.touch_buttons().escape), (vec!["Shoot".into()], Some("Back")));
    shell.tap("escape");
    assert!(shell.shows("take over") && shell.age() == taken_at && !shell.has_quit());
}

#[test]
fn keys_that_do_nothing_here_stay_the_browsers() {
    let mut shell = page(false, &[("probe.lua", "return {}")]);
    let taken = |shell: &TestShell, names: &'static str| -> Vec<&str> {
        names.split(' ').filter(|name| shell.app.has_use_for(&KeyPress::button(name))).collect()
    };
    let names = "space z escape f11 wheel_up wheel_down tab down q f5";
    assert_eq!(taken(&shell, names), ["space", "z", "escape", "f11", "wheel_up"]);
    let modifiers = Modifiers { ctrl: true, ..Modifiers::default() };
    let chord = |name| KeyPress { modifiers, ..KeyPress::button(name) };
    assert!(!shell.app.has_use_for(&chord("f")) && !page(true, &[]).app.has_use_for(&chord("c")));
    assert!(page(true, &[]).app.has_use_for(&chord("p")));
    shell.send(ShellEvent::Fullscreen(false));
    shell.wait(1);
    assert!(shell.shows("PAUSED"), "leaving fullscreen pauses");
    assert_eq!(taken(&shell, "tab down enter"), ["down", "enter"]);
}
