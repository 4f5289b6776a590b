use super::*;
use crate::disk::{RightValue, TestAim};

/// It refuses its third shot, since nothing ever takes one from `shots`. It is #1.
const GUN: &str = "local K = { resident = true, most = 2 }
function K:init() self.position, self.shots = vec(20, 20), 0 end
function K:is_full(spare)
  local room = self.most + spare - self.shots
  return room <= 0
end
function K:fire()
  if self:is_full(0) then
    return
  end
  self.shots = self.shots + 1
end
function K:tick()
  self.position = self.position + vec(1 / 3, 0)
  if input.pressed('fire') then
    self:fire()
    self.position = self.position + vec(0, 5)
  end
end
return K";

/// Fire is pressed in cycles 11, 21 and 31. It is frozen at 40, with the gun picked.
fn picked() -> TestShell {
    let mut shell = TestShell::playing(&[("gun.lua", GUN)]);
    shell.wait(10);
    for _ in 0..3 {
        shell.tap("space");
        shell.wait(9);
    }
    shell.press("f2 f1");
    shell.pick("gun");
    shell
}

impl TestShell {
    fn pick(&mut self, text: &str) {
        self.click_on(text);
        self.rest();
    }

    /// Clicks on `part` of a line of the overlay.
    fn follow_link(&mut self, part: &str) {
        let list = &self.picture().overlay;
        let place = list.items.iter().find_map(|item| match &item.figure {
            Figure::Text { text, at, size, .. } => {
                let column = list.text_of(text).find(part)? as f32 + 1.0;
                Some([at[0] + column * size * crate::model::display::ADVANCE, at[1] + 2.0])
            }
            _ => None,
        });
        self.click(place.unwrap());
        self.rest();
    }
}

#[test]
fn a_picked_flyer_shows_its_lines_and_their_values_which_follow_the_timeline() {
    let mut shell = picked();
    assert!(shell.shows("probe/gun.lua") && shell.shows("gun #1 in cycle 40"));
    assert!(shell.shows("self.position = vec(33.33, 35)"));
    shell.press("comma");
    assert!(shell.shows("gun #1 in cycle 39") && shell.shows("self.position = vec(33, 35)"));
    shell.press("v");
    assert!(!shell.shows("probe/gun.lua"));
    shell.press("v j e end f3");
    let edited =
        |it: &ShellCommand| matches!(it, Platform(Arcade(ArcadeCommand::EditLine(file, 13))) if file.path == "gun.lua");
    assert!(shell.commands.iter().any(edited));
    shell.verifies();
}

#[test]
fn a_click_goes_to_when_a_line_last_ran_and_the_call_is_stepped_both_ways() {
    let mut shell = picked();
    shell.pick("    self:fire()");
    assert_eq!(shell.age(), 31);
    shell.press("i i i i");
    assert!(shell.shows("room = 0") && shell.shows("self.most = 2") && shell.shows("locals: spare = 0"));
    assert!(shell.shows("shots = 2") && shell.shows("gun.lua:8") && shell.shows("gun.lua:16"));
    shell.press("o");
    assert!(shell.shows("is_full() = true") && !shell.shows("locals: spare"));
    shell.press("j k u u");
    assert!(shell.shows("in tick of gun #1") && !shell.shows("called from"));
    shell.press("p p");
    assert!(shell.age() == 11 && shell.shows("self.shots = 1"));
    shell.press("p");
    assert!(shell.age() == 11 && shell.shows("probe/gun.lua:16 did not run before cycle 11"));
    shell.press("n");
    assert_eq!(shell.age(), 21);
    shell.press("end f3");
    shell.verifies();
}

#[test]
fn in_a_recording_the_next_time_and_the_trail_lie_beyond_what_has_been_played() {
    let mut shell = TestShell::new(AppSetup::default());
    let recording = LoadedRecording { recording: picked().into_recording(), from: 0, back: None };
    shell.send(ShellEvent::RecordingLoaded(Box::new(recording)));
    shell.wait(2);
    shell.press("f2 f1 left_bracket");
    shell.pick("gun");
    assert_eq!(shell.trail_ends(), [85]);
    shell.pick("    self:fire()");
    shell.press("n n");
    assert_eq!(shell.age(), 21);
}

#[test]
fn w_passes_over_one_line_of_a_handler_and_stays_inside_a_loop() {
    let mut shell = picked();
    shell.pick("position");
    assert!(shell.shows("went from vec(33, 35) to vec(33.33, 35)"));
    shell.press("w");
    assert!(shell.age() == 31 && shell.shows("went from vec(30.33, 30) to vec(30.33, 35)"));
    shell.follow_link("probe/gun.lua:17");
    assert!(shell.shows("fields: position = vec(30.33, 30)"));
    shell.press("period left_bracket end");
    shell.pick("position");
    shell.press("w");
    assert!(shell.age() == 40 && shell.shows("since cycle 32, where the loop starts"));
}

#[test]
fn a_place_in_an_error_opens_the_code_where_it_failed() {
    let mut shell = TestShell::playing(&[("gun.lua", &GUN.replace("self.most + spare", "math.min(9, self.mos)"))]);
    shell.tap("space");
    assert!(shell.shows("did you mean `most`?"));
    shell.follow_link("probe/gun.lua:4");
    assert!(shell.shows("self.mos = nil") && shell.shows("gun.lua:16") && shell.shows("SCRIPT ERROR"));
}

#[test]
fn the_console_shows_what_was_printed_helps_and_pastes() {
    let mut shell = picked();
    shell.press("f9");
    assert!(texts(&shell.picture().overlay).iter().filter(|text| **text == "fire").count() == 3);
    shell.write("help");
    shell.press("enter");
    assert!(shell.shows("how many flyers there are"));
    shell.tap_key(KeyPress {
        name: "v",
        text: "v".into(),
        modifiers: Modifiers { ctrl: true, ..Default::default() },
        repeat: false,
    });
    assert!(shell.commands.iter().any(|command| matches!(command, Platform(PlatformCommand::Paste))));
    shell.send(ShellEvent::Pasted("local a = 4700 -- a remark\r\nreturn a + 11\r\n".into()));
    shell.press("enter");
    assert!(shell.shows("4711"));
    shell.verifies();
}

#[test]
fn with_no_error_a_test_needs_a_field_and_its_right_value() {
    let mut shell = picked();
    shell.press("f10");
    assert!(shell.test_aim().is_none() && shell.shows("no script has failed"));
    shell.pick("shots");
    shell.press("end f10");
    assert!(shell.shows("After cycle 40, shots of gun #1 is 2. What should it be?"));
    shell.write("three");
    shell.press("enter");
    assert!(shell.test_aim().is_none() && shell.shows("Write a number"));
    shell.write("3");
    shell.press("enter");
    let Some(TestAim::Field(check, right)) = shell.test_aim() else { panic!("no test was made") };
    assert_eq!((check.frame, check.id, &*check.field, right), (40, 1, "shots", &RightValue::Exactly("3".into())));
}
