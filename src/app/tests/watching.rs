use super::*;

/// Watches 1,000 cycles of the probe's game.
fn watching(files: &[(&str, &str)]) -> TestShell {
    let mut player = TestShell::playing(files);
    while player.commands.iter().filter(|command| matches!(command, ShellCommand::PlayCues(_))).count() < 1000 {
        player.tap("enter");
    }
    let mut shell = TestShell::new(AppSetup::default());
    shell.send(ShellEvent::RecordingLoaded(Box::new(LoadedRecording {
        recording: player.into_recording(),
        from: 0,
        back: None,
    })));
    shell
}

/// Presses `keys` in quick succession on a paused recording, and returns the cycle at which it comes to rest.
fn after(shell: &mut TestShell, keys: &'static str) -> u32 {
    for name in keys.split(' ') {
        shell.send(ShellEvent::KeyDown(KeyPress::button(name)));
        shell.send(ShellEvent::KeyUp(name));
    }
    shell.wait(1);
    while shell.app.next_tick().is_some() {
        shell.wait(1);
    }
    shell.age()
}

#[test]
fn quick_seeks_add_up_and_stop_at_the_ends_and_a_step_either_way_pauses() {
    let mut shell = watching(&[]);
    shell.wait(10);
    assert_eq!(after(&mut shell, "comma"), 9);
    assert_eq!(after(&mut shell, "right right left right"), 609);
    assert_eq!(after(&mut shell, "period f3"), 611);
    assert_eq!(after(&mut shell, "page_up"), 1);
    assert_eq!(after(&mut shell, "page_down"), 1000);
    assert!(shell.shows("THE END"));
    shell.tap("space");
    assert!(shell.age() == 1 && shell.shows("PLAYING"));
}

#[test]
fn the_speed_has_limits_and_the_timeline_can_be_clicked() {
    let mut shell = watching(&[]);
    shell.tap("up up up up up");
    assert!(shell.shows("PLAYING x8"));
    shell.tap("space");
    shell.click([512.0, 688.0]);
    assert_eq!(after(&mut shell, "other"), 500);
    shell.tap("escape");
    assert!(shell.has_quit());
}

#[test]
fn it_stops_at_an_error_that_is_watched_but_not_at_one_that_is_skipped_and_saves_nothing() {
    let bug = r#"local age = 0
      return { resident = true, tick = function() age = age + 1; store.set("age", age); assert(age ~= 20, "oops") end }"#;
    let mut shell = watching(&[("bug.lua", bug)]);
    shell.wait(50);
    assert!(shell.age() == 20 && shell.shows("oops"));
    assert_eq!(after(&mut shell, "enter space home"), 1);
    assert!(after(&mut shell, "right") == 301 && !shell.shows("oops"));
    assert!(after(&mut shell, "home period period period period period period period period period") == 10);
    assert!(after(&mut shell, "f3 f3 f3 f3 f3 f3 f3 f3 f3 f3") == 20 && shell.shows("oops"));
    shell.send(ShellEvent::Closing);
    assert!(!shell.commands.iter().any(|command| matches!(command, ShellCommand::SaveStore(_))));
}
