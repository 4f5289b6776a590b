//! What a script may use. `docs/limits.md` gives the same figures to modders.

/// Lua instructions in one call from the host.
pub const CALL_INSTRUCTIONS: i64 = 10_000_000;
/// Lua instructions in one cycle.
pub const CYCLE_INSTRUCTIONS: i64 = 100_000_000;
/// The work of loops in C, such as pattern matching, in one call from the host. A unit is about a nanosecond.
pub const CALL_WORK: i64 = 2_000_000_000;
/// That work in one cycle, with [`HANDLER_WORK`] for each call of a handler.
pub const CYCLE_WORK: i64 = 3_000_000_000;
/// What calling a handler counts for, even an empty one.
pub const HANDLER_WORK: i64 = 150;
/// Lua instructions in a test between two steps.
#[cfg(desktop)]
pub const TEST_INSTRUCTIONS: i64 = 2_000_000_000;
/// Bytes of Lua memory.
pub const MEMORY: usize = 256 << 20;
/// Flyers in the mix and waiting to join it.
pub const FLYERS: usize = 50_000;
/// Players in one game.
pub const PLAYERS: u8 = 8;
/// `init` calls inside one another.
pub const INIT_DEPTH: u32 = 16;
/// Tables inside one another in plain data.
pub const DATA_DEPTH: usize = 32;
/// Bytes in one piece of plain data, and in the whole store, counting 16 for each value besides its text.
pub const DATA_SIZE: usize = 4 << 20;
/// Drawing calls in one cycle.
pub const DRAWING_CALLS: usize = 250_000;
/// Points of shapes and bytes of text drawn in one cycle.
pub const DRAWN_POINTS: usize = 2_000_000;
/// Points in one shape.
pub const SHAPE_POINTS: usize = 10_000;
/// Pixels along either side of a sprite.
pub const SPRITE_SIDE: u32 = 16_384;
/// Pixels in a sprite, and in all the frames of an animation.
pub const SPRITE_PIXELS: usize = 4096 * 4096;
/// Characters along either side of a sprite that is written as rows.
pub const ROWS_SIDE: usize = 2048;
/// Pixels in all the visible layers of all the frames of an Aseprite file.
pub const LAYER_PIXELS: u64 = 8 * SPRITE_PIXELS as u64;
/// Frames that one sheet is cut into at once.
pub const SPRITE_FRAMES: usize = 65_536;
/// Bytes of the different pictures drawn in one cycle that scripts have coloured, cut from rows or copied.
pub const DRAWN_PICTURES: usize = 128 << 20;
/// Tiles in a map that is written as text.
pub const TEXT_MAP_TILES: usize = 2048 * 2048;
/// Tiles along either side of a box that a map moves.
pub const MOVED_BOX_TILES: f64 = 256.0;
/// Cells in one layer of an editor's map.
pub const MAP_CELLS: usize = 4096 * 4096;
/// Bytes that one map file takes when it has been read, with its pictures. The maps of one coin may take twice this.
pub const MAP_MEMORY: usize = 256 << 20;
/// Points in one polygon or path of a map.
pub const MAP_POINTS: usize = 1000;
/// How far a camera zooms in or out.
pub const ZOOM: f64 = 10_000.0;
/// Sounds started in one cycle; later ones are dropped.
pub const CUES: usize = 256;
/// Bytes printed in one cycle; later lines are dropped.
pub const PRINTED: usize = 1 << 20;
/// Bytes in one line of the console.
pub const CONSOLE_LINE: usize = 32 << 10;
/// Runs of lines that the window shows of one flyer's cycle.
pub const SHOWN_STEPS: usize = 5000;
/// Those that `replay --trace` prints of one handler.
#[cfg(desktop)]
pub const PRINTED_STEPS: usize = 100_000;
/// Bytes in one script.
#[cfg(desktop)]
pub const SCRIPT_SIZE: u64 = 4 << 20;
/// Bytes in a file that `lib.files` reads.
pub const DATA_FILE_SIZE: usize = 4 << 20;
/// Bytes in one sound or image.
pub const ASSET_SIZE: u64 = 32 << 20;
/// Bytes in all the files of a game and its mods.
#[cfg(desktop)]
pub const SOURCES_SIZE: u64 = 128 << 20;
/// Files in a game and its mods.
#[cfg(desktop)]
pub const SOURCE_FILES: usize = 20_000;
/// Folders inside one another in a game.
#[cfg(desktop)]
pub const FOLDER_DEPTH: usize = 32;
/// Guests in an online game, those who watch too.
pub const GUESTS: usize = 15;
/// WebSockets that a host has open. It reads as many requests at once, and sends as many pages.
#[cfg(desktop)]
pub const CONNECTIONS: usize = 32;
/// Bytes in one message from a guest.
pub const GUEST_MESSAGE: usize = 4 << 10;
/// Messages from one guest.
pub const GUEST_MESSAGES_A_SECOND: u64 = 200;
/// Bytes in the recording that a guest is sent when it joins.
pub const SHARED_RECORDING: usize = 256 << 20;
/// Cycles that a guest predicts.
pub const PREDICTED_CYCLES: u64 = 24;
