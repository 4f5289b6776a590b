use super::*;
use crate::devices::{Gamepads, PadAxis, PadSignal};
use crate::model::keys::Bindings;
use crate::model::summary::Summary;
use crate::simulation::Replay;

pub(super) const GAME: &str = r#"return {
  players = 3, size = { 400, 300 },
  keys = { left = { "left", "a", "pad_left" }, fire = { "space", "pad_south" }, both = "b" },
  player_keys = { [2] = { left = "left", fire = "slash" } },
  renamed = { one_fire = "1:fire", two_fire = "2:fire" },
}"#;

/// Prints each player's presses, and draws who is here, whose view it is, the second player's stick and the mouse.
pub(super) const PROBE: &str = r#"return {
  resident = true,
  tick = function()
    for _, n in ipairs(input.players()) do
      for _, action in ipairs { "left", "fire" } do
        if input.player(n).pressed(action) then print(n .. action) end
      end
      if input.pressed("both") then input.share_keyboard() space.look(nil, 1, 0, n) end
    end
  end,
  draw = function(_, screen)
    local sticks = input.value("1:left") .. " " .. input.value("2:left")
    local text = ("here %s; view %s; %s; %s"):format(table.concat(input.players()), screen.player, sticks, input.pointer())
    screen:text(text, vec(0, 0))
  end,
}"#;

/// The game for three, and its gamepads.
struct Sofa(TestShell, Gamepads);

impl Sofa {
    fn new() -> Self {
        Self::with_saved(&[])
    }

    fn with_saved(keys: &[(&str, &[&str])]) -> Self {
        let saved = keys.iter().map(|(name, keys)| (name.to_string(), keys.iter().map(|it| it.to_string()).collect()));
        let (bindings, sources): (Bindings, _) =
            (saved.collect(), sources(&[("game.lua", GAME), ("probe.lua", PROBE)]));
        let (mut shell, setup) = (TestShell::new(AppSetup::default()), Setup { sources, bindings, ..Setup::default() });
        let recorder = Some(Recorder::new(vec![Box::new(shell.recorded.clone())], &setup));
        shell.send(ShellEvent::GameLoaded(Box::new(LoadedGame { setup, recorder, ..LoadedGame::default() })));
        Self(shell, Gamepads::default())
    }

    fn signal(&mut self, pad: usize, signal: PadSignal) {
        self.1.apply(pad, signal).into_iter().for_each(|event| self.0.send(event));
        self.0.wait(1);
    }

    fn fire(&mut self, pad: usize) {
        [1.0, 0.0].into_iter().for_each(|depth| self.signal(pad, PadSignal::Button("pad_south", depth)));
    }

    fn presses(&self) -> String {
        self.0.printed().join(" ")
    }

    fn views(&self) -> Vec<&str> {
        self.0.picture().game.each_view().into_iter().map(|(_, view)| texts(view)[0]).collect()
    }
}

#[test]
fn a_key_that_two_players_have_is_the_firsts_until_the_second_joins_and_again_after_a_reset() {
    let mut sofa = Sofa::new();
    sofa.0.tap("left a slash left a escape");
    assert_eq!(sofa.presses(), "1left 1left 2fire 2left 1left");
    sofa.0.click_on("Reset players");
    sofa.0.tap("left");
    assert!(sofa.presses().ends_with("2left 1left 1left") && sofa.0.shows("here 1;"));
}

#[test]
fn a_game_can_give_such_a_key_to_the_second_player_from_the_start() {
    let mut sofa = Sofa::new();
    sofa.0.tap("b left a");
    assert_eq!(sofa.presses(), "2left 1left");
}

#[test]
fn gamepads_join_with_a_press_and_leave_when_unplugged_and_the_others_keep_their_numbers() {
    let mut sofa = Sofa::new();
    [7, 5, 6, 9, 5].into_iter().for_each(|pad| sofa.fire(pad));
    assert_eq!(sofa.presses(), "1fire 2fire 3fire 2fire", "a fourth finds no room");
    sofa.signal(5, PadSignal::Gone);
    assert!(sofa.0.shows("here 13;"));
    [6, 9].into_iter().for_each(|pad| sofa.fire(pad));
    assert!(sofa.presses().ends_with("3fire 2fire") && sofa.0.shows("here 123;"));
}

