use super::*;
use crate::disk::TestAim;
use crate::simulation::{Replay, Search, Timeline};

/// A ball that rolls right, and jumps down at each press of fire.
fn ball(speed: u32) -> String {
    format!(
        "local K = {{ resident = true, radius = 10, speed = {speed} }}
         function K:init() self.position, self.jumps = vec(150, 150), 0 end
         function K:tick()
           self.position = self.position + vec(self.speed / 100, 0)
           if input.pressed('fire') then self.jumps = self.jumps + 1 end
         end
         function K:draw(screen) screen:text(('x %.0f jumps %d at {speed}'):format(self.position.x, self.jumps), vec(0, 20)) end
         return K"
    )
}

/// A hundred cycles with a jump in the 51st, frozen. The ball is #2.
fn frozen() -> TestShell {
    let mut shell = TestShell::playing(&[("roller.lua", &ball(20))]);
    shell.wait(50);
    shell.tap("space");
    shell.wait(49);
    shell.tap("f2");
    shell
}

impl TestShell {
    /// Lets any seek, search or trail come to its end, in a game that is frozen.
    pub(super) fn rest(&mut self) {
        while self.app.next_tick().is_some() {
            self.wait(1);
        }
    }

    pub(super) fn press(&mut self, keys: &'static str) {
        for key in keys.split(' ') {
            self.tap(key);
            self.rest();
        }
    }

    fn save(&mut self, text: &str) {
        self.send(ShellEvent::FilesChanged(sources(&[("roller.lua", text)])));
        self.wait(1);
    }

    fn drag(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.send(ShellEvent::PointerMoved(from));
        self.send(ShellEvent::KeyDown(KeyPress::button("mouse_left")));
        self.send(ShellEvent::PointerMoved(to));
        self.send(ShellEvent::KeyUp("mouse_left"));
        self.wait(1);
        self.rest();
    }

    /// Drags the inspector's value `text` to the right.
    fn drag_value(&mut self, text: &str, pixels: f32) {
        let list = &self.picture().overlay;
        let place = list.items.iter().find_map(|item| match &item.figure {
            Figure::Text { text: range, at, .. } if list.text_of(range) == text && at[0] > 900.0 => Some(*at),
            _ => None,
        });
        let [x, y] = place.unwrap();
        self.drag([x - 4.0, y + 4.0], [x - 4.0 + pixels, y + 4.0]);
    }

    pub(super) fn write(&mut self, text: &str) {
        self.tap_key(KeyPress { name: "other", text: text.into(), ..KeyPress::default() });
    }

    pub(super) fn test_aim(&self) -> Option<&TestAim> {
        self.last(|it| if let Platform(Arcade(ArcadeCommand::WriteTest(aim))) = it { Some(aim) } else { None })
    }

    fn recorded_size(&self) -> usize {
        self.recorded.bytes().len()
    }

    /// The pixel furthest right that a line of the overlay reaches, in each colour.
    pub(super) fn trail_ends(&self) -> Vec<u32> {
        let mut ends = std::collections::BTreeMap::new();
        for item in &self.picture().overlay.items {
            if let Figure::Line { to, .. } = item.figure {
                ends.insert(item.color.0, to[0].round() as u32);
            }
        }
        ends.into_values().collect()
    }

    #[track_caller]
    pub(super) fn verifies(self) {
        let (mut replay, mut timeline) = Replay::start(Arc::new(self.into_recording()), Arc::default());
        while replay.step(&mut timeline) {}
        assert_eq!(replay.divergence(), None);
    }
}

#[test]
fn a_frozen_game_moves_under_keys_and_the_mouse_and_goes_on_with_the_old_input_or_the_players() {
    let mut shell = frozen();
    shell.press("comma comma period");
    assert_eq!(shell.age(), 99);
    shell.send(ShellEvent::KeyDown(KeyPress::button("comma")));
    shell.wait(40);
    shell.send(ShellEvent::KeyUp("comma"));
    shell.rest();
    assert!((65..80).contains(&shell.age()));
    shell.drag([900.0, 688.0], [24.0 + 9.76 * 40.0, 688.0]);
    assert!(shell.age() == 40 && shell.shows("jumps 0"));
    shell.click_on("go on");
    shell.wait(20);
    assert!(shell.shows("jumps 1") && shell.shows("PLAYING BACK"));
    shell.press("f2 end");
    assert_eq!(shell.age(), 100);
    shell.press("home");
    shell.tap("t");
    shell.wait(80);
    assert!(shell.age() > 70 && shell.shows("jumps 0"));
    shell.verifies();
}

