//! `math`: the game's seeded generator, and functions that give the same bits on every processor.

use rand::Rng;
use rand_pcg::Pcg64;

use super::args::Args;
use super::library::{ANY_NUMBER, Library};
use crate::script::sandbox::Sandbox;
use crate::script::vm::{Answer, Lua, Reply};

/// The generator for a seed. Recordings depend on this, and on how `random` uses its numbers.
pub fn generator(seed: u64) -> Pcg64 {
    Pcg64::new(seed.into(), 0x0066_6c79_6572_7321)
}

pub fn install(lua: &Lua, sandbox: &Sandbox) {
    let math = Library::named(lua, sandbox, "math");
    type Unary = fn(f64) -> f64;
    #[rustfmt::skip]
    let unary: [(&str, Unary); 10] = [
        ("math.sin", libm::sin), ("math.cos", libm::cos), ("math.tan", libm::tan),
        ("math.asin", libm::asin), ("math.acos", libm::acos), ("math.exp", libm::exp),
        ("math.sinh", libm::sinh), ("math.cosh", libm::cosh), ("math.tanh", libm::tanh), ("math.log10", libm::log10),
    ];
    for (name, function) in unary {
        math.add(name, ANY_NUMBER, move |args| args.reply(function(args.number(1, "x")?)));
    }
    type Binary = fn(f64, f64) -> f64;
    let binary: [(&str, Option<f64>, Binary); 4] = [
        ("math.atan", Some(1.0), libm::atan2),
        ("math.atan2", Some(1.0), libm::atan2),
        ("math.pow", None, libm::pow),
        ("math.log", Some(std::f64::consts::E), log),
    ];
    for (name, default, function) in binary {
        math.add(name, ANY_NUMBER, move |args| {
            let second = default.filter(|_| args.get(2).is_nil()).map_or_else(|| args.number(2, "argument 2"), Ok);
            args.reply(function(args.number(1, "argument 1")?, second?))
        });
    }
    math.add("math.random", 2, random);
    math.add("math.randomseed", ANY_NUMBER, |args| {
        // With no seed Lua would take one from the clock, which a replay could not.
        if !args.get(1).is_nil() {
            let bits = args.number(1, "the seed")?.to_bits();
            args.host().carried.borrow_mut().generator =
                generator(args.get(1).to_integer().map_or(bits, |seed| seed as u64));
        }
        Ok(Reply::Nothing)
    });
}

fn log(x: f64, base: f64) -> f64 {
    match base {
        std::f64::consts::E => libm::log(x),
        2.0 => libm::log2(x),
        10.0 => libm::log10(x),
        _ => libm::log(x) / libm::log(base),
    }
}

fn random(args: Args<'_>) -> Answer<'_> {
    let next = || args.host().carried.borrow_mut().generator.next_u64();
    let whole = |index| {
        let expected = "a whole number (for a fraction, use math.random() * n)";
        args.get(index).to_integer().ok_or_else(|| args.wrong(index, "each bound", expected))
    };
    let (low, high) = match args.call.count() {
        0 => return args.reply((next() >> 11) as f64 / (1u64 << 53) as f64),
        1 if whole(1)? == 0 => (i64::MIN, i64::MAX),
        1 => (1, whole(1)?),
        _ => (whole(1)?, whole(2)?),
    };
    if low > high {
        return Err(format!("math.random: the interval from {low} to {high} is empty").into());
    }
    let offset = (u128::from(next()) * (u128::from(high.abs_diff(low)) + 1)) >> 64;
    args.reply(low.wrapping_add(offset as i64))
}
