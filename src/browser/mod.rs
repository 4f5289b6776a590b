//! The browser's shell round the app. It is compiled to WebAssembly with Emscripten, and has no threads.
//!
//! The scripts in `assets/page` hand it each [`PageEvent`](messages::PageEvent) as JSON, and carry out the
//! [`PageCommand`](messages::PageCommand)s that come back. Pixels, samples and files are read from its memory.

mod events;
mod messages;
mod painter;
mod shell;
mod storage;

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::process::ExitCode;

use self::shell::Shell;

thread_local! {
    static SHELL: RefCell<Shell> = RefCell::default();
    static ANSWER: RefCell<CString> = RefCell::default();
}

/// Does nothing: in a browser, the page calls the program.
pub fn main() -> ExitCode {
    ExitCode::SUCCESS
}

/// Answers an `event` that happened `age` milliseconds ago. The answer, and the memory that it points to, last until
/// the next call.
///
/// # Safety
/// `event` points to text that ends with a zero byte.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn flyers_send(event: *const c_char, age: f64) -> *const c_char {
    // SAFETY: the caller passes such text.
    let event = serde_json::from_slice(unsafe { CStr::from_ptr(event) }.to_bytes()).expect("the page sends events");
    let commands = SHELL.with_borrow_mut(|shell| shell.answer(event, age));
    let json = serde_json::to_vec(&commands).expect("commands are plain data");
    ANSWER.set(CString::new(json).expect("JSON has no zero byte"));
    ANSWER.with_borrow(|answer| answer.as_ptr())
}
