//! What winit leaves out, for each platform: keeping the screen on, and knowing whether the window is fullscreen.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(not(any(windows, target_os = "macos")))]
mod unix;
#[cfg(not(any(windows, target_os = "macos")))]
mod wayland;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "macos")]
pub use self::macos::System;
#[cfg(not(any(windows, target_os = "macos")))]
pub use self::unix::System;
#[cfg(windows)]
pub use self::windows::System;
