//! The system's default sound device.
//!
//! Windows and macOS go through cpal. On Linux cpal cannot be built without ALSA's development package, so there and
//! on the BSDs the system's own libraries are loaded when the game starts.

#[cfg(any(windows, target_os = "macos"))]
mod cpal;
#[cfg(all(unix, not(target_os = "macos")))]
mod unix;

#[cfg(any(windows, target_os = "macos"))]
pub use self::cpal::opener;
#[cfg(all(unix, not(target_os = "macos")))]
pub use self::unix::opener;
use super::StereoSample;

/// Fills a buffer with the next frames of the mix.
pub type Render = Box<dyn FnMut(&mut [StereoSample]) + Send>;

/// An open device, which closes when it is dropped.
pub trait DeviceOutput {
    /// Plays for about 10 ms, and says whether the device is still there.
    fn play(&mut self) -> bool;
}
