//! What to write here in place of a name from another engine or another version of Lua.

/// The hint for a global or a module that scripts do not have. `in_vendor` says whether a library asked for it.
pub fn absent_global(name: &str, in_vendor: bool) -> Option<String> {
    let hint = match name {
        "os" | "debug" | "package" | "bit" | "loadstring" if !in_vendor => {
            let instead = match name {
                "os" => "scripts have no io, os, debug or package; use input.now for the time",
                "debug" | "package" => "scripts have no io, os, debug or package; use require and print",
                "bit" => "Lua 5.4 has the operators &, |, ~, << and >>",
                _ => "Lua 5.4 calls it load",
            };
            return Some(format!("{instead}. A library from elsewhere that needs `{name}` goes in vendor/"));
        }
        "io" | "dofile" | "loadfile" => "scripts have no io, os, debug or package; use lib.files, store and require",
        "bit32" => "Lua 5.4 has the operators &, |, ~, << and >>",
        "setfenv" | "getfenv" => "Lua 5.4 has _ENV in its place, and load takes the globals as its fourth argument",
        "module" => "in Lua 5.4 a module returns a table",
        "jit" | "ffi" => "this is Lua 5.4, not LuaJIT",
        "love" => return Some(love("")),
        "btn" | "btnp" | "spr" | "sspr" | "cls" | "rnd" | "flr" | "sfx" | "pset" | "rectfill" | "circfill" => {
            "that is PICO-8's call; docs/coming-from.md gives ours"
        }
        _ => return None,
    };
    Some(hint.into())
}

/// The hint for `love.<part>`.
pub fn love(part: &str) -> String {
    let ours = match part {
        "graphics" => "draw with the `screen` that a kind's draw(screen) is passed",
        "keyboard" | "mouse" | "joystick" | "keypressed" | "mousepressed" => "use input.down and input.pointer",
        "audio" | "sound" => "use sound.play and sound.music",
        "math" => "use math.random and vec",
        "timer" => "use input.now, or lib.timer",
        "filesystem" => "read with lib.files, and save with store",
        "window" | "conf" => "the title and the size are settings in game.lua",
        "load" | "update" | "draw" => "give a kind the handlers init, tick and draw",
        _ => "a game is made of kinds, which call screen, input and sound",
    };
    format!("this is not LÖVE: {ours}. docs/coming-from.md gives our call for each of theirs")
}

/// The hint for a member of one of the libraries that is not there, such as `table.getn`.
pub fn absent_member(library: &str, name: &str) -> Option<&'static str> {
    Some(match (library, name) {
        ("table", "getn" | "maxn") => "write #list",
        ("math", "mod") => "write a % b",
        ("math", "round") => "write math.floor(x + 0.5)",
        ("math", "clamp" | "lerp") => "lib.ease has it",
        ("string", "gfind") => "Lua 5.4 calls it string.gmatch",
        ("sound", "stop") => {
            "a sound ends when sound.sustain is no longer called, and sound.music(nil) stops the music"
        }
        _ => return None,
    })
}
