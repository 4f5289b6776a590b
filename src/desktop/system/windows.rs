//! Windows, where a thread can ask for the screen to stay on.

use std::sync::Arc;

use windows_sys::Win32::System::Power::{ES_CONTINUOUS, ES_DISPLAY_REQUIRED, SetThreadExecutionState};
use winit::window::Window;

/// The desktop round one window.
pub struct System(Arc<Window>);

impl System {
    /// The desktop that `window` is on.
    pub fn of(window: Arc<Window>) -> Self {
        Self(window)
    }

    /// Whether the window fills the screen, whoever made it so.
    pub fn is_fullscreen(&self) -> bool {
        self.0.fullscreen().is_some()
    }

    /// Stops the screen from blanking, or lets it blank again.
    #[allow(unsafe_code)]
    pub fn keep_awake(&mut self, awake: bool) {
        // SAFETY: The call takes only flags, and touches none of this program's memory.
        unsafe { SetThreadExecutionState(ES_CONTINUOUS | if awake { ES_DISPLAY_REQUIRED } else { 0 }) };
    }
}