#[test]
fn a_gamepad_beside_a_used_keyboard_is_the_second_player_and_moves_only_them() {
    let mut sofa = Sofa::new();
    sofa.0.tap("space");
    sofa.signal(0, PadSignal::Axis(PadAxis::LeftX, -0.66));
    assert!(sofa.0.shows("0.0 0.6;"));
    sofa.0.tap("left");
    assert_eq!(sofa.presses(), "1fire 2left 1left");
}

#[test]
fn views_lie_side_by_side_with_the_mouse_in_the_first_and_the_recording_has_everyone() {
    let mut sofa = Sofa::new();
    sofa.0.tap("slash b");
    sofa.0.send(ShellEvent::PointerMoved([255.0, 384.0]));
    sofa.0.wait(1);
    assert_eq!(sofa.0.picture().game.size, [804.0, 300.0]);
    let shown = sofa.views().join("\n");
    assert!(shown.contains("view 1;") && shown.contains("view 2;") && shown.contains("(200, 150)"), "{shown}");
    let drawn = sofa.0.picture().game.clone();
    let (mut replay, mut timeline) = Replay::start(Arc::new(sofa.0.into_recording()), Default::default());
    replay.seek(&mut timeline, 3, None);
    assert_eq!(*timeline.simulation().display(), *drawn);
}

#[test]
fn a_continued_game_keeps_its_players_for_the_gamepads_to_take_up() {
    let mut sofa = Sofa::new();
    [0, 1].into_iter().for_each(|pad| sofa.fire(pad));
    let recording = sofa.0.into_recording();
    let summary = Summary { cycles: recording.cycles(), ..Summary::default() };
    let setup = Setup { sources: recording.sources().clone(), ..Setup::default() };
    let game = LoadedGame { setup, left: Some(LeftGame { recording, summary }), ..LoadedGame::default() };
    let mut sofa = Sofa(TestShell::new(AppSetup::default()), Gamepads::default());
    sofa.0.send(ShellEvent::GameLoaded(Box::new(game)));
    while !matches!(sofa.0.app.screen, Screen::Game(_)) {
        sofa.0.wait(1);
    }
    sofa.0.tap("enter");
    [4, 5].into_iter().for_each(|pad| {
        assert!(sofa.0.shows("here 12;"));
        sofa.fire(pad);
    });
    sofa.signal(5, PadSignal::Gone);
    assert!(sofa.presses() == "1fire 2fire" && sofa.0.shows("here 1;"));
}

#[test]
fn keys_that_were_saved_under_an_old_name_work_until_the_menu_replaces_them() {
    let mut sofa = Sofa::with_saved(&[("one_fire", &["f"]), ("two_fire", &["m", "pad2_west"])]);
    sofa.0.tap("space f slash m");
    sofa.signal(0, PadSignal::Button("pad_south", 1.0));
    assert_eq!(sofa.presses(), "1fire 1fire 2fire 3fire");

    sofa.0.tap("escape");
    sofa.0.click_on("Keys");
    let labels = texts(&sofa.0.picture().overlay);
    let place = |label| labels.iter().position(|it| *it == label).unwrap();
    assert!(place("Left") < place("Fire") && place("Fire") < place("Both"), "in the order of game.lua");
    sofa.0.tap("right down down enter a");
    assert!(sofa.0.shows("A is also the key for \"Left\" of player 1."));
    sofa.0.tap("enter k escape escape m k");
    assert!(sofa.presses().ends_with("3fire 2fire"));
    let saved = sofa.0.commands.iter().filter_map(|command| match command {
        ShellCommand::SaveKeys { action, keys, .. } => {
            Some(format!("{action}={}", keys.clone().unwrap_or_default().join(",")))
        }
        _ => None,
    });
    assert_eq!(saved.collect::<Vec<_>>()[2..], ["two_fire=", "2:fire=pad_west,k"]);
}
