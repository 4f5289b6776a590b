//! Several players, with no window. What scripts see of them is tested in `tests/api`.

use std::fs;

use crate::support::{Scratch, has, kind, project};

/// A game for three, of 200 x 100, whose one flyer has `body`.
fn game(body: &str) -> Scratch {
    let scratch = Scratch::empty();
    scratch.write("game/game.lua", "return { players = 3, size = { 200, 100 }, keys = { fire = 'space' } }");
    scratch.write("game/probe.lua", kind(&format!("K.resident = true {body}")));
    scratch
}

const ROLL_CALL: &str = "function K:tick() local line = ''
    for _, n in ipairs(input.players()) do line = line .. n .. (input.player(n).pressed('fire') and '!' or '') end
    print(line) end";

#[test]
fn run_has_players_who_are_recorded_and_rewound() {
    let scratch = game(ROLL_CALL);
    let run = "run game --frames 4 --players 2 --press fire@1 --press 2:fire@2-3 --press 3:fire@3 --record out";
    assert_eq!(scratch.flyers(run).ok(), "1!2\n12!\n123!\n123\n");
    has(&scratch.flyers("replay out --verify").ok(), &["verified: 4 cycles"]);
    assert!(scratch.flyers(&format!("{run} --rewind 3@4")).ok().ends_with("123\n12!\n123!\n123\n"));
    scratch.flyers("run game --frames 1 --players 4").fails(2, &["--players", "players = 3"]);
    scratch.flyers("run game --frames 1 --press 4:fire@1").fails(2, &["--press", "no player 4"]);
}

#[test]
fn a_program_has_a_player_join_with_a_press() {
    let mut live = game(ROLL_CALL).start(&[]);
    live.0.step(&["3:fire"]);
    assert_eq!(live.run(1), "13! 13");
}

#[test]
fn a_screenshot_has_the_views_side_by_side() {
    let scratch = game(
        "function K:tick() for n = 1, 3 do space.look(nil, 1, 0, n) end end
         function K:draw(screen) screen:fill_rect(vec(0, 0), vec(200, 100), ({ 'red', 'lime', 'blue' })[screen.player]) end",
    );
    scratch.flyers("run game --frames 1 --players 3 --screenshot out.png --record out").ok();
    let mut reader = png::Decoder::new(std::io::Cursor::new(scratch.read("out.png"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    let at = |(x, y): (usize, usize)| &pixels[y * info.line_size + x * info.color_type.samples()..][..3];
    assert_eq!((info.width, info.height), (402, 202));
    assert_eq!([(100, 50), (300, 50), (100, 150)].map(at), [[255, 0, 0], [0, 255, 0], [0, 0, 255]]);
}

#[test]
fn check_and_explore_find_an_error_that_takes_another_player() {
    let scratch = game("function K:tick() if input.player(3).down('fire') then error('the third') end end");
    scratch.flyers("check game").fails(1, &["the third"]);
    scratch.flyers("explore game --trials 200 --record bug").fails(1, &["the third"]);
    has(&scratch.flyers("replay bug --verify").err, &["the third"]);
}

#[test]
fn the_tutorials_game_for_two_plays() {
    let (scratch, page) = (Scratch::empty(), fs::read_to_string(project().join("docs/tutorial.md")).unwrap());
    for block in page.split("```text\n-- ").skip(1) {
        let (file, code) = block.split("```").next().unwrap().split_once('\n').unwrap();
        scratch.write(&format!("race/{file}"), code);
    }
    scratch.flyers("check race --strict").ok();
    let scores = scratch.flyers("run race --frames 30 --press 2:left@1-30 --eval fleets:first().scores[2]@30");
    assert_eq!(scores.ok(), "1\n");
}
