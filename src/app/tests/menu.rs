use super::*;
use crate::app::preferences::Switch;

fn saved_keys(shell: &TestShell) -> Option<(&str, Option<String>)> {
    shell.last(|command| match command {
        ShellCommand::SaveKeys { action, keys, .. } => {
            Some((action.as_str(), keys.as_ref().map(|keys| keys.join(" "))))
        }
        _ => None,
    })
}

#[test]
fn ending_a_game_asks_first_only_while_it_is_in_progress_and_starts_on_cancel() {
    for row in ["Home", "Title screen"] {
        for (keys, asks) in [("other escape", false), ("space z escape", true), ("space t escape", false)] {
            let mut shell = TestShell::playing(ARCADE);
            shell.tap(keys);
            shell.click_on(row);
            assert_eq!(shell.shows("End this game?"), asks, "{keys}");
            if asks {
                shell.tap("enter");
                assert!(shell.opened().is_none() && shell.shows("PAUSED"));
                shell.tap("enter down enter");
            }
            match row {
                "Home" => assert_eq!(shell.opened(), Some(Destination::Home(HomePage::Games))),
                _ => assert!(shell.age() == 1 && shell.opened().is_none(), "the recording goes on"),
            }
        }
    }
}

#[test]
fn a_game_with_one_coin_has_no_title_screen_to_go_to() {
    let mut shell = TestShell::playing(&[]);
    shell.tap("escape");
    assert!(shell.shows("Restart") && !shell.shows("Title screen"));
}

#[test]
fn a_drop_asks_before_it_ends_a_game() {
    let mut shell = TestShell::playing(ARCADE);
    shell.tap("space");
    shell.send(ShellEvent::Dropped("mod".into()));
    shell.tap("down");
    assert!(shell.opened().is_none());
    shell.tap("enter");
    assert_eq!(shell.opened(), Some(Destination::Path { path: "mod".into(), over: GameChoice::default() }));
}

#[test]
fn a_gamepad_changes_the_settings_and_quits() {
    let mut shell = TestShell::playing(ARCADE);
    shell.tap("pad_start pad_up pad_up pad_up pad_up pad_south pad_left pad_down pad_down pad_south pad_east");
    shell.tap("pad_down pad_down pad_down pad_south");
    let saved =
        |command: &ShellCommand| if let ShellCommand::SaveSetting(change) = command { Some(*change) } else { None };
    let changes: Vec<_> = shell.commands.iter().filter_map(saved).collect();
    assert_eq!(changes, [SettingChange::Volume(0.7), SettingChange::Switch(Switch::Mute, true)]);
    assert!(shell.has_quit());
}

#[test]
fn a_key_is_rebound_by_pressing_it_with_clashes_shown_and_a_way_back() {
    let mut shell = TestShell::playing(ARCADE);
    shell.tap("space escape");
    assert!(shell.shows("Next level"));
    shell.click_on("Keys");
    shell.tap("enter other z");
    assert_eq!(saved_keys(&shell), Some(("fire", Some("pad_south z".into()))));
    assert!(shell.shows("Z is also the key for \"Next level\""));
    shell.tap("enter k right pad1_west pad_west enter escape");
    assert_eq!(saved_keys(&shell), Some(("fire", Some("pad_south k pad_west".into()))));
    assert!(!shell.shows("also"));

    shell.commands.retain(|command| !matches!(command, Platform(PlatformCommand::Print(_))));
    shell.tap("escape escape space k escape");
    assert_eq!(shell.printed(), ["fire"]);
    shell.click_on("Keys");
    shell.click_on("Restore defaults");
    assert_eq!(saved_keys(&shell), Some(("fire", None)));
    shell.tap("escape escape k space");
    assert_eq!(shell.printed(), ["fire", "fire"]);
}

#[test]
fn a_game_with_a_long_title_and_many_keys_fits_any_window_and_scrolls() {
    let game = r#"local keys, labels = {}, {}
      for index = 10, 49 do keys["a" .. index] = { "page_down", "left_shift", "pad_right_trigger", "pad_left_trigger" } end
      labels.a10 = ("Long "):rep(12)
      return { title = ("Long "):rep(15), keys = keys, labels = labels }"#;
    for window in [[1024, 768], [3840, 2160], [333, 901], [1, 1]] {
        let mut shell = TestShell::playing(&[("game.lua", game)]);
        shell.send(ShellEvent::Resized(window));
        for (keys, wanted) in [("escape", "more under Keys"), ("down down enter", "A22"), ("up", "A49")] {
            shell.tap(keys);
            assert!(shell.shows(wanted), "{wanted}");
            crate::app::overlay::tests::texts(&shell.picture().overlay);
        }
    }
}
