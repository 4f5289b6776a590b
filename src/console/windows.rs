//! A Windows program that opens no console of its own has to ask for the one that it was started from.
#![allow(unsafe_code)]

use std::ptr::null_mut;

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_UNKNOWN, GetFileType};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
use windows_sys::w;

use crate::model::text::printable;

/// Sends output to the terminal that started the program, if one did, unless it goes to a file or a pipe already.
pub fn attach() {
    let redirected = [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|stream| Some((stream, open_handle(stream)?)));
    // SAFETY: Neither call takes a pointer, and each handle that is put back is one that this process was given.
    unsafe {
        AttachConsole(ATTACH_PARENT_PROCESS);
        for (stream, handle) in redirected.into_iter().flatten() {
            SetStdHandle(stream, handle);
        }
    }
}

/// Shows `message` in a box if standard error leads nowhere, as after a double click.
pub fn alert_if_unseen(message: &str) {
    if open_handle(STD_ERROR_HANDLE).is_none() {
        let text: Vec<u16> = printable(message).encode_utf16().chain([0]).collect();
        // SAFETY: Both strings end in a zero, and outlive the call.
        unsafe { MessageBoxW(null_mut(), text.as_ptr(), w!("Flyers"), MB_ICONERROR) };
    }
}

fn open_handle(stream: STD_HANDLE) -> Option<HANDLE> {
    // SAFETY: Both calls only look, and take any value.
    unsafe { Some(GetStdHandle(stream)).filter(|handle| GetFileType(*handle) != FILE_TYPE_UNKNOWN) }
}