#[test]
fn a_loop_goes_round_without_the_focus_records_only_one_lap_and_starts_again_at_a_save() {
    let mut shell = frozen();
    shell.drag([900.0, 688.0], [24.0 + 9.76 * 40.0, 688.0]);
    shell.press("left_bracket end");
    shell.tap("right_bracket");
    shell.send(ShellEvent::Focus(false));
    shell.wait(70);
    let size = shell.recorded_size();
    for _ in 0..300 {
        let age = shell.age();
        shell.wait(1);
        assert_eq!(shell.age(), if age == 100 { 41 } else { age + 1 });
        assert_eq!(shell.shows("jumps 1"), shell.age() > 50);
    }
    assert_eq!(shell.recorded_size(), size);
    shell.save(&ball(120));
    assert_eq!(shell.age(), 41);
    for _ in 0..2 {
        shell.wait(59);
        assert!(shell.shows("x 230 jumps 1 at 120"));
        shell.wait(1);
    }
    shell.verifies();
}

#[test]
fn a_trail_shows_the_whole_loop_beside_a_ghost_after_a_save_or_a_drag() {
    let mut shell = frozen();
    shell.press("home left_bracket f1");
    shell.click_on("roller");
    shell.rest();
    assert_eq!(shell.trail_ends(), [435]);
    shell.save(&ball(40));
    shell.rest();
    assert_eq!(shell.trail_ends(), [486, 435]);
    shell.drag_value("40", 100.0);
    assert_eq!(shell.trail_ends(), [511, 486]);
    shell.save(&ball(20));
    shell.rest();
    assert_eq!(shell.trail_ends(), [435, 511]);
    shell.verifies();
}

#[test]
fn a_save_while_frozen_redraws_and_changes_nothing() {
    let mut shell = frozen();
    shell.save(&ball(70).replace("screen:text", "self.jumps = math.random(5, 9); screen:text"));
    assert!(shell.age() == 100 && shell.shows("at 70") && !shell.shows("jumps 1"));
    shell.save(&ball(80));
    assert!(shell.shows("jumps 1 at 80"));
    shell.press("f3");
    shell.verifies();
}

#[test]
fn why_goes_to_the_last_change_and_then_to_the_one_before() {
    let mut shell = frozen();
    shell.press("f1");
    shell.click_on("roller");
    shell.click_on("jumps");
    shell.rest();
    assert!(
        shell.age() == 51 && shell.shows("jumps of roller #2 went from 0 to 1") && shell.shows("probe/roller.lua:5")
    );
    shell.click_on("jumps");
    shell.rest();
    assert!(shell.shows("has been 0 since it was added"));
    shell.press("end f3");
    assert_eq!(shell.age(), 101);
    shell.verifies();
}

#[test]
fn why_can_pass_over_a_line_that_makes_a_change_in_every_cycle() {
    // The shove comes before the roller's own change in the same cycle, and from a module.
    let shover = "local push = require 'lib.push'
      return { resident = true, interact_with_roller = function(_, it) if input.pressed('fire') then push(it) end end }";
    let push = "return function(it) it.position.y = 99 end";
    let mut shell = TestShell::playing(&[("roller.lua", &ball(20)), ("shover.lua", shover), ("lib/push.lua", push)]);
    shell.wait(50);
    shell.tap("space");
    shell.wait(49);
    shell.press("f2 f1");
    shell.click_on("roller");
    shell.click_on("position");
    shell.rest();
    assert!(shell.age() == 100 && shell.shows("in tick of roller #2"));
    shell.press("w");
    assert!(shell.age() == 51 && shell.shows("probe/lib/push.lua:1, called from probe/shover.lua:2"));
    shell.press("w");
    assert!(shell.shows("was vec(150, 150) when it was added") && !shell.shows("another line"));
    shell.press("end f3");
    shell.verifies();
}

#[test]
fn h_hides_the_timeline_until_the_next_freeze() {
    let mut shell = frozen();
    shell.press("h");
    assert!(!shell.shows("FROZEN"));
    shell.tap("f2 f2");
    assert!(shell.shows("FROZEN"));
}

