//! The functions and settings that each revision added, as messages call them. Under an earlier one they do not exist.

#[rustfmt::skip]
pub const SINCE_THE_SECOND: &[&str] = &[
    "input.actions", "input.cursor", "input.pointer", "input.stick", "input.value",
    "screen:font", "screen:line_width",
    "sound.music",
    "space.box", "space.look", "space.pointer",
    "store.ranked",
];

#[rustfmt::skip]
pub const SINCE_THE_THIRD: &[&str] = &[
    // files

    // fleets
    "fleets:pause", "fleets:paused", "fleets:resume",

    // input
    "input.player", "input.players", "input.share_keyboard",

    // devices
    "input.controls", "input.device", "input.touch", "touch",

    // maps
    "lib.text_map",
    "lib.editor_map",

    // screen
    "screen:blend", "screen:clip", "screen:darken", "screen:light", "screen:tint",

    // settings of game.lua
    "pixel_art", "player_keys", "players", "renamed",

    // sound
    "sound.track",

    // space
    "space.share_view",

    // sprite
    "lib.sheets",

    // vec
    "vec:floor", "vec:round",
];
