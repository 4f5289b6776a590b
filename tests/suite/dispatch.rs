//! The host's dispatch makes exactly the calls of a plain all-pairs loop, in the same order.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::Scratch;

/// With more than eight kinds in play, the host searches them together.
const KINDS: usize = 12;
const SIZE: [f64; 2] = [640.0, 400.0];

/// Handlers and `within` entries are by the other kind, with the general one last.
#[derive(Clone, Debug)]
struct Kind {
    parent: Option<usize>,
    handlers: Vec<bool>,
    within: Vec<Option<f64>>,
}

#[derive(Clone, Debug)]
struct Flyer {
    kind: usize,
    at: Option<[f64; 2]>,
    radius: f64,
    hitbox: Option<[f64; 2]>,
}

fn kinds() -> impl Strategy<Value = Vec<Kind>> {
    let gap = option::weighted(0.8, prop_oneof![4 => Just(0.0), 4 => -8.0..40.0, 1 => 100.0..900.0]);
    let kind = (option::weighted(0.7, 0..3usize), vec(proptest::bool::weighted(0.25), KINDS + 1), vec(gap, KINDS + 1));
    vec(kind, KINDS).prop_map(|kinds| {
        let build = |(index, (parent, handlers, within)): (usize, (Option<usize>, _, _))| Kind {
            parent: parent.filter(|parent| *parent < index),
            handlers,
            within,
        };
        kinds.into_iter().enumerate().map(build).collect()
    })
}

fn flyers() -> impl Strategy<Value = Vec<Flyer>> {
    // Whole multiples of 8 make circles touch exactly, lie on the edges and share a spot.
    let part = |size: f64| {
        prop_oneof![
            8 => 0.0..size,
            6 => (0..12).prop_map(move |step| (f64::from(step) * 8.0 + size - 48.0) % size),
            3 => Just(200.0),
            1 => -3.0 * size..3.0 * size,
            1 => Just(1e12),
        ]
    };
    let radius = prop_oneof![12 => 0.0..12.0, 8 => Just(4.0), 2 => 30.0..200.0, 1 => Just(5000.0)];
    let flyer = (0..KINDS, option::weighted(0.97, (part(SIZE[0]), part(SIZE[1]))), radius);
    let side = || prop_oneof![8 => 0.0..24.0, 8 => Just(8.0), 1 => Just(0.0), 2 => 100.0..900.0];
    let flyers = vec((flyer, option::of((side(), side()))), 0..140);
    // Half the cases have circles alone, which take a shorter path.
    (flyers, any::<bool>()).prop_map(|(flyers, boxes)| {
        let build = |((kind, at, radius), hitbox): ((_, Option<(_, _)>, _), Option<(_, _)>)| Flyer {
            kind,
            at: at.map(Into::into),
            radius,
            hitbox: hitbox.filter(|_| boxes).map(Into::into),
        };
        flyers.into_iter().map(build).collect()
    })
}

fn lineage(kinds: &[Kind], kind: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(kind), |kind| kinds[*kind].parent)
}

fn all_pairs(kinds: &[Kind], flyers: &[Flyer], wrap: bool) -> Vec<String> {
    let mut calls = Vec::new();
    for (a, me) in flyers.iter().enumerate() {
        for (b, other) in flyers.iter().enumerate().filter(|(b, _)| *b != a) {
            let handled = |name: &usize| lineage(kinds, me.kind).any(|kind| kinds[kind].handlers[*name]);
            let Some(handler) = lineage(kinds, other.kind).chain([KINDS]).find(handled) else { continue };
            let near = |gap: f64| {
                me.at.zip(other.at).is_some_and(|(here, there)| {
                    let [x, y] = [0, 1].map(|axis| {
                        let straight = (there[axis] - here[axis]).abs();
                        if wrap { (straight % SIZE[axis]).min(SIZE[axis] - straight % SIZE[axis]) } else { straight }
                    });
                    let half =
                        |axis: usize| [me, other].iter().filter_map(|it| Some(it.hitbox?[axis] / 2.0)).sum::<f64>();
                    let radii: f64 = [me, other].iter().filter(|it| it.hitbox.is_none()).map(|it| it.radius).sum();
                    let (x, y) = (x - half(0), y - half(1));
                    let outside = (x.max(0.0).powi(2) + y.max(0.0).powi(2)).sqrt();
                    outside + x.max(y).min(0.0) <= radii + gap
                })
            };
            if lineage(kinds, me.kind).find_map(|kind| kinds[kind].within[handler]).is_none_or(near) {
                calls.push(format!("{} {} {handler}", a + 1, b + 1));
            }
        }
    }
    calls
}