#[test]
fn the_error_panel_asks_who_added_the_flyer_and_makes_a_test() {
    let maker = "return { resident = true, tick = function(_, _, fleets)
      if input.pressed('fire') then fleets:add('dud', { fuse = 20 }) end end }";
    let dud = "return { tick = function(self) self.fuse = self.fuse - 1; assert(self.fuse > 0, 'bang') end }";
    let mut shell = TestShell::playing(&[("maker.lua", maker), ("dud.lua", dud)]);
    shell.wait(9);
    shell.tap("space");
    shell.wait(30);
    shell.click_on("who added this flyer?");
    shell.rest();
    assert!(shell.age() == 10 && shell.shows("dud #3 was added in tick of maker #1, at probe/maker.lua:2"));
    shell.press("f10");
    assert!(matches!(shell.test_aim(), Some(TestAim::NoError(error)) if error.message == "bang"));
}

#[test]
fn the_console_completes_recalls_survives_mistakes_and_a_flyer_can_be_dragged() {
    let mut shell = frozen();
    shell.press("f1");
    shell.drag([435.0, 384.0], [435.0 + 128.0, 384.0]);
    assert!(shell.shows("x 220"));
    shell.press("f9");
    shell.write("self.ju");
    shell.press("tab");
    shell.write(" = self.jumps + 2é");
    shell.press("backspace enter up enter");
    assert!(shell.shows("jumps 5"));
    shell.write("fleets:cou");
    shell.press("tab");
    shell.write("('rol");
    shell.press("tab");
    shell.write("') + 4710, store.ranked()");
    shell.press("enter");
    shell.write("nope()");
    shell.press("enter");
    assert!(shell.shows("4711  false") && shell.shows("attempt to call") && !shell.shows("SCRIPT ERROR"));
    shell.press("escape f3");
    assert_eq!(shell.age(), 101);
    shell.verifies();
}

#[test]
fn a_game_without_tool_keys_has_no_console_and_no_dragging() {
    let game = GAME.replace("title =", "tool_keys = false, title =");
    let mut shell = TestShell::playing(&[("game.lua", &game), ("roller.lua", &ball(0))]);
    shell.tap("f1 f9 f10");
    shell.send(ShellEvent::PointerMoved([384.0, 384.0]));
    shell.send(ShellEvent::KeyDown(KeyPress::button("mouse_left")));
    shell.send(ShellEvent::PointerMoved([500.0, 384.0]));
    shell.wait(2);
    assert!(shell.shows("roller #2") && shell.shows("x 150") && !shell.shows("Tab completes"));
    assert_eq!(shell.test_aim(), None);
}

#[test]
fn a_recording_seeks_across_its_rewinds_and_can_be_taken_over_without_saving() {
    let mut player = frozen();
    player.drag([900.0, 688.0], [24.0 + 9.76 * 40.0, 688.0]);
    player.tap("t");
    player.wait(100 - player.age());
    let mut shell = TestShell::new(AppSetup::default());
    let recording = LoadedRecording { recording: player.into_recording(), from: 0, back: None };
    shell.send(ShellEvent::RecordingLoaded(Box::new(recording)));
    shell.press("f2");
    for position in [160, 95, 130, 20, 100, 101, 55] {
        shell.drag([900.0, 688.0], [24.0 + 6.1 * position as f32, 688.0]);
        assert_eq!(shell.age(), if position > 100 { position - 60 } else { position });
        assert_eq!(shell.shows("jumps 1"), (51..=100).contains(&position));
    }
    assert!(!shell.shows("differs"));
    shell.tap("t space");
    shell.wait(200);
    assert!(shell.age() > 200 && shell.shows("jumps 2"));
    shell.send(ShellEvent::Closing);
    assert!(!shell.commands.iter().any(|command| matches!(command, ShellCommand::SaveStore(_))));
}

#[test]
fn seeks_and_searches_end_however_little_time_each_slice_has() {
    let slow = "return { resident = true, tick = function() for _ = 1, 20000 do end end }";
    let setup = Setup { sources: sources(&[("slow.lua", slow)]), ..Setup::default() };
    let mut timeline = Timeline::start(setup, Arc::default(), None);
    (0..300).for_each(|_| timeline.cycle(Default::default()));
    for frame in [280, 150, 149, 120, 299] {
        assert!((0..1000).any(|_| timeline.seek(frame, Some(Instant::now()))));
        assert_eq!(timeline.simulation().frame(), frame);
    }
    let mut search = Search::new(&timeline, &"2.resident".parse().unwrap()).unwrap();
    let answer = (0..10_000).find_map(|_| search.run(&mut timeline, Some(Instant::now())));
    assert_eq!(answer.unwrap().unwrap()[0].frame, 0);
}
