//! What the page's scripts and the shell say to each other. `assets/page/types.d.ts` has the same for JavaScript.

use serde::{Deserialize, Serialize};

use crate::app::TouchButtons;
use crate::disk::page::PageContent;

/// Something that happened in the page.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum PageEvent {
    /// The page has loaded. `saved` is the path and text of each file in the browser's storage, and `kept` is the path and
    /// Base64 of each recording and summary of this game that no other tab has open.
    Start { content: PageContent, saved: Vec<(String, String)>, kept: Vec<(String, String)>, tools: bool, mac: bool },
    /// The screen is about to be drawn, and the page's sound is this many frames short.
    Frame { sound_frames: usize },
    /// The key at the place `code` went down, typing `text`.
    KeyDown { code: String, text: String, repeat: bool, ctrl: bool, alt: bool, logo: bool },
    /// It came up.
    KeyUp { code: String },
    /// This text was pasted.
    Paste { text: String },
    /// A mouse button, or a button on the screen, went down or up.
    Button { name: String, down: bool },
    /// The pointer is over this pixel of the canvas.
    Pointer { x: f32, y: f32 },
    /// The wheel turned away from the player by this many notches.
    Wheel { notches: f64 },
    /// A gamepad's button, numbered as in the standard layout, is this far down.
    PadButton { pad: usize, index: usize, value: f32 },
    /// One of its axes is here, from -1 (left or up) to 1.
    PadAxis { pad: usize, index: usize, value: f32 },
    /// It was unplugged.
    PadGone { pad: usize },
    /// The canvas has this size in the screen's pixels, of which there are `ratio` to each of the page's.
    Resized { width: u32, height: u32, ratio: f32 },
    /// The player has taken to the touch screen, or to a keyboard or a mouse.
    Touched { on: bool },
    /// The page is in front and has the keyboard, or no longer.
    Focus { on: bool },
    /// It entered or left fullscreen.
    Fullscreen { on: bool },
    /// Another tab has changed a file in the browser's storage.
    Stored { path: String, text: String },
    /// The editor asks for the files of the game in `content`.
    ListFiles { content: PageContent },
    /// These are all the files that the editor has changed or added: each is a folder, a path and a text. Before `Start`,
    /// it also says that the page has an editor.
    Edited { files: Vec<(usize, String, String)> },
    /// The browser refused to keep a file.
    StorageRefused,
    /// The browser refused something that was asked of it.
    Trouble { message: String },
    /// The connection to the host of an online game is open.
    Connected,
    /// This message has come on it, in Base64.
    Received { base64: String },
    /// It has ended, or could not be made.
    Disconnected,
    /// The page is being left.
    Closing,
}

/// Something for the page to do.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum PageCommand {
    /// Change the tab's title.
    Title { text: String },
    /// Give the tab this PNG as its icon.
    Icon { bytes: Span },
    /// Enter or leave fullscreen.
    Fullscreen { on: bool },
    /// Show or hide the mouse's cursor.
    Cursor { on: bool },
    /// Stop the screen from blanking, or let it blank again.
    KeepAwake { on: bool },
    /// Show these RGBA pixels, of which the `changes` are new. Each is a left, a top, a width and a height.
    /// They are enlarged by a whole number, which leaves `spare` pixels of the screen at the right and the bottom.
    Paint { bytes: Span, width: u32, height: u32, changes: Vec<[usize; 4]>, spare: [u32; 2], pixel_art: bool },
    /// Play these frames after the last. Each is a left and a right sample, as 32-bit floats.
    Sound { bytes: Span },
    /// Offer these buttons on a touch screen.
    Touch { controls: TouchButtons },
    /// The game's view has this size.
    View { size: [f32; 2] },
    /// Take typed text, or no longer.
    TakeText { on: bool },
    /// Keep a file in the browser's storage.
    Store { path: String, text: String },
    /// Keep these bytes of a recording or a summary, in place of all that it has from `offset` on.
    Keep { path: String, offset: u64, bytes: Span },
    /// Keep that file no longer.
    Forget { path: String },
    /// Keep other tabs from the recording with this name, and let them have the rest.
    Claim { name: String },
    /// Hand the player a file.
    Download { name: String, bytes: Span },
    /// Give the editor a file of the game, which messages call `label`.
    File { folder: usize, path: String, label: String, bytes: Span },
    /// Mark a mistake in the editor.
    Mistake { label: String, line: Option<u32>, message: String, hint: Option<String>, is_warning: bool },
    /// Open the editor at this line.
    EditLine { folder: usize, path: String, line: u32 },
    /// Write a line to the browser's console.
    Log { text: String },
    /// Connect to the online game at the page's own address, in place of any connection that there is.
    Connect,
    /// Send its host one message.
    Send { bytes: Span },
    /// End that connection.
    Disconnect,
    /// Let the browser have the key that was just pressed, or the turn of the wheel.
    PassKey,
    /// Show this in place of the game, which cannot start.
    Fail { text: String },
}

/// The address and the length of some bytes in this program's memory.
#[derive(Serialize)]
pub struct Span(
    usize,
    usize,
    #[serde(skip)]
    #[expect(dead_code, reason = "it keeps the bytes there")]
    Vec<u8>,
);

impl Span {
    /// Where `items` lie. They must stay there until the page has read them.
    pub fn of<T>(items: &[T]) -> Self {
        Self(items.as_ptr().expose_provenance(), size_of_val(items), Vec::new())
    }

    /// Where `bytes` lie, for as long as this lasts.
    pub fn owning(bytes: Vec<u8>) -> Self {
        Self(bytes.as_ptr().expose_provenance(), bytes.len(), bytes)
    }
}
