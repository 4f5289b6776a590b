//! Every released recording plays under the rules that it was made with, and today's rules are the same everywhere.

use crate::support::{Scratch, flyers_in, has, project};

#[test]
fn every_sample_recording_verifies() {
    let mut count = 0;
    for entry in project().join("tests/samples").read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|ending| ending == "flyrec") {
            has(&flyers_in(project(), &["replay", path.to_str().unwrap(), "--verify"]).ok(), &["verified"]);
            count += 1;
        }
    }
    assert!(count >= 7);
}

#[test]
fn what_once_differed_between_platforms_and_processes_has_one_value() {
    let game = Scratch::probe(
        "local names, things = {}, {}
        for index = 1, 40 do names['name' .. index], things[{ index }] = true, true end
        print(next(names), next(things)[1])
        print(('%.17g'):format(1.11 ^ 7), 2 ^ 0.5 == math.pow(2, 0.5))
        print(0 / 0, -(0 / 0), '' .. 0 / 0, ('%f %g'):format(0 / 0, -(0 / 0)), string.pack('d', 0 / 0) == string.pack('d', -(0 / 0)))
        print(string.packsize('lLT'), #string.pack('s', ''))",
    );
    assert_eq!(game.prints(0), "name29\t1 2.0761601528987113\ttrue nan\tnan\tnan\tnan nan\ttrue 24\t8");
}