fn host(kinds: &[Kind], flyers: &[Flyer], wrap: bool) -> Vec<String> {
    let scratch = Scratch::empty();
    for (index, kind) in kinds.iter().enumerate() {
        let mut text = "local calls, K = require 'lib.calls', { within = {} }\n".to_owned();
        text.extend(kind.parent.map(|parent| format!("K.extends = 'k{parent}'\n")));
        for other in 0..=KINDS {
            let (suffix, entry) =
                if other == KINDS { (String::new(), "*".into()) } else { (format!("_k{other}"), format!("k{other}")) };
            if kind.handlers[other] {
                text += &format!(
                    "function K:interact_with{suffix}(o) calls[#calls + 1] = self.id .. ' ' .. o.id .. ' {other}' end\n"
                );
            }
            text.extend(kind.within[other].map(|gap| format!("K.within['{entry}'] = {gap:?}\n")));
        }
        scratch.write(&format!("game/k{index}.lua"), text + "return K");
    }
    let add = |flyer: &Flyer| {
        let position = flyer.at.map_or("nil".into(), |[x, y]| format!("vec({x:?}, {y:?})"));
        let hitbox = flyer.hitbox.map_or("nil".into(), |[width, height]| format!("space.box({width:?}, {height:?})"));
        format!(
            "f:add('k{}', {{ position = {position}, radius = {:?}, hitbox = {hitbox} }})\n",
            flyer.kind, flyer.radius
        )
    };
    let coin: String = flyers.iter().map(add).collect();
    scratch.write("game/lib/calls.lua", "return {}");
    scratch.write(
        "game/log.lua",
        "return { resident = true, init = function(self) self.calls = require 'lib.calls' end }",
    );
    scratch.write(
        "game/game.lua",
        format!("return {{ size = {{ 640, 400 }}, wrap = {wrap}, coins = {{ go = function(f) {coin} end }} }}"),
    );
    let mut live = scratch.start(&[]);
    live.run(1);
    let log = live.flyers().pop().unwrap();
    let calls = log["calls"].as_array().unwrap().iter().map(|call| call.as_str().unwrap().to_owned());
    calls.filter(|call| call.split(' ').nth(1) != Some(&log["id"].to_string())).collect()
}

/// Most flyers are of one kind, which meets itself, so the host lists that kind's neighbours all at once.
fn crowds() -> impl Strategy<Value = (Vec<Kind>, Vec<Flyer>)> {
    // The widest gaps give each flyer too many neighbours for that.
    let gap = prop_oneof![3 => Just(0.0), 6 => -8.0..40.0, 1 => 100.0..900.0];
    (kinds(), flyers(), gap, any::<bool>()).prop_map(|(mut kinds, mut flyers, gap, meets_no_others)| {
        if meets_no_others {
            kinds[0].handlers.fill(false);
            kinds.iter_mut().for_each(|kind| kind.parent = None);
        }
        (kinds[0].handlers[0], kinds[0].within[0]) = (true, Some(gap));
        for flyer in flyers.iter_mut().filter(|flyer| flyer.kind < KINDS - 1) {
            (flyer.kind, flyer.radius) = (0, flyer.radius.min(6.0));
            flyer.hitbox = flyer.hitbox.map(|sides| sides.map(|side| side.min(8.0)));
        }
        (kinds, flyers)
    })
}

fn check_against_all_pairs(cases: u32, games: impl Strategy<Value = (Vec<Kind>, Vec<Flyer>)>) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1979),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    };
    let total = std::cell::Cell::new(0);
    let result = TestRunner::new(config).run(&(games, any::<bool>()), |((kinds, flyers), wrap)| {
        let expected = all_pairs(&kinds, &flyers, wrap);
        total.set(total.get() + expected.len());
        prop_assert!(host(&kinds, &flyers, wrap) == expected);
        Ok(())
    });
    result.unwrap();
    assert!(total.get() > 50_000, "the cases should make many calls, but made {}", total.get());
}

#[test]
fn the_host_makes_the_calls_of_an_all_pairs_loop_in_the_same_order() {
    check_against_all_pairs(150, (kinds(), flyers()));
}

#[test]
fn a_crowd_of_one_kind_gets_the_calls_of_an_all_pairs_loop_in_the_same_order() {
    check_against_all_pairs(120, crowds());
}
