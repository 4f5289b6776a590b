//! macOS, where the system's `caffeinate` keeps the screen on.

use std::process::{self, Child, Command};
use std::sync::Arc;

use winit::window::Window;

/// The desktop round one window.
pub struct System {
    window: Arc<Window>,
    caffeinate: Option<Child>,
}

impl System {
    /// The desktop that `window` is on.
    pub fn of(window: Arc<Window>) -> Self {
        Self { window, caffeinate: None }
    }

    /// Whether the window fills the screen, whoever made it so.
    pub fn is_fullscreen(&self) -> bool {
        self.window.fullscreen().is_some()
    }

    /// Stops the screen from blanking, or lets it blank again.
    pub fn keep_awake(&mut self, awake: bool) {
        if !awake && let Some(mut child) = self.caffeinate.take() {
            let _ = child.kill().and_then(|()| child.wait());
        } else if awake && self.caffeinate.is_none() {
            // With -w it ends when this process does, however that happens.
            let arguments = ["-d", "-w", &process::id().to_string()];
            self.caffeinate = Command::new("/usr/bin/caffeinate").args(arguments).spawn().ok();
        }
    }
}
