//! Puts a finished canvas on the screen, through the GPU or without one.

use std::sync::Arc;
use std::time::Duration;

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::MAY_BE_X11;
use super::gpu::Gpu;
use super::software::Software;
use crate::raster::{Canvas, PixelRect};

/// What puts the picture on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Renderer {
    /// `pixels` where there is a GPU, and `software` elsewhere
    #[default]
    Auto,
    /// Through the GPU
    Pixels,
    /// Without a GPU
    Software,
}

/// A canvas to show.
pub struct Frame<'a> {
    /// Its size is the window's divided by `divisor`, rounded down.
    pub canvas: &'a Canvas,
    /// The parts of it that differ from the frame before.
    pub changes: Vec<PixelRect>,
    /// How many of the window's pixels wide and high each of the canvas's is.
    pub divisor: u32,
    /// The window's size.
    pub window: [u32; 2],
}

/// What came of presenting a frame.
pub enum Presented {
    /// It is on its way to the screen. The `work` leaves out any wait for the screen.
    Shown { work: Duration },
    /// The window was not ready for it.
    NotReady,
}

/// The inside of the window.
pub struct Surface {
    backend: Backend,
    window: Arc<Window>,
}

enum Backend {
    Gpu(Box<Gpu>),
    Software(Box<Software>),
}

impl Surface {
    /// The surface that `renderer` asks for. Windows and macOS make one only on the main thread.
    pub fn open(window: &Arc<Window>, renderer: Renderer) -> Result<Self, String> {
        let gpu = || Gpu::open(window).map(|gpu| Backend::Gpu(Box::new(gpu)));
        let software = || Software::open(window).map(|software| Backend::Software(Box::new(software)));
        let backend = match renderer {
            Renderer::Pixels => gpu().map_err(|why| format!("cannot use the GPU: {why}\ntry `--renderer software`")),
            Renderer::Auto if Gpu::exists() => gpu().or_else(|_| software()),
            Renderer::Auto | Renderer::Software => software(),
        };
        Ok(Self { backend: backend?, window: window.clone() })
    }

    /// Whether it draws through the GPU.
    pub fn uses_gpu(&self) -> bool {
        matches!(self.backend, Backend::Gpu(_))
    }

    /// The window that it is in.
    pub fn window(&self) -> &Window {
        &self.window
    }

    /// Shows a frame. After an error the surface is of no further use.
    pub fn present(&mut self, frame: &Frame) -> Result<Presented, String> {
        match &mut self.backend {
            Backend::Gpu(gpu) => gpu.present(frame),
            Backend::Software(software) => software.present(frame).map_err(|error| error.to_string()),
        }
    }
}

/// Whether the window is on a Wayland desktop.
pub fn is_wayland(window: &Window) -> bool {
    window.window_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Wayland(_)))
}

/// Tells Wayland that a frame is about to be shown. No other desktop needs that, and on macOS the call waits for the main
/// thread, which may itself be waiting for the painter to end.
pub fn announce_frame(window: &Window) {
    if MAY_BE_X11 && is_wayland(window) {
        window.pre_present_notify();
    }
}
