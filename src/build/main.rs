//! Compiles Lua from the sources in the `lua-src` crate, with the changes in [`changes`].

mod changes;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The version of `lua-src` in `Cargo.toml`, and the folder in it that we compile.
const LUA_SRC: &str = "551.1.1";
const LUA_FOLDER: &str = "lua-5.4.9";

/// The files that we add to Lua's.
const OUR_FILES: [(&str, &str); 2] = [("flyers.h", include_str!("flyers.h")), ("layout.c", include_str!("layout.c"))];

fn main() {
    // The binary carries the games and the assets.
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=assets");

    let os = env::var("CARGO_CFG_TARGET_OS").expect("Cargo names the target");
    println!("cargo::rustc-check-cfg=cfg(desktop, gamepads)");
    if os != "emscripten" {
        println!("cargo::rustc-cfg=desktop");
    }
    if env::var_os("CARGO_FEATURE_GAMEPAD").is_some() || ["windows", "macos", "emscripten"].contains(&os.as_str()) {
        println!("cargo::rustc-cfg=gamepads");
    }

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let (mut compiler, stock) = (compiler(), out.join("vendor/lua-src").join(LUA_FOLDER));
    // A test compares our Lua with the stock one.
    println!("cargo::rustc-env=STOCK_LUA={}", stock.display());
    // This script runs whenever a game's file is saved, and compiling Lua takes many seconds.
    let changes: Vec<_> = changes::all().collect();
    let recipe = format!("{LUA_FOLDER} {changes:?} {OUR_FILES:?} {:?}", compiler.get_compiler().to_command());
    if !fs::read_to_string(out.join("recipe")).is_ok_and(|built| built == recipe) {
        copy_lua_src(&out);
        compiler.files(write_changed_sources(&stock, &out.join("lua"))).compile("flyers_lua");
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
fn write_changed_sources(originals: &Path, folder: &Path) -> Vec<PathBuf> {
    fs::create_dir_all(folder).expect("OUT_DIR can be written");
    for (name, text) in OUR_FILES {
        fs::write(folder.join(name), text).expect("OUT_DIR can be written");
    }
    let listing = fs::read_dir(originals).unwrap_or_else(|error| panic!("{}: {error}", originals.display()));
    let mut files = vec![folder.join("layout.c")];
    for entry in listing.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let mut text = fs::read_to_string(entry.path()).expect("Lua's sources are text");
        for change in changes::all().filter(|change| change.file == name) {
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

/// Has `cargo vendor` copy the `lua-src` crate into `vendor` in `out`. Cargo has already fetched it as a build dependency.
fn copy_lua_src(out: &Path) {
    // With our own manifest, it would ask for the crates of every other platform too.
    let (manifest, package) = (out.join("Cargo.toml"), "name = 'copy'\nedition = '2024'\n[lib]\npath = 'none.rs'");
    let text = format!("[workspace]\n[package]\n{package}\n[dependencies]\nlua-src = '={LUA_SRC}'");
    fs::write(&manifest, text).expect("OUT_DIR can be written");
    let mut cargo = Command::new(env::var_os("CARGO").expect("Cargo names itself"));
    cargo.args(["vendor", "--offline", "--respect-source-config", "--manifest-path"]).arg(manifest);
    let output = cargo.arg(out.join("vendor")).output().expect("Cargo runs");
    assert!(output.status.success(), "cargo vendor failed: {}", String::from_utf8_lossy(&output.stderr));
}
