//! `math`: the game's seeded generator, and functions that give the same bits on every processor.

use std::rc::Rc;

use mlua::Table;
use rand::Rng;
use rand_pcg::Pcg64;

use super::Host;
use super::args::Args;
use crate::script::{Reply, Stack};

/// The generator for a seed. Recordings depend on this, and on how `random` uses its numbers.
pub fn generator(seed: u64) -> Pcg64 {
    Pcg64::new(seed.into(), 0x0066_6c79_6572_7321)
}

pub fn install(host: &Rc<Host>) -> mlua::Result<()> {
    let vm = &host.vm;
    let math: Table = host.sandbox().shared.raw_get("math")?;
    type Unary = fn(f64) -> f64;
    #[rustfmt::skip]
    let unary: [(&str, Unary); 10] = [
        ("math.sin", libm::sin), ("math.cos", libm::cos), ("math.tan", libm::tan),
        ("math.asin", libm::asin), ("math.acos", libm::acos), ("math.exp", libm::exp),
        ("math.sinh", libm::sinh), ("math.cosh", libm::cosh), ("math.tanh", libm::tanh), ("math.log10", libm::log10),
    ];
    for (name, function) in unary {
        let native = vm.native(move |stack| Ok(Reply::Number(function(Args::of(stack, name).number(1, "x")?))))?;
        math.raw_set(name.trim_start_matches("math."), native)?;
    }
    type Binary = fn(f64, f64) -> f64;
    let binary: [(&str, Option<f64>, Binary); 4] = [
        ("math.atan", Some(1.0), libm::atan2),
        ("math.atan2", Some(1.0), libm::atan2),
        ("math.pow", None, libm::pow),
        ("math.log", Some(std::f64::consts::E), log),
    ];
    for (name, default, function) in binary {
        let native = vm.native(move |stack| {
            let args = Args::of(stack, name);
            let second = default.filter(|_| stack.is_nil(2)).map_or_else(|| args.number(2, "argument 2"), Ok);
            Ok(Reply::Number(function(args.number(1, "argument 1")?, second?)))
        })?;
        math.raw_set(name.trim_start_matches("math."), native)?;
    }
    let cabinet = host.cabinet.clone();
    math.raw_set("random", vm.native(move |stack| random(stack, &mut cabinet.carried.borrow_mut().generator))?)?;
    let cabinet = host.cabinet.clone();
    let reseed = vm.native(move |stack| {
        // With no seed Lua would take one from the clock, which a replay could not.
        if !stack.is_nil(1) {
            let seed = Args::of(stack, "math.randomseed").number(1, "the seed")?;
            cabinet.carried.borrow_mut().generator =
                generator(stack.integer(1).map_or(seed.to_bits(), |seed| seed as u64));
        }
        Ok(Reply::Nothing)
    })?;
    math.raw_set("randomseed", reseed)
}

fn log(x: f64, base: f64) -> f64 {
    match base {
        std::f64::consts::E => libm::log(x),
        2.0 => libm::log2(x),
        10.0 => libm::log10(x),
        _ => libm::log(x) / libm::log(base),
    }
}

fn random(stack: &Stack, generator: &mut Pcg64) -> Result<Reply, String> {
    let whole = |index| {
        let expected = "a whole number (for a fraction, use math.random() * n)";
        stack.integer(index).ok_or_else(|| Args::of(stack, "math.random").wrong(index, "each bound", expected))
    };
    let (low, high) = match stack.count() {
        0 => return Ok(Reply::Number((generator.next_u64() >> 11) as f64 / (1u64 << 53) as f64)),
        1 if whole(1)? == 0 => (i64::MIN, i64::MAX),
        1 => (1, whole(1)?),
        _ => (whole(1)?, whole(2)?),
    };
    if low > high {
        return Err(format!("math.random: the interval from {low} to {high} is empty"));
    }
    let offset = (u128::from(generator.next_u64()) * (u128::from(high.abs_diff(low)) + 1)) >> 64;
    Ok(Reply::Integer(low.wrapping_add(offset as i64)))
}
