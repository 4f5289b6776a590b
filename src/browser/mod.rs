//! The browser round the shell. It is compiled to WebAssembly with Emscripten, and has no threads.
//!
//! The scripts in `assets/page` hand it each [`PageEvent`](messages::PageEvent) as JSON, and carry out the
//! [`PageCommand`](messages::PageCommand)s that come back. Pixels, samples and files are read from its memory.

mod editing;
mod messages;
mod page;
mod painter;
mod storage;

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::process::ExitCode;

use self::messages::PageCommand;
use self::page::Page;

thread_local! {
    static PAGE: RefCell<Page> = RefCell::default();
    static ANSWER: RefCell<(CString, Vec<PageCommand>)> = RefCell::default();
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
    let commands = PAGE.with_borrow_mut(|page| page.answer(event, age));
    let json = serde_json::to_vec(&commands).expect("commands are plain data");
    ANSWER.set((CString::new(json).expect("JSON has no zero byte"), commands));
    ANSWER.with_borrow(|(json, _)| json.as_ptr())
}
