//! Compiles Lua from the sources in the `lua-src` crate, with the changes in [`lua_changes`].

mod lua_changes;

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::{env, fs, panic};

use lua_changes::CHANGES;

const LUA_FOLDER: &str = "lua-5.4.9";

fn main() {
    // The binary carries the games and the assets.
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=assets");

    let os = env::var("CARGO_CFG_TARGET_OS").expect("Cargo names the target");
    println!("cargo::rustc-check-cfg=cfg(gamepads)");
    if env::var_os("CARGO_FEATURE_GAMEPAD").is_some() || ["windows", "macos", "emscripten"].contains(&os.as_str()) {
        println!("cargo::rustc-cfg=gamepads");
    }

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let mut compiler = compiler();
    // This script runs whenever a game's file is saved, and compiling Lua takes many seconds.
    let recipe = format!("{LUA_FOLDER} {CHANGES:?} {:?}", compiler.get_compiler().to_command());
    if !fs::read_to_string(out.join("recipe")).is_ok_and(|built| built == recipe) {
        compiler.files(write_changed_sources(&out.join("lua"))).compile("flyers_lua");
        fs::write(out.join("recipe"), recipe).expect("OUT_DIR can be written");
    }
    println!("cargo::rustc-link-search=native={}", out.display());
    // GNU's linker comes to mlua after this library, and would by then have dropped what only mlua calls.
    println!("cargo::rustc-link-lib=static:+whole-archive=flyers_lua");
}

fn compiler() -> cc::Build {
    let mut compiler = cc::Build::new();
    // The tests play whole games, so Lua is optimised in a debug build too.
    compiler.cargo_metadata(false).warnings(false).debug(false).opt_level(2).define("LUA_COMPAT_5_3", None);
    if !compiler.get_compiler().is_like_msvc() {
        // A fused multiply and add rounds differently, and only some processors have one.
        compiler.flag("-ffp-contract=off");
    }
    if compiler.get_compiler().is_like_gnu() {
        // GCC would otherwise end all of Lua's instructions with one shared jump, which is harder to foresee.
        compiler.flag("--param=max-goto-duplication-insns=40");
    }
    if env::var_os("CARGO_CFG_UNIX").is_some() {
        compiler.define("LUA_USE_POSIX", None);
    }
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "emscripten") {
        compiler.flag("-sSUPPORT_LONGJMP=wasm");
    }
    compiler
}

/// Copies Lua's sources into `folder` with our changes, and returns the files to compile.
fn write_changed_sources(folder: &Path) -> Vec<PathBuf> {
    fs::create_dir_all(folder).expect("OUT_DIR can be written");
    let originals = lua_src_folder().join(LUA_FOLDER);
    let listing = fs::read_dir(&originals).unwrap_or_else(|error| panic!("{}: {error}", originals.display()));
    let mut files = Vec::new();
    for entry in listing.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let mut text = fs::read_to_string(entry.path()).expect("Lua's sources are text");
        for change in CHANGES.iter().filter(|change| change.file == name) {
            assert_eq!(text.matches(change.old).count(), 1, "{name} should have this once: {}", change.old);
            text = text.replace(change.old, &change.new.replace("$OLD", change.old));
        }
        fs::write(folder.join(&name), text).expect("OUT_DIR can be written");
        // Scripts never get `io`, `os` or `package`, but mlua names them, and MinGW's linker wants every name.
        if name.ends_with(".c") {
            files.push(folder.join(name));
        }
    }
    files.sort();
    files
}

/// Where Cargo keeps the `lua-src` crate. It has no call that says so, but a panic inside it names its file.
fn lua_src_folder() -> PathBuf {
    let (sender, receiver) = mpsc::channel();
    panic::set_hook(Box::new(move |info| drop(sender.send(info.location().map(|at| PathBuf::from(at.file()))))));
    // It refuses a target that it does not know before it compiles anything.
    let refusal = panic::catch_unwind(|| lua_src::Build::new().target("none").build(lua_src::Lua54));
    drop(panic::take_hook());
    let lib_rs = receiver.try_recv().ok().flatten().filter(|_| refusal.is_err()).expect("lua-src refuses the target");
    lib_rs.ancestors().nth(2).expect("its code is in src/lib.rs").to_owned()
}
