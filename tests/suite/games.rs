//! Every built-in game and example mod: its Lua tests pass, and `check` finds nothing.

use crate::support::{Scratch, flyers_in, has, project};

#[track_caller]
fn passes(target: &str, frames: &str) {
    let run = |command: &[&str]| flyers_in(project(), &[command, &target.split(' ').collect::<Vec<_>>()].concat()).ok();
    has(&run(&["test"]), &["ok ", " passed, 0 failed"]);
    run(&["check", "--strict", "--frames", frames]);
}

#[test]
fn asteroids() {
    passes("asteroids", "600");
}

#[test]
fn caverns() {
    passes("caverns", "300");
}

#[test]
fn clock() {
    passes("clock", "300");
}

#[test]
fn invaders() {
    passes("invaders", "600");
}

#[test]
fn swarm() {
    passes("swarm", "30");
}

#[test]
fn the_shared_modules() {
    has(&flyers_in(project(), &["test", "tests/maps"]).ok(), &["ok ", " passed, 0 failed"]);
    has(&flyers_in(project(), &["test", "tests/modules"]).ok(), &["ok ", " passed, 0 failed"]);
}

#[test]
fn there_is_no_other_built_in_game() {
    Scratch::empty().flyers("test nothing").fails(2, &["(asteroids, caverns, clock, invaders, swarm)"]);
}

#[test]
fn each_example_mod() {
    for entry in project().join("scripts/mods").read_dir().unwrap() {
        passes(&format!("scripts/mods/{}", entry.unwrap().file_name().display()), "120");
    }
}

#[test]
fn the_shield_and_the_triple_shot_work_together_in_either_order() {
    passes("asteroids --mod scripts/mods/shield --mod scripts/mods/triple_shot", "300");
    passes("asteroids --mod scripts/mods/triple_shot --mod scripts/mods/shield", "300");
}
